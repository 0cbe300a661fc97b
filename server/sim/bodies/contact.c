#include "sim/bodies/contact.h"

#include "sim/state.h"

/* How far down to look for the gap under falling matter. A thicker slab counts as a pile. */
enum { THICKEST_FALL = 48 };

static const float restitution = 0.3F;
static const float friction = 0.5F;
static const float least_bounce = 8; /* cells a second: a slower landing is the last */

bool cell_is_falling(const struct world *world, int x, int y)
{
    const struct behaviour *behaviours = world->rules.behaviours;
    const struct behaviour *it = &behaviours[grid_material(&world->grid, x, y)];
    if (it->motion != MOTION_POWDER && it->motion != MOTION_LIQUID) {
        return false;
    }
    for (int depth = 1; depth <= THICKEST_FALL && y + depth < world->grid.height; depth++) {
        const uint8_t below = grid_material(&world->grid, x, y + depth);
        if (behaviours[below].motion != it->motion) {
            return below < it->weight;
        }
    }
    return false;
}

/* A node that is buried already can be pulled through its pile, or out of a piece. */
static bool stops(const struct world *world, const struct node *node, int x, int y)
{
    const int from_x = cell_of(node->x);
    const int from_y = cell_of(node->y);
    const struct grid *grid = &world->grid;
    if (!grid_contains(grid, x, y)) {
        return true;
    }
    const struct behaviour *behaviours = world->rules.behaviours;
    const enum motion ahead = behaviours[grid_material(grid, x, y)].motion;
    if (ahead == MOTION_SOLID && piece_at(world, x, y) != NULL) {
        return !node->passes_pieces && piece_at(world, from_x, from_y) == NULL;
    }
    return ahead == MOTION_SOLID ||
           (ahead == MOTION_POWDER &&
            behaviours[grid_material(grid, from_x, from_y)].motion != MOTION_POWDER &&
            !cell_is_falling(world, x, y));
}

/* Moves `*place`, which is the node's x or y, by less than half a cell. A node goes no further than
   its cell's centre towards a cell that stops it. Tells whether the way was free. */
static bool advance(const struct world *world, const struct node *node, float *place, float step)
{
    const int x = cell_of(node->x);
    const int y = cell_of(node->y);
    const bool is_sideways = place == &node->x;
    const float centre = (float)(is_sideways ? x : y);
    const int way = step > 0 ? 1 : -1;
    if (step == 0 || (*place + step - centre) * (float)way <= 0 ||
        !stops(world, node, is_sideways ? x + way : x, is_sideways ? y : y + way)) {
        *place += step;
        return true;
    }
    if ((*place - centre) * (float)way < 0) {
        *place = centre;
    }
    return false;
}

/* Friction takes speed along the surface in proportion to the blow against it. */
static void bounce(float *against, float *along)
{
    const float blow = __builtin_fabsf(*against);
    *along -= bounded(*along, -friction * blow, friction * blow);
    *against = blow < least_bounce ? 0 : -restitution * *against;
}

/* One axis at a time and in fractions of a cell, so no wall is too thin, even a diagonal one. */
void node_travel(const struct world *world, struct node *node, float dx, float dy)
{
    const int steps = 1 + (int)(longer_axis(dx, dy) * 2.1F);
    float step_x = dx / (float)steps;
    float step_y = dy / (float)steps;
    for (int i = 0; i < steps && (step_x != 0 || step_y != 0); i++) {
        if (!advance(world, node, &node->x, step_x)) {
            bounce(&node->vx, &node->vy);
            step_x = 0;
        }
        if (!advance(world, node, &node->y, step_y)) {
            bounce(&node->vy, &node->vx);
            step_y = 0;
        }
    }
}

void hand_pull(struct world *world, const struct hand *hand)
{
    struct node *node = &world->bodies.nodes[hand->node];
    const struct place target = place_of(hand->target);
    /* The second go makes up for what rounding lost over the first one's many steps. */
    for (int go = 0; go < 2; go++) {
        node_travel(world, node, target.x - node->x, target.y - node->y);
    }
    node->vx = node->vy = 0;
}
