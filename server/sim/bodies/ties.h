/* Nodes that are tied to a solid cell. Such a node stays put while the cell is ground, and goes
   with it while it is part of a piece. pieces/tethers.c has what that does to the piece. */
#pragma once

#include "sim/bodies/springs.h"

/* Ties the ends and pins of the body that starts at node `first` to the solids that they lie on. */
void ties_make(struct world *world, int first, enum spring_kind kind);

/* Unties the nodes that have lost their cells, and gives the others their pieces' motion. */
void ties_update(struct world *world);

void node_untie(struct world *world, struct node *node);

/* For whatever changes how a piece may be hung. */
void ties_wake_pieces(struct world *world);

/* The piece that a node is tied to, or NULL. */
struct piece *piece_tied_to(const struct world *world, const struct node *node);
