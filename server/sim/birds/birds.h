/* The birds of a world, for sim/ itself and for tests. How they fly is part of the rules. */
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "sim/birds/flock.h"
#include "sim/commands/command.h"
#include "sim/systems.h"

/* Birds steer in squads of this many, and every column has room for a whole last squad. */
enum { SQUAD_SIZE = 8 };

/* How often a new bird looks for a place in the air before it settles for any. */
enum { PLACING_TRIES = 16 };

/* One entry a bird, column by column so that a vector load takes several birds. */
struct bird_columns {
    float *x;
    float *y;
    float *vx;
    float *vy;
    int32_t *number; /* by age: each of 0 to count - 1 occurs once */
};

static inline void copy_bird(const struct bird_columns *to, int place,
                             const struct bird_columns *from, int i)
{
    to->x[place] = from->x[i];
    to->y[place] = from->y[i];
    to->vx[place] = from->vx[i];
    to->vy[place] = from->vy[i];
    to->number[place] = from->number[i];
}

struct tiles;

/* All zeroes is no birds. */
struct birds {
    /* These decide the future, and so does the birds' order. */
    int count;
    struct bird_columns all;

    /* Room to work in. */
    int capacity;
    struct bird_columns sorted; /* `all` as the step found it, tile by tile */
    struct tiles *tiles;
    uint8_t *erased; /* a bit a cell, while an eraser is at work */
};

void birds_free(struct birds *birds);

/* Makes room for `count` birds in all, which is at most MAX_BIRDS. */
void birds_reserve(struct birds *birds, int count);

/* Checks all that flying relies on: birds may come from a file. */
bool birds_are_valid(const struct world *world);

/* Adds birds, or fails with "too_many_birds". Their dice depend on `clock` and the command alone.
 */
bool birds_release(struct world *world, const struct birds_command *command, uint64_t clock,
                   struct error *error);

/* An eraser marks each cell that it covers, and then removes the birds in all of them at once. */
void birds_mark_erased(struct world *world, int x, int y);
void birds_erase_marked(struct world *world);

/* Drops the marks instead, and tells whether any bird was under one. */
bool birds_spare_marked(struct world *world);

/* One step of flight. It takes no time in a world without birds. */
void birds_fly(struct world *world);

extern const struct system birds_system;
extern const struct state_section birds_section;
