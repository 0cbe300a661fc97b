/* What is done with one pocket of gas. */
#pragma once

#include "sim/neighbours.h"

static const struct point four_sides[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};

static inline int expansion_at(const struct world *world, struct point at)
{
    return world->rules.mechanics[material_at(world, at)].expansion;
}

/* Adds a cell of the grid to the search in hand. */
static inline void visit(struct world *world, struct point at)
{
    mark(&world->marks, at.x, at.y);
    cell_list_add(&world->pressure.cells, at.x, at.y);
}

/* Clears the search's marks, and gives how many cells it visited. */
static inline int end_search(struct world *world)
{
    struct cell_list *cells = &world->pressure.cells;
    const size_t count = cells->count;
    unmark_all(&world->marks, cells);
    cells->count = world->pressure.edge.count = 0;
    return (int)count;
}

static inline void add_shaft(struct pocket *it, struct shaft shaft)
{
    it->shafts = reserve(it->shafts, &it->shaft_capacity, it->shaft_count + 1, sizeof shaft);
    it->shafts[it->shaft_count++] = shaft;
}

static inline void add_draught(struct pocket *it, struct draught draught)
{
    it->draughts =
        reserve(it->draughts, &it->draught_capacity, it->draught_count + 1, sizeof draught);
    it->draughts[it->draught_count++] = draught;
}

struct survey {
    int pressure; /* what its gas would come to; 0 if there is no pocket */
    int cost;     /* in cells visited */
};

/* survey.c. Moves the anchor to the air under the roof above it, and finds the pocket's shafts and
   draughts from there. */
struct survey pocket_survey(struct world *world, struct pocket *pocket);

/* vent.c. One step of the flow through its necks. */
void pocket_vent(struct world *world, const struct pocket *pocket, uint32_t key);

/* burst.c. Breaks the vessel at its weakest place, if it is sealed and too weak there. Gives the
   cost. */
int pocket_strain(struct world *world, struct pocket *pocket, uint32_t key);
