#include "sim/commands/footprint.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "sim/area.h"
#include "sim/cells/flood.h"
#include "sim/cells/paint.h"

struct clip {
    struct run_visitor visitor;
    struct run_visitor *inner;
    int width;
    int height;
};

static void clip_run(struct run_visitor *visitor, int y, int first, int last)
{
    const struct clip *clip = (struct clip *)visitor;
    first = max_int(first, 0);
    last = min_int(last, clip->width - 1);
    if (first <= last) {
        clip->inner->visit(clip->inner, y, first, last);
    }
}

static void visit_area(struct clip *clip, struct area area)
{
    for (int y = max_int(area.y, 0); y < min_int(area.y + area.height, clip->height); y++) {
        clip_run(&clip->visitor, y, area.x, area.x + area.width - 1);
    }
}

static void visit_square(struct clip *clip, struct point centre, int radius)
{
    const int side = 2 * radius + 1;
    visit_area(clip, (struct area){centre.x - radius, centre.y - radius, side, side});
}

static void visit_box(struct clip *clip, struct point a, struct point b)
{
    visit_area(clip, (struct area){min_int(a.x, b.x), min_int(a.y, b.y), abs(a.x - b.x) + 1,
                                   abs(a.y - b.y) + 1});
}

static void visit_line(struct clip *clip, struct point from, struct point to)
{
    const struct brush_command line = {.point_count = 2, .points = {from, to}};
    brush_trace(&line, clip->height, &clip->visitor);
}

static void visit_stamp(struct clip *clip, const struct stamp_command *stamp)
{
    for (int row = 0; row < stamp->height; row++) {
        for (int column = 0; column < stamp->width; column++) {
            if (stamp->cells[row][column] != 0) {
                visit_area(clip,
                           (struct area){stamp->corner.x + column, stamp->corner.y + row, 1, 1});
            }
        }
    }
}

void command_footprint(const struct command *command, int width, int height,
                       struct run_visitor *visitor)
{
    struct clip clip = {{clip_run}, visitor, width, height};
    const struct rect_command *rect = &command->rect;
    switch (command->type) {
    case COMMAND_BRUSH:
        brush_trace(&command->brush, height, &clip.visitor);
        break;
    case COMMAND_RECT:
        visit_area(&clip, (struct area){rect->x, rect->y, rect->width, rect->height});
        break;
    case COMMAND_FILL:
        visit_square(&clip, command->fill.at, 0);
        break;
    case COMMAND_STAMP:
        visit_stamp(&clip, &command->stamp);
        break;
    case COMMAND_BIRDS:
        visit_square(&clip, command->birds.at, command->birds.radius);
        break;
    case COMMAND_SPRING:
    case COMMAND_ROPE:
        visit_line(&clip, command->body.from, command->body.to);
        break;
    case COMMAND_CLOTH:
    case COMMAND_JELLY:
        visit_box(&clip, command->body.from, command->body.to);
        break;
    case COMMAND_CUT:
        visit_line(&clip, command->cut.from, command->cut.to);
        break;
    case COMMAND_GRAB:
    case COMMAND_PIN:
        visit_square(&clip, command->touch.at, command->touch.radius);
        break;
    case COMMAND_DRAG: /* a hand stops at the world's edge */
        visit_area(&clip, (struct area){clamp_int(command->touch.at.x, 0, width - 1),
                                        clamp_int(command->touch.at.y, 0, height - 1), 1, 1});
        break;
    case COMMAND_RELEASE:
    case COMMAND_SET:
        break;
    }
}

void world_footprint(struct world *world, const struct command *command,
                     struct run_visitor *visitor)
{
    if (command->type == COMMAND_FILL) {
        flood_trace(world, &command->fill, visitor);
    } else {
        command_footprint(command, world->grid.width, world->grid.height, visitor);
    }
}
