/* `spring`, `rope`, `cloth` and `jelly`: each makes a body between two points. */
#include <stdlib.h>

#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/commands/spec.h"
#include "sim/state.h"

enum { USUAL_ROPE_MOST_NODES = 64 };

static float length_of(const struct body_command *body)
{
    return bounded(distance_between(place_of(body->from), place_of(body->to)), 0, MAX_COORDINATE);
}

static bool set_usual_rest(struct command *command, struct error *error UNUSED)
{
    command->body.rest = (int)((double)length_of(&command->body) * ONE + 0.5);
    return true;
}

static bool set_usual_nodes(struct command *command, struct error *error UNUSED)
{
    const int count = 1 + (int)length_of(&command->body) / USUAL_SPACING;
    command->body.node_count = clamp_int(count, 2, USUAL_ROPE_MOST_NODES);
    return true;
}

static bool set_usual_spacing(struct command *command, struct error *error)
{
    struct body_command *body = &command->body;
    const int width = abs(body->to.x - body->from.x);
    const int height = abs(body->to.y - body->from.y);
    const int widest = (max_int(width, height) + USUAL_MOST_GAPS - 1) / USUAL_MOST_GAPS;
    body->spacing = max_int(widest, USUAL_SPACING);
    return (width > 0 && height > 0) ||
           FAIL(error, "out_of_range",
                "\"from\" and \"to\" are opposite corners, and must differ in both x and y");
}

#define BODY(member) MEMBER(struct body_command, member)

/* The fields that every body starts with. */
/* clang-format off */
#define BODY_FIELDS(usual_stiffness, usual_damping, usual_mass)                       \
    {"from", FIELD_POINT, BODY(from)},                                                \
    {"to", FIELD_POINT, BODY(to)},                                                    \
    {"stiffness", FIELD_THOUSANDTHS, BODY(stiffness), .max = MAX_STIFFNESS,           \
     .usual = (usual_stiffness), .is_read_last = true},                               \
    {"damping", FIELD_THOUSANDTHS, BODY(damping), .max = MAX_DAMPING,                 \
     .usual = (usual_damping), .is_read_last = true},                                 \
    {"mass", FIELD_THOUSANDTHS, BODY(mass), .min = 1, .max = MAX_MASS,                \
     .usual = (usual_mass), .is_read_last = true}
/* clang-format on */

static const struct field spring_fields[] = {
    BODY_FIELDS(60 * ONE, 500, ONE),
    {"rest", FIELD_THOUSANDTHS, BODY(rest), .max = MAX_REST, .set_usual = set_usual_rest},
};

static const struct field rope_fields[] = {
    BODY_FIELDS(4000 * ONE, 400, 200),
    {"nodes", FIELD_NUMBER, BODY(node_count), .min = 2, .max = MAX_ROPE_NODES,
     .set_usual = set_usual_nodes},
    {"pinned", FIELD_CHOICE, BODY(pinned), .usual = PINNED_BOTH,
     .choices = (const char *const[]){"both", "start", "none", NULL}},
};

static const struct field cloth_fields[] = {
    BODY_FIELDS(600 * ONE, 200, 100),
    {"spacing", FIELD_NUMBER, BODY(spacing), .min = MIN_SPACING, .max = MAX_COORDINATE,
     .set_usual = set_usual_spacing},
    {"pinned", FIELD_CHOICE, BODY(pinned), .usual = PINNED_TOP,
     .choices = (const char *const[]){"both", "start", "none", "top", NULL}},
};

static const struct field jelly_fields[] = {
    BODY_FIELDS(2000 * ONE, 300, 200),
    {"spacing", FIELD_NUMBER, BODY(spacing), .min = MIN_SPACING, .max = MAX_COORDINATE,
     .set_usual = set_usual_spacing},
};

const struct command_format spring_format = {"spring", RULES_CLASSIC, FIELDS(spring_fields)};
const struct command_format rope_format = {"rope", RULES_CLASSIC, FIELDS(rope_fields)};
const struct command_format cloth_format = {"cloth", RULES_CLASSIC, FIELDS(cloth_fields)};
const struct command_format jelly_format = {"jelly", RULES_CLASSIC, FIELDS(jelly_fields)};

static const enum spring_kind kinds[] = {
    [COMMAND_SPRING] = SPRING_COIL,
    [COMMAND_ROPE] = SPRING_ROPE,
    [COMMAND_CLOTH] = SPRING_CLOTH,
    [COMMAND_JELLY] = SPRING_JELLY,
};

static bool check(const struct command *command, struct error *error)
{
    return body_check_stable(kinds[command->type], &command->body, error);
}

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error)
{
    return body_build(world, kinds[command->type], &command->body, error);
}

static int64_t cost(const struct world *world, const struct command *command UNUSED)
{
    return world->grid.height + MAX_NODES + MAX_SPRINGS;
}

static void cover_length(const struct command *command, struct footprint *footprint)
{
    cover_line(footprint, command->body.from, command->body.to);
}

static void cover_sheet(const struct command *command, struct footprint *footprint)
{
    cover_box(footprint, command->body.from, command->body.to);
}

const struct command_spec spring_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = apply,
    .cost = cost,
    .cover = cover_length,
    .check = check,
};

const struct command_spec rope_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = apply,
    .cost = cost,
    .cover = cover_length,
    .check = check,
};

const struct command_spec cloth_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = apply,
    .cost = cost,
    .cover = cover_sheet,
    .check = check,
};

const struct command_spec jelly_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BODIES,
    .apply = apply,
    .cost = cost,
    .cover = cover_sheet,
    .check = check,
};
