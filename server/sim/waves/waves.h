/* Waves and pressure: the motion of liquids that rest on something.

   Each step sees them afresh as a network (network.h) of upright columns, with channels between
   neighbours. It works out the pressures that keep the liquid's volume, lets those speed up the
   channels, and moves whole cells to match. Waves, jets, fountains, U-tubes and siphons are all
   this one calculation. Only the speeds and the fractions of cells are kept from step to step. */
#pragma once

#include "sim/kernel/step.h"
#include "sim/systems.h"

enum { MAX_WAVE_SPEED = 500 }; /* cells a second */

/* What a current belongs to. Snapshots store these numbers. */
enum current_kind {
    CURRENT_RISING,   /* a column's surface, upwards */
    CURRENT_EASTWARD, /* a channel from `x` to the next column */
    CURRENT_DOWNWARD, /* a mouth, under a column */
    CURRENT_LANDING,  /* liquid that is about to drop onto something; its volume is in cells */
    CURRENT_KIND_COUNT,
};

enum { CURRENT_SPEED_UNITS = 64, CURRENT_VOLUME_UNITS = 1024, MAX_CURRENT_VOLUME = 16 };

/* The motion of a column or a channel, which the next step finds again by its place. */
struct current {
    int16_t x;
    int16_t y;
    int16_t speed;
    int16_t volume; /* what it holds, or has let out, beyond its whole cells */
    uint8_t kind;
    uint8_t liquid;
};

struct currents {
    struct current *items;
    size_t count;
    size_t capacity;
};

/* A blow from outside, as the velocity that it would give to one cell. */
struct wave_push {
    int16_t x;
    int16_t y;
    float vx;
    float vy;
};

struct network;

/* All zeroes is a world in which every liquid is still. */
struct waves {
    /* These decide the future. */
    struct currents currents;
    bool is_too_fine; /* liquids were in too many columns, as in a sponge, or were a slurry */

    enum levelled levelled;
    struct wave_push *pushes; /* none between steps */
    size_t push_count;
    size_t push_capacity;
    struct network *network;
};

/* Pushes the liquid at a cell. It is for the systems that step before the waves. */
void waves_push(struct waves *waves, int x, int y, float vx, float vy);

extern const struct system waves_system;
extern const struct state_section waves_section;
