#include "base/memory.h"
#include "base/numbers.h"
#include "sim/birds/flock.h"
#include "sim/dice.h"
#include "sim/figures.h"
#include "sim/pieces/piece.h"
#include "sim/sine.h"
#include "sim/state.h"

/* Bodies have no identity that survives a cut, so colour tells mass and damping apart. */
static uint8_t tint_of(const struct node *node)
{
    const uint32_t roll = dice_mix((uint32_t)node->mass, (uint32_t)node->damping);
    return node->damping == 0 ? 0 : (uint8_t)(1 + dice_below(roll, TINTS - 1));
}

static void take_bodies(const struct bodies *bodies, struct figures *figures)
{
    static const uint8_t kinds[SPRING_KIND_COUNT] = {[SPRING_COIL] = FIGURE_SPRING,
                                                     [SPRING_ROPE] = FIGURE_ROPE,
                                                     [SPRING_CLOTH] = FIGURE_CLOTH,
                                                     [SPRING_JELLY] = FIGURE_JELLY};
    figures_resize_nodes(figures, (size_t)bodies->node_count, (size_t)bodies->spring_count);
    for (int i = 0; i < bodies->node_count; i++) {
        const struct node *node = &bodies->nodes[i];
        figures->nodes[i] = (struct figure_node){.x = (int16_t)(node->x + 0.5F),
                                                 .y = (int16_t)(node->y + 0.5F),
                                                 .tint = tint_of(node),
                                                 .is_ball = node->is_ball,
                                                 .is_pinned = node->is_pinned};
    }
    for (int i = 0; i < bodies->spring_count; i++) {
        const struct spring *spring = &bodies->springs[i];
        figures->links[i] = (struct figure_link){(int16_t)spring->from, (int16_t)spring->to};
        figures->nodes[spring->from].kind = figures->nodes[spring->to].kind = kinds[spring->kind];
    }
    for (int i = 0; i < MAX_HANDS; i++) {
        if (bodies->hands[i].is_holding) {
            figures->nodes[bodies->hands[i].node].is_held = true;
        }
    }
}

/* An axle is shown where it is fixed, so that it keeps still while its piece turns. */
static void take_holds(const struct world *world, struct figures *figures)
{
    figures_resize_holds(figures, (size_t)world->pieces.joint_count);
    figures->hold_count = 0;
    for (int i = 0; i < world->pieces.joint_count; i++) {
        const struct joint *joint = &world->pieces.joints[i];
        const bool is_hand = joint->kind == JOINT_HAND;
        if (is_hand || joint->kind == JOINT_AXLE) {
            const struct place at =
                is_hand ? placed(joint->piece, &joint->piece->drawn, place_of(joint->home))
                        : joint->target;
            figures->holds[figures->hold_count++] = (struct figure_hold){
                (int16_t)clamp_int(nearest_whole(at.x), 0, world->grid.width - 1),
                (int16_t)clamp_int(nearest_whole(at.y), 0, world->grid.height - 1), is_hand};
        }
    }
}

static uint8_t heading_of(const struct bird *bird)
{
    /* The tangents of the angles at which one heading gives way to the next. */
    static const float borders[HEADINGS / 4] = {0.1989F, 0.6682F, 1.4966F, 5.0273F};
    int heading = 0;
    while (heading < HEADINGS / 4 &&
           __builtin_fabsf(bird->vy) > __builtin_fabsf(bird->vx) * borders[heading]) {
        heading++;
    }
    heading = bird->vx < 0 ? HEADINGS / 2 - heading : heading;
    return (uint8_t)(bird->vy < 0 ? (HEADINGS - heading) % HEADINGS : heading);
}

/* The beat swings about the gliding pose, the second of the four. */
static uint8_t wing_of(const struct bird *bird)
{
    enum { POSE = 100, GLIDE = 160 };
    const int swing = sine(bird->wing * (FULL_TURN / 256U), bird->effort);
    return (uint8_t)clamp_int((GLIDE + swing) / POSE, 0, WING_POSES - 1);
}

static void take_birds(const struct world *world, int limit, struct figures *figures)
{
    struct bird *birds = allocate((size_t)min_int(world_bird_count(world), limit), sizeof *birds);
    figures_resize_birds(figures, (size_t)world_birds(world, birds, limit));
    for (size_t i = 0; i < figures->bird_count; i++) {
        const struct bird *bird = &birds[i];
        figures->birds[i] = (struct figure_bird){(int16_t)bird->x, (int16_t)bird->y,
                                                 heading_of(bird), wing_of(bird)};
    }
    free(birds);
}

void world_figures(const struct world *world, int bird_limit, struct figures *figures)
{
    take_bodies(&world->bodies, figures);
    take_holds(world, figures);
    take_birds(world, bird_limit, figures);
    figures->wind = (struct figure_wind){0};
    if (world->settings[SETTING_WIND] > 0) {
        figures->wind = (struct figure_wind){.strength = world->settings[SETTING_WIND],
                                             .seed = world->seed,
                                             .age = world->age,
                                             .is_paused = world->settings[SETTING_PAUSED] != 0 ||
                                                          world->settings[SETTING_SLOW] > 1};
    }
}
