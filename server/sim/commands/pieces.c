/* `loosen` and `fix`: make a piece of some solid cells, and make one ground again. */
#include "sim/commands/spec.h"
#include "sim/pieces/handling.h"
#include "sim/state.h"

static const struct field fields[] = {{NULL, FIELD_PLACE, MEMBER(struct touch_command, at)}};

const struct command_format loosen_format = {"loosen", RULES_STANDARD, FIELDS(fields)};
const struct command_format fix_format = {"fix", RULES_STANDARD, FIELDS(fields)};

static struct piece *touched(const struct world *world, const struct command *command)
{
    return piece_at(world, command->touch.at.x, command->touch.at.y);
}

static bool loosen(struct world *world, const struct command *command, uint64_t tick UNUSED,
                   struct error *error)
{
    return pieces_loosen(world, command->touch.at, error);
}

static bool fix(struct world *world, const struct command *command, uint64_t tick UNUSED,
                struct error *error UNUSED)
{
    if (touched(world, command) != NULL) {
        pieces_fix(world, touched(world, command));
    }
    return true;
}

static bool check_loosen(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    return pieces_trace_loosening(world, command->touch.at, NULL, error);
}

static bool check_fix(struct world *world, const struct command *command, uint64_t tick UNUSED,
                      struct error *error)
{
    return touched(world, command) != NULL ||
           FAIL(error, "unchanged", "there is no loose piece there");
}

/* Finding a cell and making it part of a piece takes about as long as painting this many. */
enum { COST_PER_CELL = 8 };

static int64_t loosen_cost(const struct world *world, const struct command *command UNUSED)
{
    return (int64_t)COST_PER_CELL * min_int(world_cell_count(world), MAX_PIECE_CELLS);
}

static int64_t fix_cost(const struct world *world, const struct command *command)
{
    const struct piece *piece = touched(world, command);
    return world->grid.height + world->pieces.count + (piece != NULL ? piece->cell_count : 0);
}

static void cover_cell(const struct command *command, struct footprint *footprint)
{
    cover_square(footprint, command->touch.at, 0);
}

static void cover_joined(struct world *world, const struct command *command,
                         struct footprint *footprint)
{
    struct error error;
    pieces_trace_loosening(world, command->touch.at, &footprint->visitor, &error);
}

static void cover_piece(struct world *world, const struct command *command,
                        struct footprint *footprint)
{
    const struct piece *piece = touched(world, command);
    for (int i = 0; piece != NULL && i < piece->cell_count; i++) {
        cover_square(footprint, piece->cells[i].at, 0);
    }
}

/* Neither draws anything. */
static bool reached_nothing(const struct command *command UNUSED, struct point cell UNUSED,
                            uint8_t material UNUSED)
{
    return false;
}

const struct command_spec loosen_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = loosen,
    .check_effect = check_loosen,
    .cost = loosen_cost,
    .cover = cover_cell,
    .cover_in_world = cover_joined,
    .may_have_reached = reached_nothing,
    .price = takes_no_paint,
};

const struct command_spec fix_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = fix,
    .check_effect = check_fix,
    .cost = fix_cost,
    .cover = cover_cell,
    .cover_in_world = cover_piece,
    .may_have_reached = reached_nothing,
    .price = takes_no_paint,
};
