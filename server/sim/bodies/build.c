/* Makes bodies. Each is a lattice: a spring is one row of two nodes, and a rope one longer row. */
#include <stdlib.h>

#include "base/numbers.h"
#include "sim/bodies/ties.h"
#include "sim/state.h"

struct lattice {
    struct point from;
    struct point to;
    int columns;
    int rows;
    enum spring_kind kind;
};

bool body_check_stable(enum spring_kind kind, const struct body_command *body, struct error *error)
{
    static const int springs_at_a_node[] = {
        [SPRING_COIL] = 1, [SPRING_ROPE] = 2, [SPRING_CLOTH] = 4, [SPRING_JELLY] = 8};
    const int limit = MAX_STIFFNESS_PER_MASS / springs_at_a_node[kind];
    return body->stiffness <= (int64_t)body->mass * limit ||
           FAIL(error, "unstable",
                "\"stiffness\" is %.10g, which would shake this body apart: it may be at most %d "
                "times \"mass\", here %.10g",
                (double)body->stiffness / ONE, limit, (double)body->mass * limit / ONE);
}

static struct point clipped(struct point point, const struct grid *grid)
{
    return (struct point){(int16_t)clamp_int(point.x, 0, grid->width - 1),
                          (int16_t)clamp_int(point.y, 0, grid->height - 1)};
}

static int nodes_along(int length, int spacing)
{
    return length == 0 ? 0 : 1 + max_int((length + spacing / 2) / spacing, 1);
}

static struct lattice lattice_of(enum spring_kind kind, const struct body_command *body,
                                 const struct grid *grid)
{
    struct lattice it = {clipped(body->from, grid), clipped(body->to, grid), 2, 1, kind};
    if (it.kind == SPRING_ROPE) {
        it.columns = body->node_count;
    } else if (it.kind != SPRING_COIL) {
        it.columns = nodes_along(abs(it.to.x - it.from.x), body->spacing);
        it.rows = nodes_along(abs(it.to.y - it.from.y), body->spacing);
        /* The first row is the top one, whichever way the corners were given. */
        const int top = min_int(it.from.y, it.to.y);
        it.to.y = (int16_t)max_int(it.from.y, it.to.y);
        it.from.y = (int16_t)top;
    }
    return it;
}

static bool check_room(const struct bodies *bodies, const struct lattice *it, struct error *error)
{
    const int nodes = it->columns * it->rows;
    const int braces = it->kind == SPRING_JELLY ? 2 * (it->columns - 1) * (it->rows - 1) : 0;
    const int springs = 2 * nodes - it->columns - it->rows + braces;
    const int free_nodes = MAX_NODES - bodies->node_count;
    const int free_springs = MAX_SPRINGS - bodies->spring_count;
    return (nodes <= free_nodes && springs <= free_springs) ||
           FAIL(error, "too_many_bodies",
                "this needs %d nodes and %d springs, and the world has room for %d of its %d nodes "
                "and %d of its %d springs: erase some, or make it smaller",
                nodes, springs, free_nodes, MAX_NODES, free_springs, MAX_SPRINGS);
}

/* Dividing last puts both ends exactly on their cells. */
static float spaced(int from, int to, int index, int count)
{
    return (float)(from * (count - 1) + (to - from) * index) / (float)(count - 1);
}

static bool starts_pinned(const struct lattice *it, enum pinning pinned, int column)
{
    if (it->kind == SPRING_COIL) {
        return column == 0;
    }
    return it->kind != SPRING_JELLY && pinned != PINNED_NONE &&
           (pinned == PINNED_TOP || column == 0 ||
            (pinned == PINNED_BOTH && column == it->columns - 1));
}

/* Joins the newest node to the one that was made `back` nodes earlier. */
static void join_back(struct bodies *bodies, const struct lattice *it,
                      const struct body_command *body, int back)
{
    const int to = bodies->node_count - 1;
    const float length =
        distance_between(node_place(&bodies->nodes[to - back]), node_place(&bodies->nodes[to]));
    const float rest = it->kind == SPRING_COIL ? from_thousandths(body->rest) : length;
    bodies_add_spring(bodies, (struct spring){to - back, to, it->kind, body->stiffness, rest});
}

static void add_knot(struct bodies *bodies, const struct lattice *it,
                     const struct body_command *body, int column, int row)
{
    const struct node node = {
        .x = spaced(it->from.x, it->to.x, column, it->columns),
        .y = it->rows == 1 ? spaced(it->from.y, it->to.y, column, it->columns)
                           : spaced(it->from.y, it->to.y, row, it->rows),
        .mass = body->mass,
        .damping = body->damping,
        .is_pinned = row == 0 && starts_pinned(it, body->pinned, column),
        .is_ball = it->kind == SPRING_COIL && column == 1,
    };
    bodies_add_node(bodies, node);
    const bool is_braced = it->kind == SPRING_JELLY && row > 0;
    if (column > 0) {
        join_back(bodies, it, body, 1);
    }
    if (row > 0) {
        join_back(bodies, it, body, it->columns);
    }
    if (is_braced && column > 0) {
        join_back(bodies, it, body, it->columns + 1);
    }
    if (is_braced && column < it->columns - 1) {
        join_back(bodies, it, body, it->columns - 1);
    }
}

bool body_build(struct world *world, enum spring_kind kind, const struct body_command *body,
                struct error *error)
{
    const struct lattice it = lattice_of(kind, body, &world->grid);
    if (!check_room(&world->bodies, &it, error)) {
        return false;
    }
    const int first = world->bodies.node_count;
    for (int row = 0; row < it.rows; row++) {
        for (int column = 0; column < it.columns; column++) {
            add_knot(&world->bodies, &it, body, column, row);
        }
    }
    if (world->rules.version >= pieces_system.since_version) {
        ties_make(world, first, kind);
    }
    return true;
}
