/* `rect`: paints a rectangle. */
#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/cells/paint.h"
#include "sim/commands/spec.h"
#include "sim/pieces/handling.h"

static const struct field fields[] = {
    {NULL, FIELD_PAINT, MEMBER(struct rect_command, paint), .usual = 100},
    {NULL, FIELD_PLACE, MEMBER(struct rect_command, corner)},
    {"w", FIELD_NUMBER, MEMBER(struct rect_command, width), .max = MAX_COORDINATE,
     .is_required = true},
    {"h", FIELD_NUMBER, MEMBER(struct rect_command, height), .max = MAX_COORDINATE,
     .is_required = true},
    {"displace", OPTIONAL_SWITCH(struct rect_command, displace), .rules_version = RULES_STANDARD},
    {TEMPERATURE_FIELD(struct rect_command)},
    {VELOCITY_FIELD(struct rect_command)},
};

const struct command_format rect_format = {"rect", RULES_CLASSIC, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick,
                  struct error *error UNUSED)
{
    const struct rect_command *rect = &command->rect;
    paint_rect(world, rect, tick);
    bodies_erase_rect(world, rect);
    if (rect->paint.material == EMPTY && rect->paint.density == 100) {
        pieces_forget_erased(
            world, (struct area){rect->corner.x, rect->corner.y, rect->width, rect->height});
    }
    actors_yield(&world->actors);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick,
                         struct error *error)
{
    const struct rect_command *rect = &command->rect;
    return (rect->paint.material == EMPTY && world->bodies.node_count > 0) ||
           paint_check_rect(world, rect, tick, error);
}

static int64_t cost(const struct world *world, const struct command *command)
{
    const struct rect_command *rect = &command->rect;
    const int64_t erasing =
        world->birds.count + world->pieces.count + 2 * bodies_search_cost(world);
    const int64_t cells = (int64_t)min_int(rect->width, world->grid.width) *
                          min_int(rect->height, world->grid.height);
    return cells + (rect->velocity.is_given ? throwing_cost(cells) : 0) +
           (rect->paint.material == EMPTY ? erasing : 0);
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct rect_command *rect = &command->rect;
    cover_area(footprint, (struct area){rect->corner.x, rect->corner.y, rect->width, rect->height});
}

const struct command_spec rect_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PAINT,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
};
