/* What commands do to pieces. */
#pragma once

#include "sim/commands/footprint.h"
#include "sim/pieces/pieces.h"

/* Whether any place holds a solid that could be loosened. */
bool is_fixed_solid(const struct world *world, struct point at);

/* Visits the solid cells that are joined to a place and are no piece yet, wall aside. It fails with
   "unchanged", "too_large" or "too_many_pieces" where loosening them would. `visitor` may be NULL.
 */
bool pieces_trace_loosening(struct world *world, struct point at, struct run_visitor *visitor,
                            struct error *error);

/* Fails only with the last two. */
bool pieces_loosen(struct world *world, struct point at, struct error *error);
void pieces_fix(struct world *world, struct piece *piece);

/* Erases, whole, each piece whose box reaches into an area. */
void pieces_erase_within(struct world *world, struct area area);

/* Drops the pieces that lay wholly in an area that has just been emptied. Left for the step to
   find, they would take for their own whatever is painted there in this tick. */
void pieces_forget_erased(struct world *world, struct area area);

/* The piece with the cell that is nearest to a place, within a radius, or NULL. */
struct piece *piece_near(const struct world *world, struct point at, int radius,
                         struct point *cell);

/* `cell` is where one of the piece's cells is now. */
void pieces_grab(struct world *world, int hand, struct piece *piece, struct point cell);
void pieces_drag(struct world *world, int hand, struct point to);
void pieces_release(struct world *world, int hand);
bool pieces_are_held_by(const struct pieces *pieces, int hand);
void pieces_pin(struct world *world, struct piece *piece, struct point cell);
bool piece_has_axle(const struct pieces *pieces, const struct piece *piece);
void pieces_unpin(struct world *world, struct piece *piece);

void pieces_cut(struct world *world, struct point from, struct point to);
bool pieces_meet_line(const struct world *world, struct point from, struct point to);
