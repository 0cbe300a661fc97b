/* One step of one pool's motion, as the files that work it out share it. */
#pragma once

#include "sim/waves/heads.h"

static const float thinnest_flow = 0.7F; /* cells: a thinner sheet clings to the ground */
static const float creeping_speed = 10;  /* a slower pool eases towards its level */

/* What flowed into a column in the last sub-step. */
struct inflow {
    float volume;   /* cells a second */
    float eastward; /* its mean velocity */
    float speed;    /* its mean speed, whichever way */
    float rise;     /* that of the surfaces that it came from */
    float drop;     /* from those surfaces to its own */
};

/* A channel's speed downstream will be `coasting`, and `response` for each cell by which the head
   falls. Only part of it may lie under the surface there. The rest meets the air, and what passes
   through that part lands on the surface, and need not lift it. */
struct passage {
    int upstream;
    int downstream; /* NONE for an outlet */
    float height;   /* of the liquid in it */
    float submerged_share;
    float air_head; /* the other part's, times its share */
    float coasting;
    float response;
};

struct surge {
    const struct world *world;
    struct column *columns;
    struct channel *channels;
    int column_count;
    int channel_count;
    struct head_equation *equations;
    struct inflow *inflows;
    struct passage *passages;
    float gravity;
    float flow_share; /* 1 for the thinnest liquid */
    float runniness;  /* `spread`, as a share of the usual */
    float drag;
    float stickiness;     /* how many times the usual friction that makes */
    float fastest;        /* channel, as the step began */
    float highest;        /* surface, likewise */
    float seconds;        /* of a sub-step */
    bool has_full_column; /* after it */
};

/* momentum.c. Takes depths and speeds one sub-step on. */
void surge_flow(struct surge *it);

/* air.c. Gives a surface to the full columns that the air has reached, and plugs the others. */
void surge_let_in_air(struct surge *it);

/* calming.c. Takes out what is too fine or too slow for the equations, once a step. */
void surge_calm(struct surge *it);
