/* `push`: flings what lies under a brush's shape. It sets speeds and does not add to them, so a
   slow drag that comes over a cell many times throws it no harder. */
#include "sim/bodies/springs.h"
#include "sim/cells/paint.h"
#include "sim/commands/spec.h"
#include "sim/pieces/piece.h"

struct push {
    struct point velocity;
    int radius;
    int point_count;
    struct point points[MAX_BRUSH_POINTS];
};

static const struct field fields[] = {
    {"velocity", FIELD_PAIR, MEMBER(struct push, velocity), .min = -MAX_THROW_SPEED,
     .max = MAX_THROW_SPEED, .is_required = true},
    {"radius", FIELD_NUMBER, MEMBER(struct push, radius), .max = MAX_BRUSH_RADIUS, .usual = 4},
    {"points", FIELD_PATH, MEMBER(struct push, points), COUNTED_BY(struct push, point_count)},
};

const struct command_format push_format = {"push", RULES_STANDARD, FIELDS(fields)};

/* The cells of one piece that lie under the shape. */
struct pushed_piece {
    int64_t x; /* added up */
    int64_t y;
    int count;
};

/* One walk serves both `apply` and `check_effect`, so that they cannot disagree. */
struct pushing {
    struct run_visitor visitor;
    struct world *world;
    struct point velocity;
    bool is_trial; /* it changes nothing */
    bool has_found;
    struct pushed_piece *grips; /* by tag, if the world has pieces */
};

/* Notes that something can be pushed, and tells whether to do it. */
static bool take_hold(struct pushing *it)
{
    it->has_found = true;
    return !it->is_trial;
}

static void push_cell(struct pushing *it, int x, int y)
{
    const uint8_t material = grid_material(&it->world->grid, x, y);
    const struct piece *piece = piece_at(it->world, x, y);
    if (piece != NULL && take_hold(it)) {
        struct pushed_piece *grip = &it->grips[piece->tag];
        *grip = (struct pushed_piece){grip->x + x, grip->y + y, grip->count + 1};
    }
    if (material == EMPTY || is_solid(&it->world->rules, material) || !take_hold(it)) {
        return;
    }
    struct flight *flight = flight_at(&it->world->thrown, x, y);
    if (flight != NULL) {
        flight->speed[0] = flight->speed[1] = 0;
    }
    throw_cell(it->world, x, y, it->velocity.x, it->velocity.y);
}

static void mark_and_push_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct pushing *it = (struct pushing *)visitor;
    for (int x = first; x <= last; x++) {
        if (!is_marked(&it->world->marks, x, y)) {
            mark(&it->world->marks, x, y);
            push_cell(it, x, y);
        }
    }
}

static void unmark_run(struct run_visitor *visitor, int y, int first, int last)
{
    for (int x = first; x <= last; x++) {
        unmark(&((struct pushing *)visitor)->world->marks, x, y);
    }
}

static void push_marked_nodes(struct pushing *it)
{
    for (int i = 0; i < it->world->bodies.node_count; i++) {
        struct node *node = &it->world->bodies.nodes[i];
        if (!node->is_pinned && is_marked(&it->world->marks, cell_of(node->x), cell_of(node->y)) &&
            take_hold(it)) {
            node->vx = it->velocity.x;
            node->vy = it->velocity.y;
        }
    }
}

/* Brings one place of a piece to a velocity. Across the arm that takes less, as the piece turns. */
static void fling(struct piece *piece, struct place at, struct place velocity)
{
    const struct place change = minus(velocity, piece_velocity_at(piece, at));
    const struct place arm = minus(at, piece->pose.at);
    const float turning = cross(arm, change) / (piece->inertia / piece->mass + dot(arm, arm));
    const struct place by_turning = times((struct place){-arm.y, arm.x}, turning);
    piece_push(piece, at, times(minus(change, by_turning), piece->mass));
}

static void push_gripped_pieces(const struct pushing *it)
{
    for (int i = 0; i < it->world->pieces.count; i++) {
        struct piece *piece = it->world->pieces.all[i];
        const struct pushed_piece grip = it->grips[piece->tag];
        if (grip.count > 0) {
            const float count = (float)grip.count;
            fling(piece, (struct place){(float)grip.x / count, (float)grip.y / count},
                  place_of(it->velocity));
        }
    }
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct push push = UNPACK(struct push, command);
    cover_path(footprint, push.points, push.point_count, push.radius);
}

/* Gives whether there was anything to push. What is no cell goes by the marks of the shape. */
static bool push_all(struct world *world, const struct command *command, bool is_trial)
{
    const struct point velocity = UNPACK(struct push, command).velocity;
    struct pushing it = {
        .visitor = {mark_and_push_run}, .world = world, .velocity = velocity, .is_trial = is_trial};
    it.grips = world->pieces.count > 0 ? allocate(MAX_PIECES + 1, sizeof *it.grips) : NULL;
    marks_prepare(&world->marks, &world->grid);
    visit_cover(world, command, cover, &it.visitor);
    push_marked_nodes(&it);
    push_gripped_pieces(&it);
    free(it.grips);
    it.visitor.visit = unmark_run;
    visit_cover(world, command, cover, &it.visitor);
    return it.has_found;
}

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    push_all(world, command, false);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    return push_all(world, command, true) ||
           FAIL(error, "unchanged", "there is nothing loose there to push");
}

static int64_t cost(const struct world *world, const struct command *command)
{
    const struct push push = UNPACK(struct push, command);
    const int64_t cells = path_cost(world, push.points, push.point_count, push.radius);
    return 2 * cells + throwing_cost(cells) + world->bodies.node_count + world->pieces.count;
}

const struct command_spec push_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PUSH,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
};
