#include "sim/bodies/medium.h"

#include "base/numbers.h"
#include "sim/bodies/contact.h"
#include "sim/bodies/slings.h"
#include "sim/state.h"

enum { NODE_DEPTH = 3 };    /* a node this many cells under a liquid has its full lift */
enum { MOST_SAMPLES = 64 }; /* a longer spring has its cells looked at in turns */

static const float liquid_drag = 6;
static const float pile_drag = 40;
static const float wind_grip = 0.4F; /* the damping between a node and moving air */
static const float most_wind_drag = 4;
static const float most_lift = 2.5F;  /* times gravity: more would keep a light node hopping */
static const float grain_grip = 0.5F; /* the damping between a spring and a grain that passes it */

static enum motion motion_at(const struct world *world, int x, int y)
{
    return world->rules.behaviours[grid_material(&world->grid, x, y)].motion;
}

/* From 0 at a liquid's surface to 1. It rises smoothly, so that what floats comes to rest. */
static float submersion(const struct world *world, const struct node *node)
{
    const int x = cell_of(node->x);
    const int y = cell_of(node->y);
    int top = y;
    while (top > max_int(y - NODE_DEPTH, 0) &&
           grid_material(&world->grid, x, top - 1) >= world->rules.first_liquid) {
        top--;
    }
    return bounded((node->y - (float)top + 0.5F) / NODE_DEPTH, 0, 1);
}

/* The mass of the liquid that a node pushes aside. Ids give only the order of densities. */
static float displaced_mass(const struct world *world, uint8_t liquid)
{
    const int usual = world->rules.uses[USE_BODIES_FLOAT_IN];
    return liquid == usual ? 0.5F : liquid < usual ? 0.4F : 0.6F;
}

static struct influence influence_on(const struct world *world, const struct node *node)
{
    const int x = cell_of(node->x);
    const int y = cell_of(node->y);
    const float mass = from_thousandths(node->mass);
    struct influence it = {.ay = (float)world->settings[SETTING_GRAVITY],
                           .drag = from_thousandths(node->damping) / mass};
    const enum motion around = cell_is_falling(world, x, y) ? MOTION_NONE : motion_at(world, x, y);
    if (around == MOTION_LIQUID) {
        const float lift = displaced_mass(world, grid_material(&world->grid, x, y)) / mass;
        it.ay *= 1 - bounded(lift, 0, most_lift) * submersion(world, node);
        it.drag += liquid_drag;
    } else if (around == MOTION_POWDER) {
        it.ay = 0;
        it.drag += pile_drag;
    } else if (world->wind.strength > 0) {
        const struct wind_velocity wind = wind_at(&world->wind, node->x, node->y);
        const float drag = bounded(wind_grip / mass, 0, most_wind_drag);
        it.ax += drag * wind.x;
        it.ay += drag * wind.y;
        it.drag += drag;
    }
    return it;
}

/* Bodies are as frail as some material, so a pack's own flames and acids need say nothing about
 * them. */
static bool harms(const struct world *world, int x, int y)
{
    const struct rules *rules = &world->rules;
    const uint8_t material = grid_material(&world->grid, x, y);
    const int frail = rules->uses[USE_BODIES_FRAIL_AS];
    return material != EMPTY && frail != NO_MATERIAL &&
           (rules->pair_sides[material][frail] | rules->pair_sides[frail][material]);
}

/* A node never enters fire, which is solid, so lying against it has to count. */
static bool lies_against_harm(const struct world *world, const struct node *node)
{
    const int x = cell_of(node->x);
    const int y = cell_of(node->y);
    return harms(world, x, y + 1) || harms(world, x, y - 1) || harms(world, x - 1, y) ||
           harms(world, x + 1, y);
}

/* Grains pull a node towards their own speed, and so can never fling it. */
static void add_grains(const struct world *world, int index, float grains,
                       struct influence *influences)
{
    const float drag = grains * grain_grip / from_thousandths(world->bodies.nodes[index].mass);
    influences[index].drag += drag;
    influences[index].ay += drag * (float)(TICKS_PER_SECOND * world->settings[SETTING_FALL]);
}

/* Walks the cells under a spring, and tells whether one of them cuts it. */
static bool walk_spring(const struct world *world, const struct spring *spring,
                        struct influence *influences)
{
    const struct node *from = &world->bodies.nodes[spring->from];
    const struct node *to = &world->bodies.nodes[spring->to];
    const int cells = 1 + (int)longer_axis(to->x - from->x, to->y - from->y);
    const int stride = 1 + cells / MOST_SAMPLES;
    for (int i = (int)(world->age % (uint64_t)stride); i <= cells; i += stride) {
        const float share = (float)i / (float)cells;
        const struct place place = place_between(node_place(from), node_place(to), share);
        const int x = cell_of(place.x);
        const int y = cell_of(place.y);
        if (grid_material(&world->grid, x, y) == EMPTY) {
            continue;
        }
        if (harms(world, x, y)) {
            return true;
        }
        const bool is_held_up =
            motion_at(world, x, y) == MOTION_POWDER && spring_holds_powder(world, spring);
        if (!is_held_up && cell_is_falling(world, x, y)) {
            add_grains(world, spring->from, (1 - share) * (float)stride, influences);
            add_grains(world, spring->to, share * (float)stride, influences);
        }
    }
    return lies_against_harm(world, from) || lies_against_harm(world, to);
}

bool medium_influences(const struct world *world, struct influence *influences,
                       struct losses *losses)
{
    const struct bodies *bodies = &world->bodies;
    for (int i = 0; i < bodies->node_count; i++) {
        influences[i] = influence_on(world, &bodies->nodes[i]);
    }
    bool has_losses = false;
    for (int i = 0; i < bodies->spring_count; i++) {
        losses->springs[i] = walk_spring(world, &bodies->springs[i], influences);
        has_losses |= losses->springs[i];
    }
    return has_losses;
}
