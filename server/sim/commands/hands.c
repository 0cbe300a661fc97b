/* `grab`, `drag`, `release` and `pin`: what a hand does to a body's nodes. */
#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/commands/spec.h"
#include "sim/state.h"

#define TOUCH(member) MEMBER(struct touch_command, member)
#define HAND "hand", FIELD_NUMBER, TOUCH(hand), .max = MAX_HANDS - 1, .is_read_last = true
#define PLACE NULL, FIELD_PLACE, TOUCH(at)
#define RADIUS "radius", FIELD_NUMBER, TOUCH(radius), .max = MAX_REACH, .usual = 12

static const struct field grab_fields[] = {{HAND}, {PLACE}, {RADIUS}};
static const struct field drag_fields[] = {{HAND}, {PLACE}};
static const struct field release_fields[] = {{HAND}};
static const struct field pin_fields[] = {
    {"pinned", FIELD_SWITCH, TOUCH(is_pinned), .usual = true, .is_read_last = true},
    {PLACE},
    {RADIUS},
};

const struct command_format grab_format = {"grab", RULES_CLASSIC, FIELDS(grab_fields)};
const struct command_format drag_format = {"drag", RULES_CLASSIC, FIELDS(drag_fields)};
const struct command_format release_format = {"release", RULES_CLASSIC, FIELDS(release_fields)};
const struct command_format pin_format = {"pin", RULES_CLASSIC, FIELDS(pin_fields)};

static bool grab(struct world *world, const struct command *command, uint64_t tick UNUSED,
                 struct error *error UNUSED)
{
    bodies_grab(world, &command->touch);
    return true;
}

static bool drag(struct world *world, const struct command *command, uint64_t tick UNUSED,
                 struct error *error UNUSED)
{
    bodies_drag(world, &command->touch);
    return true;
}

static bool release(struct world *world, const struct command *command, uint64_t tick UNUSED,
                    struct error *error UNUSED)
{
    bodies_release(world, &command->touch);
    return true;
}

static bool pin(struct world *world, const struct command *command, uint64_t tick UNUSED,
                struct error *error UNUSED)
{
    bodies_pin(world, &command->touch);
    return true;
}

static bool check_reach(struct world *world, const struct command *command, uint64_t tick UNUSED,
                        struct error *error)
{
    return bodies_have_node_near(&world->bodies, &command->touch) ||
           FAIL(error, "unchanged", "there is no spring, rope, cloth or jelly there");
}

static bool check_holding(struct world *world, const struct command *command, uint64_t tick UNUSED,
                          struct error *error)
{
    return world->bodies.hands[command->touch.hand].is_holding ||
           FAIL(error, "unchanged", "you are holding nothing");
}

static int64_t search_cost(const struct world *world, const struct command *command UNUSED)
{
    return world->grid.height + bodies_search_cost(world);
}

static int64_t drag_cost(const struct world *world, const struct command *command UNUSED)
{
    return world->grid.height + 8 * (int64_t)(world->grid.width + world->grid.height);
}

static int64_t release_cost(const struct world *world, const struct command *command UNUSED)
{
    return world->grid.height;
}

static void cover_reach(const struct command *command, struct footprint *footprint)
{
    cover_square(footprint, command->touch.at, command->touch.radius);
}

/* A hand stops at the world's edge. */
static void cover_target(const struct command *command, struct footprint *footprint)
{
    const struct point at = command->touch.at;
    cover_area(footprint, (struct area){clamp_int(at.x, 0, footprint->width - 1),
                                        clamp_int(at.y, 0, footprint->height - 1), 1, 1});
}

const struct command_spec grab_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .uses_hand = true,
    .apply = grab,
    .check_effect = check_reach,
    .cost = search_cost,
    .cover = cover_reach,
    .price = takes_no_paint,
};

const struct command_spec drag_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .uses_hand = true,
    .apply = drag,
    .check_effect = check_holding,
    .cost = drag_cost,
    .cover = cover_target,
    .price = takes_no_paint,
};

const struct command_spec release_spec = {
    .sender = SENT_BY_HOLDERS,
    .tool = TOOL_BODIES,
    .uses_hand = true,
    .apply = release,
    .check_effect = check_holding,
    .cost = release_cost,
    .cover = covers_nothing,
};

const struct command_spec pin_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = pin,
    .check_effect = check_reach,
    .cost = search_cost,
    .cover = cover_reach,
    .price = takes_no_paint,
};
