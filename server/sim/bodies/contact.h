/* How nodes meet the ground. Cells stop nodes; nodes never move cells. */
#pragma once

#include "sim/bodies/springs.h"

/* Whether a cell of the grid holds a powder or a liquid that is on its way down. */
bool cell_is_falling(const struct world *world, int x, int y);

/* Moves a node by (dx, dy), or as far as solids and piles let it, and bounces it off them. */
void node_travel(const struct world *world, struct node *node, float dx, float dy);

/* Brings the hand's node as near to its target as the ground allows, and leaves it at rest. */
void hand_pull(struct world *world, const struct hand *hand);
