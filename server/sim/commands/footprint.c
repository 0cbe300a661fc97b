#include "sim/commands/footprint.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "sim/cells/paint.h"
#include "sim/commands/spec.h"
#include "sim/pieces/pieces.h"

static void clip_run(struct run_visitor *visitor, int y, int first, int last)
{
    const struct footprint *footprint = (struct footprint *)visitor;
    first = max_int(first, 0);
    last = min_int(last, footprint->width - 1);
    if (first <= last) {
        footprint->inner->visit(footprint->inner, y, first, last);
    }
}

void cover_area(struct footprint *footprint, struct area area)
{
    for (int y = max_int(area.y, 0); y < min_int(area.y + area.height, footprint->height); y++) {
        clip_run(&footprint->visitor, y, area.x, area.x + area.width - 1);
    }
}

void cover_square(struct footprint *footprint, struct point centre, int radius)
{
    const int side = 2 * radius + 1;
    cover_area(footprint, (struct area){centre.x - radius, centre.y - radius, side, side});
}

void cover_box(struct footprint *footprint, struct point corner, struct point opposite)
{
    cover_area(footprint,
               (struct area){min_int(corner.x, opposite.x), min_int(corner.y, opposite.y),
                             abs(corner.x - opposite.x) + 1, abs(corner.y - opposite.y) + 1});
}

void cover_line(struct footprint *footprint, struct point from, struct point to)
{
    cover_path(footprint, (struct point[]){from, to}, 2, 0);
}

void cover_path(struct footprint *footprint, const struct point *points, int count, int radius)
{
    path_trace(points, count, radius, footprint->height, &footprint->visitor);
}

void cover_piece(struct footprint *footprint, const struct piece *piece)
{
    for (int i = 0; piece != NULL && i < piece->cell_count; i++) {
        cover_square(footprint, piece->cells[i].at, 0);
    }
}

void covers_nothing(const struct command *command UNUSED, struct footprint *footprint UNUSED)
{
}

void visit_cover(const struct world *world, const struct command *command,
                 void (*cover)(const struct command *, struct footprint *),
                 struct run_visitor *visitor)
{
    cover(command, &(struct footprint){{clip_run}, visitor, world->grid.width, world->grid.height});
}

void command_footprint(const struct command *command, int width, int height,
                       struct run_visitor *visitor)
{
    command_spec(command)->cover(command, &(struct footprint){{clip_run}, visitor, width, height});
}

void world_footprint(struct world *world, const struct command *command,
                     struct run_visitor *visitor)
{
    const struct command_spec *spec = command_spec(command);
    struct footprint footprint = {{clip_run}, visitor, world->grid.width, world->grid.height};
    if (spec->cover_in_world != NULL) {
        spec->cover_in_world(world, command, &footprint);
    } else {
        spec->cover(command, &footprint);
    }
}
