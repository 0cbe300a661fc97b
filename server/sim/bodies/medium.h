/* What the cells around them do to bodies, worked out once a step. */
#pragma once

#include "sim/bodies/springs.h"

/* A node accelerates by (ax, ay) less `drag` times its velocity, beside what its springs do. */
struct influence {
    float ax;
    float ay;
    float drag;
    float friction; /* a deceleration, whatever the speed */
};

/* Fills one influence for each node. Marks the springs that fire or acid has reached, and tells
   whether there are any. */
bool medium_influences(const struct world *world, struct influence *influences,
                       struct losses *losses);
