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
           FAIL(error, "unchanged", "%s",
                is_fixed_solid(world, command->touch.at) ? "that is not loose"
                                                         : "there is no loose piece there");
}

/* Finding a cell and making it part of a piece takes about as long as painting this many. */
enum { COST_PER_CELL = 8 };

static int64_t loosen_cost(const struct world *world, const struct command *command)
{
    const int most_cells = min_int(world_cell_count(world), MAX_PIECE_CELLS);
    return world->grid.height +
           (is_fixed_solid(world, command->touch.at) ? COST_PER_CELL * most_cells : 0);
}

struct tally {
    struct run_visitor visitor;
    int64_t cells;
};

static void count_run(struct run_visitor *visitor, int y UNUSED, int first, int last)
{
    ((struct tally *)visitor)->cells += last - first + 1;
}

static int64_t loosen_real_cost(struct world *world, const struct command *command)
{
    const struct piece *piece = touched(world, command);
    struct tally tally = {{count_run}, piece != NULL ? piece->cell_count : 0};
    pieces_trace_loosening(world, command->touch.at, &tally.visitor, &(struct error){0});
    return tally.cells > 0 ? world->grid.height + COST_PER_CELL * tally.cells
                           : loosen_cost(world, command);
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

static void cover_touched(struct world *world, const struct command *command,
                          struct footprint *footprint)
{
    cover_piece(footprint, touched(world, command));
}

const struct command_spec loosen_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = loosen,
    .check_effect = check_loosen,
    .cost = loosen_cost,
    .real_cost = loosen_real_cost,
    .cover = cover_cell,
    .cover_in_world = cover_joined,
    .may_have_reached = leaves_no_mark,
};

const struct command_spec fix_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = fix,
    .check_effect = check_fix,
    .cost = fix_cost,
    .cover = cover_cell,
    .cover_in_world = cover_touched,
    .may_have_reached = leaves_no_mark,
    .price = takes_no_paint,
};
