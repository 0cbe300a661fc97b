/* A few birds of one tile that steer together, and all that their steering depends on. */
#pragma once

#include "sim/birds/birds.h"

enum { MAX_SAMPLES = 32 };

struct squad {
    const struct bird_columns *before;
    const struct bird_columns *after; /* gets new velocities, and may be overwritten past `count` */
    int first;
    int count;

    /* The birds that it takes for its neighbours, and how many each of them stands for. */
    int sample_count;
    int32_t samples[MAX_SAMPLES];
    float share;

    float separation; /* cells²/s² */
    float alignment;  /* 1/s */
    float cohesion;   /* 1/s² */
    uint32_t key;     /* for each bird's whims */

    /* In cells/s²: what draws them all, and what each must do to keep out of harm. */
    float pull_x;
    float pull_y;
    float dodge_x[SQUAD_SIZE];
    float dodge_y[SQUAD_SIZE];
};
