/* How a material takes heat, as the rule table holds it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "sim/rules/outcome.h"

/* In °C. */
enum {
    MIN_TEMPERATURE = -273,
    MAX_TEMPERATURE = 3000,
    USUAL_AMBIENT = 20,
    MAX_AMBIENT = 1000,
    MAX_LATENT = 600,
};

/* Rule tables store these numbers: add to the end only. */
enum heat_kind {
    HEAT_NONE, /* empty and wall, and everything under the classic rules */
    HEAT_FREE,
    HEAT_HELD, /* it stays at the temperature that it was made at */
    HEAT_KIND_COUNT,
};

/* Melting, boiling, setting, catching fire and the like. The temperature stops at the threshold
   until `latent` degrees more have been paid in, or out, and then the cell changes. */
struct phase_change {
    int temperature;
    int latent;
    struct outcome becomes; /* its chance is for each step; 0 if there is no such change */
    struct outcome residue; /* takes the place of `becomes` by its chance, as salt does of steam */
};

struct thermal {
    enum heat_kind kind;
    bool has_temperature; /* or else it is painted at the ambient, and made at what it came from */
    int temperature;
    uint8_t conductivity; /* 0 to 100 */
    uint8_t cooling;      /* 0 to 100: how fast an exposed face takes on the ambient */
    struct phase_change above;
    struct phase_change below;
};
