#include "sim/settings.h"

#include "sim/rules/rules.h"

const struct setting_spec setting_specs[SETTING_COUNT] = {
    [SETTING_FALL] = {.name = "fall", .min = 1, .max = 3, .initial = 1},
    [SETTING_SLIDE] = {.name = "slide", .max = 100, .initial = 100},
    [SETTING_SPREAD] = {.name = "spread", .max = 8, .initial = 3},
    [SETTING_GRAVITY] = {.name = "gravity", .max = 2000, .initial = 300},
    [SETTING_WIND] = {.name = "wind", .max = 100},
    [SETTING_PAUSED] = {.name = "paused", .max = 1, .is_switch = true},
    [SETTING_SEPARATION] = {.name = "separation", .max = 100, .initial = 50},
    [SETTING_ALIGNMENT] = {.name = "alignment", .max = 100, .initial = 50},
    [SETTING_COHESION] = {.name = "cohesion", .max = 100, .initial = 50},
    [SETTING_CARRY] = {.name = "carry", .max = 100, .initial = 50},
    [SETTING_SLOW] = {.name = "slow", .min = 1, .max = MAX_SLOW, .initial = 1},
    [SETTING_STEPS] = {.name = "steps", .max = 3600},
    [SETTING_AMBIENT] = {.name = "ambient",
                         .min = MIN_TEMPERATURE,
                         .max = MAX_AMBIENT,
                         .initial = USUAL_AMBIENT,
                         .rules_version = RULES_STANDARD},
    [SETTING_COLLAPSE] = {.name = "collapse",
                          .max = 1,
                          .initial = 1,
                          .is_switch = true,
                          .rules_version = RULES_STANDARD},
};
