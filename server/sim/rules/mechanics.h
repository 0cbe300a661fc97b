/* How a material takes force, as the rule table holds it. Classic tables have none of this. */
#pragma once

#include "sim/rules/outcome.h"

enum { MAX_DENSITY = 100000, UNBREAKABLE = 100, MAX_SHATTERING_SPEED = 600 };

struct mechanics {
    int density;                /* in kg/m³ */
    uint8_t strength;           /* 0 to 100: of the blast when it turns into the fireball */
    uint8_t toughness;          /* solids, 0 to 100: the power of a blast that it withstands */
    int shatters_at;            /* a piece of it, in cells a second; 0 for never */
    uint8_t expansion;          /* gases, 0 to 100: the pressure of a pocket that is full of it */
    bool is_slack;              /* a solid that holds nothing up */
    struct outcome breaks_into; /* or else it leaves nothing */
};
