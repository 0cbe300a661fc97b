/* The cells that a command would cover, found without applying it. */
#pragma once

#include "sim/area.h"
#include "sim/world.h"

/* Hears of the columns from `first` to `last` of a row, all within the world. A brush's segments
   come one after another, so a cell may be heard of more than once. */
struct run_visitor {
    void (*visit)(struct run_visitor *visitor, int y, int first, int last);
};

/* What follows from the command alone: of a fill, only the cell at which it starts. */
void command_footprint(const struct command *command, int width, int height,
                       struct run_visitor *visitor);

/* The same, with all that a fill would flood in the world as it stands. */
void world_footprint(struct world *world, const struct command *command,
                     struct run_visitor *visitor);

/* What a command's `cover` draws on. It leaves out whatever lies outside the world. */
struct footprint {
    struct run_visitor visitor;
    struct run_visitor *inner;
    int width;
    int height;
};

/* For a command that acts on what it covers. Unlike the two above, it links no other command's. */
void visit_cover(const struct world *world, const struct command *command,
                 void (*cover)(const struct command *, struct footprint *),
                 struct run_visitor *visitor);

void cover_area(struct footprint *footprint, struct area area);
void cover_square(struct footprint *footprint, struct point centre, int radius);
void cover_box(struct footprint *footprint, struct point corner, struct point opposite);
void cover_line(struct footprint *footprint, struct point from, struct point to);

/* A brush's shape; with one point, a disc. The radius is at most MAX_BRUSH_RADIUS. */
void cover_path(struct footprint *footprint, const struct point *points, int count, int radius);

/* All of a piece, or nothing for NULL. */
struct piece;
void cover_piece(struct footprint *footprint, const struct piece *piece);

/* A `cover`, for a command that has no place. */
void covers_nothing(const struct command *command, struct footprint *footprint);
