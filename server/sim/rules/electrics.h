/* A material's place in a circuit, as the rule table holds it. Classic tables have none of this. */
#pragma once

#include "sim/rules/material.h"

enum { MAX_GATE_DELAY = 60, MAX_DEVICE_SPEED = 600, MAX_SENSOR_READING = 100000 };

/* Rule tables store these numbers, and the functions below rely on their order. */
enum circuit_role {
    ROLE_NONE,
    ROLE_WIRE, /* a conductor that other parts are painted over */
    ROLE_CONDUCTOR,
    ROLE_SOURCE,
    ROLE_OUTPUT, /* a conductor that is live while a gate that it touches is on */
    ROLE_GAP,    /* as an open switch is */
    ROLE_CROSSING,
    ROLE_HEAT_SENSOR,
    ROLE_TOUCH_SENSOR,
    ROLE_WEIGHT_SENSOR,
    ROLE_AND,
    ROLE_OR,
    ROLE_NOT,
    ROLE_XOR,
    ROLE_COUNT,
};

/* What a conductor does while it is live. Rule tables store these numbers: add to the end only. */
enum device_action {
    ACTION_NONE,
    ACTION_BLOW,
    ACTION_PUMP,
    ACTION_CARRY,
    ACTION_TURN,
    ACTION_OPEN,
    ACTION_COUNT,
};

struct material_set {
    uint8_t bits[MATERIAL_IDS / 8];
};

/* A part's second form has none of its own: it is the same part, switched on. */
struct electrics {
    enum circuit_role role;
    uint8_t when_on; /* its form while it is live, or is a gate or sensor that is on; or EMPTY */
    uint8_t when_pressed; /* or EMPTY */
    enum device_action action;
    int speed; /* of that: cells a second, or degrees a second */
    int delay; /* gates: in steps, from 1 */
    int on_at; /* sensors: the reading that switches it on, and the least that keeps it so */
    int off_below;
    struct material_set senses; /* touch sensors */
};

static inline bool set_has(const struct material_set *set, uint8_t material)
{
    return (set->bits[material / 8] >> material % 8 & 1) != 0;
}

static inline void set_add(struct material_set *set, uint8_t material)
{
    set->bits[material / 8] |= (uint8_t)(1U << material % 8);
}

static inline bool conducts(enum circuit_role role)
{
    return role >= ROLE_WIRE && role <= ROLE_OUTPUT;
}

static inline bool is_sensor(enum circuit_role role)
{
    return role >= ROLE_HEAT_SENSOR && role <= ROLE_WEIGHT_SENSOR;
}

static inline bool is_gate(enum circuit_role role)
{
    return role >= ROLE_AND;
}

struct rules;

/* Finds the part that each material is a form of. Gives a material whose entry is not valid, or
   NO_MATERIAL. */
int link_electrics(struct rules *rules);
