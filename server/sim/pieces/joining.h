/* Solid that is drawn onto a piece becomes part of it. */
#pragma once

#include "sim/pieces/pieces.h"

/* What one command has drawn. All zeroes is nothing. */
struct drawing {
    struct cell_list cells;
    struct piece *piece; /* the first that its shape lay over */
    struct point touched;
};

/* Whether it is a solid that lasts and can move, in a world that has pieces. */
bool may_join_piece(const struct world *world, uint8_t material);

/* Call it for each cell of the shape, before that is painted. */
void drawing_note(struct drawing *drawing, const struct world *world, int x, int y, bool is_new);

/* If one piece encloses all that was drawn, that counts as lying over it. */
void drawing_note_hollow(struct drawing *drawing, struct world *world);

/* Adds to the piece the new cells that are joined to it, unless it would outgrow the limits. It
   frees the drawing. */
void drawing_finish(struct drawing *drawing, struct world *world);
