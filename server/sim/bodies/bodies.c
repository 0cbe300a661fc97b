#include <assert.h>

#include "base/memory.h"
#include "sim/bodies/ties.h"
#include "sim/state.h"

enum { GONE = -1 };

void bodies_free(struct bodies *bodies)
{
    free(bodies->nodes);
    free(bodies->springs);
    free(bodies->sling_cells.items);
    free(bodies->last_sling_cells.items);
}

void bodies_add_node(struct bodies *bodies, struct node node)
{
    assert(bodies->node_count < MAX_NODES);
    bodies->nodes =
        reserve(bodies->nodes, &bodies->node_capacity, (size_t)bodies->node_count + 1, sizeof node);
    bodies->nodes[bodies->node_count++] = node;
}

void bodies_add_spring(struct bodies *bodies, struct spring spring)
{
    assert(bodies->spring_count < MAX_SPRINGS);
    bodies->springs = reserve(bodies->springs, &bodies->spring_capacity,
                              (size_t)bodies->spring_count + 1, sizeof spring);
    bodies->springs[bodies->spring_count++] = spring;
}

static void renumber(struct bodies *bodies, const int *new_index)
{
    for (int i = 0; i < bodies->spring_count; i++) {
        bodies->springs[i].from = new_index[bodies->springs[i].from];
        bodies->springs[i].to = new_index[bodies->springs[i].to];
    }
    for (struct hand *hand = bodies->hands; hand < bodies->hands + MAX_HANDS; hand++) {
        if (hand->is_holding) {
            hand->node = new_index[hand->node];
            hand->is_holding = hand->node != GONE;
        }
    }
}

void bodies_remove(struct world *world, const struct losses *losses)
{
    struct bodies *bodies = &world->bodies;
    ties_wake_pieces(world);
    bool has_spring[MAX_NODES] = {false};
    int kept = 0;
    for (int i = 0; i < bodies->spring_count; i++) {
        const struct spring it = bodies->springs[i];
        if (!losses->springs[i] && !losses->nodes[it.from] && !losses->nodes[it.to]) {
            has_spring[it.from] = has_spring[it.to] = true;
            bodies->springs[kept++] = it;
        }
    }
    bodies->spring_count = kept;

    int *new_index = allocate(MAX_NODES, sizeof *new_index);
    kept = 0;
    for (int i = 0; i < bodies->node_count; i++) {
        new_index[i] = GONE;
        if (has_spring[i] || (bodies->nodes[i].is_ball && !losses->nodes[i])) {
            new_index[i] = kept;
            bodies->nodes[kept++] = bodies->nodes[i];
        }
    }
    bodies->node_count = kept;
    renumber(bodies, new_index);
    free(new_index);
}

/* False for NaN. */
static bool is_within(float value, int low, int high)
{
    return value >= (float)low && value <= (float)high;
}

static bool node_is_valid(const struct node *node, int64_t stiffness, const struct grid *grid)
{
    const int top_speed = node->is_pinned ? 0 : MAX_NODE_SPEED;
    return is_within(node->x, 0, grid->width - 1) && is_within(node->y, 0, grid->height - 1) &&
           is_within(node->vx, -top_speed, top_speed) &&
           is_within(node->vy, -top_speed, top_speed) && node->mass > 0 &&
           (!node->is_tied || grid_contains(grid, node->tie.x, node->tie.y)) &&
           stiffness <= (int64_t)node->mass * MAX_STIFFNESS_PER_MASS;
}

static bool hands_are_valid(const struct bodies *bodies, const struct grid *grid)
{
    bool is_held[MAX_NODES] = {false};
    for (const struct hand *hand = bodies->hands; hand < bodies->hands + MAX_HANDS; hand++) {
        if (hand->is_holding) {
            if (hand->node >= bodies->node_count || is_held[hand->node] ||
                bodies->nodes[hand->node].is_tied ||
                !grid_contains(grid, hand->target.x, hand->target.y)) {
                return false;
            }
            is_held[hand->node] = true;
        }
    }
    return true;
}

bool bodies_are_valid(const struct world *world)
{
    const struct bodies *bodies = &world->bodies;
    int64_t *stiffness = allocate(MAX_NODES, sizeof *stiffness);
    bool is_valid = hands_are_valid(bodies, &world->grid);
    for (int i = 0; is_valid && i < bodies->spring_count; i++) {
        const struct spring *it = &bodies->springs[i];
        is_valid = it->from < it->to && it->to < bodies->node_count &&
                   is_within(it->rest, 0, MAX_COORDINATE + 1);
        if (is_valid) {
            stiffness[it->from] += it->stiffness;
            stiffness[it->to] += it->stiffness;
        }
    }
    for (int i = 0; is_valid && i < bodies->node_count; i++) {
        is_valid = node_is_valid(&bodies->nodes[i], stiffness[i], &world->grid);
    }
    free(stiffness);
    return is_valid;
}

/* Holding a line against a spring takes about as long as painting 8 cells. */
int64_t bodies_search_cost(const struct world *world)
{
    return 8 * (int64_t)(world->bodies.node_count + world->bodies.spring_count);
}
