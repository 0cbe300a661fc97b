/* The numbers that a host can change while a world runs. */
#pragma once

#include <stdbool.h>

enum { MAX_SLOW = 60 };

/* Snapshots and commands store these numbers: add to the end only. */
enum setting {
    SETTING_FALL,
    SETTING_SLIDE,
    SETTING_SPREAD,
    SETTING_GRAVITY,
    SETTING_WIND,
    SETTING_PAUSED,
    SETTING_SEPARATION,
    SETTING_ALIGNMENT,
    SETTING_COHESION,
    SETTING_CARRY,
    SETTING_SLOW,
    SETTING_STEPS, /* those that a paused world has still to take: it counts down */
    SETTING_AMBIENT,
    SETTING_COLLAPSE,
    SETTING_COUNT,
};

struct setting_spec {
    const char *name;
    int min;
    int max;
    int initial;
    bool is_switch;    /* written as true or false */
    int rules_version; /* the oldest rules that have it, if not all do */
};

extern const struct setting_spec setting_specs[SETTING_COUNT];
