/* How a blast spreads, and what it finds on its way. */
#pragma once

#include "sim/plane.h"
#include "sim/state.h"

struct blast {
    const struct cell_list *source;
    int volume;   /* in cells */
    int strength; /* its power at the source, which falls to 0 as the volume is used up */
    uint32_t key;
};

/* A cell that the blast has come to. */
struct reached {
    struct point at;
    int from;     /* the index of the cell before it on the way; its own in the source */
    int left;     /* the volume that had still to be filled */
    int distance; /* along the way, in fifths of a cell */
    bool stops;   /* it is a solid that held */
};

enum { STRAIGHT_STEP = 5, DIAGONAL_STEP = 7, MOST_ROUGHNESS = 3, DISTANCE_BUCKETS = 16 };

struct reached_list {
    struct reached *items;
    size_t count;
    size_t capacity;
};

struct blast_front {
    struct reached_list reached; /* nearest first */
    struct reached_list waiting[DISTANCE_BUCKETS];
};

/* Fills `front->reached`, marks those cells in `world->marks`, and changes nothing else. */
void blast_spread(struct world *world, const struct blast *blast, struct blast_front *front);

/* Breaks, burns and throws what the blast has reached, and clears the marks. */
void blast_act(struct world *world, const struct blast *blast, const struct blast_front *front);

/* Frees what it has cut off, and pushes the pieces. `speed` is that of a cell thrown from the
 * source. */
void blast_throw_pieces(struct world *world, const struct blast *blast,
                        const struct blast_front *front, float speed);
