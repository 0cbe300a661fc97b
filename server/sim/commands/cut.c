/* `cut`: severs the springs and splits the pieces that cross a line. */
#include "sim/bodies/springs.h"
#include "sim/commands/spec.h"
#include "sim/pieces/handling.h"
#include "sim/state.h"

struct cut {
    struct point from;
    struct point to;
};

static const struct field fields[] = {
    {"from", FIELD_POINT, MEMBER(struct cut, from)},
    {"to", FIELD_POINT, MEMBER(struct cut, to)},
};

const struct command_format cut_format = {"cut", RULES_CLASSIC, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    const struct cut cut = UNPACK(struct cut, command);
    bodies_cut(world, cut.from, cut.to);
    pieces_cut(world, cut.from, cut.to);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    const struct cut cut = UNPACK(struct cut, command);
    return bodies_meet_path(&world->bodies, (struct point[]){cut.from, cut.to}, 2, 0) ||
           pieces_meet_line(world, cut.from, cut.to) ||
           FAIL(error, "unchanged", "that line crosses no spring, rope, cloth%s",
                world->rules.version >= pieces_system.since_version ? ", jelly or loose piece"
                                                                    : " or jelly");
}

static int64_t cost(const struct world *world, const struct command *command UNUSED)
{
    return world->grid.height + bodies_search_cost(world) + 8 * world->pieces.area;
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct cut cut = UNPACK(struct cut, command);
    cover_line(footprint, cut.from, cut.to);
}

struct crossing {
    struct run_visitor visitor;
    const struct world *world;
    struct footprint *footprint;
    bool is_covered[MAX_PIECES + 1]; /* by tag */
};

static void cover_crossed(struct run_visitor *visitor, int y, int first, int last)
{
    struct crossing *it = (struct crossing *)visitor;
    for (int x = first; x <= last; x++) {
        const struct piece *piece = piece_at(it->world, x, y);
        if (piece != NULL && !it->is_covered[piece->tag]) {
            it->is_covered[piece->tag] = true;
            cover_piece(it->footprint, piece);
        }
    }
}

static void cover_with_pieces(struct world *world, const struct command *command,
                              struct footprint *footprint)
{
    struct crossing crossing = {.visitor = {cover_crossed}, .world = world, .footprint = footprint};
    cover(command, footprint);
    command_footprint(command, footprint->width, footprint->height, &crossing.visitor);
}

const struct command_spec cut_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .cover_in_world = cover_with_pieces,
    .may_have_reached = leaves_no_mark,
    .check_effect = check_effect,
    .price = takes_no_paint,
};
