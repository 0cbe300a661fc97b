/* How a material lives as a creature, as the rule table holds it. Classic tables have none. */
#pragma once

#include "sim/rules/electrics.h"

enum {
    MAX_CREATURE_CELLS = 16,
    MAX_CREATURE_SPEED = 60,
    MAX_SURVIVAL = 36000,
    MAX_POSES = 4,
    POSE_WIDTH = 8,
    POSE_HEIGHT = 4,
};

/* Rule tables store these numbers: add to the end only. */
enum gait {
    GAIT_NONE,
    GAIT_ROAM, /* anywhere in its medium: it swims, flies or burrows */
    GAIT_WALK, /* only along what is firm */
    GAIT_COUNT,
};

struct habits {
    enum gait gait;
    int length;                /* in cells */
    int pose_count;            /* 0 for a chain, whose cells follow its head */
    uint32_t poses[MAX_POSES]; /* facing right: a bit for each cell, row by row */
    int speed;                 /* cells a second */
    int wander;                /* the chance in percent that it veers at a move */
    bool schools;
    int survives; /* steps outside its medium */
    uint8_t dies_into;
    struct material_set medium;
    struct material_set seeks;
    struct material_set digs;
};

/* Has the grid follow the creatures' cells. Gives a material whose entry is not valid, or
   NO_MATERIAL. */
int link_habits(struct rules *rules);
