/* Steps the bodies by semi-implicit Euler: first every velocity, and then every place. */
#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "sim/bodies/contact.h"
#include "sim/bodies/slings.h"
#include "sim/bodies/ties.h"
#include "sim/state.h"

static_assert(SUBSTEPS_PER_SECOND == SUBSTEPS * TICKS_PER_SECOND, "sub-steps fill a tick");

static const float substep_seconds = 1.0F / SUBSTEPS_PER_SECOND;

/* Smaller lengths and speeds count as none, which keeps clear of slow subnormal numbers. */
static const float negligible = 1e-6F;

/* A node during one step. */
struct mover {
    float force_x;
    float force_y;
    float inverse_mass;
    float kept; /* the share of its velocity that outlasts a sub-step's drag */
    bool is_fixed;
};

static void add_spring_forces(const struct bodies *bodies, struct mover *movers)
{
    for (int i = 0; i < bodies->spring_count; i++) {
        const struct spring *it = &bodies->springs[i];
        const struct place from = node_place(&bodies->nodes[it->from]);
        const struct place to = node_place(&bodies->nodes[it->to]);
        const float length = distance_between(from, to);
        if (length > negligible) {
            const float pull = from_thousandths(it->stiffness) * (length - it->rest) / length;
            movers[it->from].force_x += pull * (to.x - from.x);
            movers[it->from].force_y += pull * (to.y - from.y);
            movers[it->to].force_x -= pull * (to.x - from.x);
            movers[it->to].force_y -= pull * (to.y - from.y);
        }
    }
}

static float next_speed(float speed, float acceleration, float kept)
{
    const float next = (speed + acceleration * substep_seconds) * kept;
    return __builtin_fabsf(next) < negligible ? 0 : bounded(next, -MAX_NODE_SPEED, MAX_NODE_SPEED);
}

static void rub(struct node *node, float friction)
{
    const float loss = friction * substep_seconds;
    const float speed = __builtin_sqrtf(node->vx * node->vx + node->vy * node->vy);
    const float kept = speed > loss ? 1 - loss / speed : 0;
    node->vx *= kept;
    node->vy *= kept;
}

/* It keeps the speed of its cell, which gets the mean of the forces on it. */
static void move_tied(const struct grid *grid, struct node *node, const struct mover *it)
{
    const float damping = from_thousandths(node->damping);
    node->pull.x += (it->force_x - damping * node->vx) / SUBSTEPS;
    node->pull.y += (it->force_y - damping * node->vy) / SUBSTEPS;
    node->x = bounded(node->x + node->vx * substep_seconds, 0, (float)grid->width - 1);
    node->y = bounded(node->y + node->vy * substep_seconds, 0, (float)grid->height - 1);
}

static void move_nodes(struct world *world, const struct influence *influences,
                       struct mover *movers)
{
    for (int i = 0; i < world->bodies.node_count; i++) {
        struct node *node = &world->bodies.nodes[i];
        struct mover *it = &movers[i];
        if (node->is_tied) {
            move_tied(&world->grid, node, it);
        } else if (!it->is_fixed) {
            const float ax = it->force_x * it->inverse_mass + influences[i].ax;
            const float ay = it->force_y * it->inverse_mass + influences[i].ay;
            node->vx = next_speed(node->vx, ax, it->kept);
            node->vy = next_speed(node->vy, ay, it->kept);
            if (influences[i].friction > 0) {
                rub(node, influences[i].friction);
            }
            node_travel(world, node, node->vx * substep_seconds, node->vy * substep_seconds);
        }
        it->force_x = it->force_y = 0;
    }
}

/* Drag acts on the velocity that a sub-step ends with, so no amount of it can overshoot. */
static struct mover *movers_of(const struct bodies *bodies, const struct influence *influences)
{
    struct mover *movers = allocate((size_t)bodies->node_count, sizeof *movers);
    for (int i = 0; i < bodies->node_count; i++) {
        movers[i].inverse_mass = 1 / from_thousandths(bodies->nodes[i].mass);
        movers[i].kept = 1 / (1 + influences[i].drag * substep_seconds);
        movers[i].is_fixed = bodies->nodes[i].is_pinned;
    }
    return movers;
}

void bodies_step(struct world *world)
{
    struct bodies *bodies = &world->bodies;
    if (bodies->node_count == 0) {
        return;
    }
    ties_update(world);
    struct losses losses = {0};
    struct influence *influences = allocate((size_t)bodies->node_count, sizeof *influences);
    const bool has_losses = medium_influences(world, influences, &losses);
    if (world->rules.version >= slings_system.since_version) {
        slings_take_load(world, influences);
    }
    struct mover *movers = movers_of(bodies, influences);
    bool is_handled = false;
    for (const struct hand *hand = bodies->hands; hand < bodies->hands + MAX_HANDS; hand++) {
        if (hand->is_holding) {
            hand_pull(world, hand);
            is_handled = true;
            movers[hand->node].is_fixed = true;
        }
    }
    if (is_handled) {
        ties_wake_pieces(world);
    }
    for (int i = 0; i < SUBSTEPS; i++) {
        add_spring_forces(bodies, movers);
        move_nodes(world, influences, movers);
    }
    if (has_losses) {
        bodies_remove(world, &losses);
    }
    free(movers);
    free(influences);
}

static void destroy_bodies(struct world *world)
{
    bodies_free(&world->bodies);
}

/* Under rules without pieces, a node that was tied to one stays where it is. */
static void convert_bodies(struct world *world, const struct world *old,
                           const struct material_map *map)
{
    (void)map;
    const bool has_pieces = world->rules.version >= pieces_system.since_version;
    for (int i = 0; i < old->bodies.node_count; i++) {
        struct node it = old->bodies.nodes[i];
        if (!has_pieces && it.is_tied) {
            it.is_pinned = true;
            it.vx = it.vy = 0;
        }
        it.is_tied &= has_pieces;
        it.passes_pieces &= has_pieces;
        bodies_add_node(&world->bodies, it);
    }
    for (int i = 0; i < old->bodies.spring_count; i++) {
        bodies_add_spring(&world->bodies, old->bodies.springs[i]);
    }
    memcpy(world->bodies.hands, old->bodies.hands, sizeof world->bodies.hands);
}

const struct system bodies_system = {
    .since_version = RULES_CLASSIC,
    .step = bodies_step,
    .destroy = destroy_bodies,
    .section = &bodies_section,
    .convert = convert_bodies,
};
