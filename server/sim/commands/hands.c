/* `grab`, `drag`, `release` and `pin`: what a hand does to a body's nodes and to pieces. */
#include "sim/commands/hands.h"

#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/commands/spec.h"
#include "sim/pieces/handling.h"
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

/* A node that is this near is what a press on a piece was meant for. */
enum { NODE_FIRST_RADIUS = 2 };

/* The piece that a grab or a pin is for, or NULL. One right under it comes before a node nearby. */
static struct piece *piece_touched(const struct world *world, const struct touch_command *touch,
                                   struct point *cell)
{
    struct touch_command close = *touch;
    if (piece_at(world, touch->at.x, touch->at.y) != NULL) {
        close.radius = min_int(touch->radius, NODE_FIRST_RADIUS);
    }
    return bodies_have_node_near(world, &close) ? NULL
                                                : piece_near(world, touch->at, close.radius, cell);
}

static bool grab(struct world *world, const struct command *command, uint64_t tick UNUSED,
                 struct error *error UNUSED)
{
    struct point cell;
    struct piece *piece = piece_touched(world, &command->touch, &cell);
    pieces_release(world, command->touch.hand);
    if (piece != NULL) {
        bodies_release(world, &command->touch);
        pieces_grab(world, command->touch.hand, piece, cell);
    } else {
        bodies_grab(world, &command->touch);
    }
    return true;
}

static bool drag(struct world *world, const struct command *command, uint64_t tick UNUSED,
                 struct error *error UNUSED)
{
    bodies_drag(world, &command->touch);
    pieces_drag(world, command->touch.hand, command->touch.at);
    return true;
}

static bool release(struct world *world, const struct command *command, uint64_t tick UNUSED,
                    struct error *error UNUSED)
{
    bodies_release(world, &command->touch);
    pieces_release(world, command->touch.hand);
    return true;
}

static bool pin(struct world *world, const struct command *command, uint64_t tick UNUSED,
                struct error *error UNUSED)
{
    struct point cell;
    struct piece *piece = piece_touched(world, &command->touch, &cell);
    if (piece == NULL) {
        bodies_pin(world, &command->touch);
    } else if (command->touch.is_pinned) {
        pieces_pin(world, piece, cell);
    } else {
        pieces_unpin(world, piece);
    }
    return true;
}

static bool check_reach(struct world *world, const struct command *command, uint64_t tick UNUSED,
                        struct error *error)
{
    if (bodies_have_node_near(world, &command->touch) ||
        piece_touched(world, &command->touch, &(struct point){0}) != NULL) {
        return true;
    }
    const bool has_pieces = world->rules.version >= pieces_system.since_version;
    if (has_pieces && is_fixed_solid(world, command->touch.at)) {
        return FAIL(error, "unchanged", "that is fixed in place, so loosen it first");
    }
    return FAIL(error, "unchanged", "there is no spring, rope, cloth%s there",
                has_pieces ? ", jelly or loose piece" : " or jelly");
}

static bool check_pin(struct world *world, const struct command *command, uint64_t tick,
                      struct error *error)
{
    const struct piece *piece = piece_touched(world, &command->touch, &(struct point){0});
    if (piece != NULL && !command->touch.is_pinned && !piece_has_axle(&world->pieces, piece)) {
        return FAIL(error, "unchanged", "that piece has no axle to take out");
    }
    return check_reach(world, command, tick, error);
}

bool world_hand_is_holding(const struct world *world, int hand)
{
    return world->bodies.hands[hand].is_holding || pieces_are_held_by(&world->pieces, hand);
}

static bool check_holding(struct world *world, const struct command *command, uint64_t tick UNUSED,
                          struct error *error)
{
    return world_hand_is_holding(world, command->touch.hand) ||
           FAIL(error, "unchanged", "you are holding nothing");
}

static int64_t search_cost(const struct world *world, const struct command *command)
{
    const int across = 2 * command->touch.radius + 1;
    return world->grid.height + bodies_search_cost(world) +
           (world->pieces.count > 0
                ? across * across + min_int((int)world->pieces.area, MAX_PIECE_CELLS)
                : 0);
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

/* To hold one end of a piece is to move all of it. */
static void cover_reach_and_piece(struct world *world, const struct command *command,
                                  struct footprint *footprint)
{
    cover_reach(command, footprint);
    cover_piece(footprint, piece_touched(world, &command->touch, &(struct point){0}));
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
    .cover_in_world = cover_reach_and_piece,
    .may_have_reached = leaves_no_mark,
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
    .check_effect = check_pin,
    .cost = search_cost,
    .cover = cover_reach,
    .cover_in_world = cover_reach_and_piece,
    .may_have_reached = leaves_no_mark,
    .price = takes_no_paint,
};
