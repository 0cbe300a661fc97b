/* Some systems keep an index of the cells of their own materials. So that none has to search the
   grid, it tells each where such a cell has come, gone or changed. These are all solids, which the
   kernel never moves. */
#pragma once

#include "sim/cells/cell_list.h"

enum follower { FOLLOWER_NONE, FOLLOWER_CIRCUITS, FOLLOWER_CREATURES, FOLLOWER_COUNT };

enum { MOST_LISTED_CHANGES = 1 << 18 };

/* The follower empties the list. Neither its order nor any repeats in it may affect the world, and
   a snapshot leaves it out, so a search of the whole grid must lead to the same. */
struct followed_cells {
    struct cell_list changes;
    bool needs_search; /* more has changed than is listed */
    int count;         /* of its cells in the grid */
};

static inline void followed_note(struct followed_cells *it, int x, int y, int added)
{
    it->count += added;
    it->needs_search |= it->changes.count == MOST_LISTED_CHANGES;
    if (!it->needs_search) {
        cell_list_add(&it->changes, x, y);
    }
}
