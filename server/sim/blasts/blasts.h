/* Blasts. One is a volume of gas that spreads from its charge through all that is not solid, until
   it has filled that volume: a disc in the open, and a long way down a barrel. It throws what it
   passes, and breaks the solids that are too weak for the power that it has left. */
#pragma once

#include "sim/blasts/charges.h"
#include "sim/cells/cell_list.h"
#include "sim/systems.h"

enum { MAX_BLAST_RADIUS = 128 };

struct blast_front;
struct run_visitor;

/* Working memory; it holds no state of the world. */
struct blasts {
    struct charges charges;
    struct cell_list source;
    struct blast_front *front;
};

/* The cells that a blast of this radius fills in the open. */
static inline int blast_volume(int radius)
{
    return radius * radius * 22 / 7 + 1;
}

/* Explodes at a cell of the grid with the greatest strength. */
void blast_at(struct world *world, int x, int y, int radius, uint64_t clock);

/* Visits each cell that blast_at() would act on, once, and changes nothing. */
void blast_trace(struct world *world, int x, int y, int radius, uint64_t clock,
                 struct run_visitor *visitor);

/* If a cell is one that heat sets off, makes it so hot that it goes off in the next step, and
   gives true. */
bool light_explosive(struct world *world, int x, int y);

extern const struct system blasts_system;
