/* Holes: gaps that touch one another, and the solids round them. */
#pragma once

#include "sim/pieces/piece.h"

/* The lowest row of some cells, and whether one of those in it lies on a heap. */
struct base {
    int row;
    bool is_on_heap;
};

static const struct base no_base = {-1, false};

struct hole {
    struct cell_list gaps;
    struct cell_list rim; /* the solid ground that touches them */
    struct cell_list stack;
    bool touches_anchor;
    struct base base;
};

static inline struct base lower_base(struct base a, struct base b)
{
    a.is_on_heap |= a.row == b.row && b.is_on_heap;
    return b.row > a.row ? b : a;
}

struct base base_with_cell(const struct world *world, struct base base, struct point cell);

/* The first marks the world's waiting gaps. Each hole that is taken clears its own marks, and the
   last keeps on the list only the gaps that are still marked. */
void holes_begin(struct world *world);
bool hole_take(struct world *world, struct point gap, struct hole *hole);
void holes_end(struct world *world, struct hole *hole);

/* If its rim is all in one, and it stood on nothing, then whatever was joined through the hole is
   still joined round it. That spares nearly all the searches of a fire or an acid bath. */
bool hole_may_have_cut(struct world *world, struct hole *hole);
