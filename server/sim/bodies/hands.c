/* Grabbing, dragging and pinning. A held node ignores every force, so no pull can unsettle it. */
#include "base/numbers.h"
#include "sim/bodies/contact.h"
#include "sim/bodies/ties.h"
#include "sim/state.h"

enum { NO_NODE = -1 };

/* The older of two that are equally near wins. */
static int nearest_node(const struct world *world, const struct touch_command *touch,
                        const bool is_passed_over[MAX_NODES])
{
    const struct bodies *bodies = &world->bodies;
    int nearest = NO_NODE;
    float least = (float)touch->radius + 0.5F;
    for (int i = 0; i < bodies->node_count; i++) {
        const float distance = distance_between(node_place(&bodies->nodes[i]), place_of(touch->at));
        if (distance < least && !is_passed_over[i] &&
            piece_tied_to(world, &bodies->nodes[i]) == NULL) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static const bool none[MAX_NODES];

bool bodies_have_node_near(const struct world *world, const struct touch_command *touch)
{
    return nearest_node(world, touch, none) != NO_NODE;
}

void bodies_grab(struct world *world, const struct touch_command *grab)
{
    struct bodies *bodies = &world->bodies;
    bodies_release(world, grab);
    bool is_held[MAX_NODES] = {false};
    for (const struct hand *hand = bodies->hands; hand < bodies->hands + MAX_HANDS; hand++) {
        if (hand->is_holding) {
            is_held[hand->node] = true;
        }
    }
    const int index = nearest_node(world, grab, is_held);
    if (index != NO_NODE) {
        struct node *node = &bodies->nodes[index];
        node_untie(world, node);
        const struct point cell = {(int16_t)cell_of(node->x), (int16_t)cell_of(node->y)};
        bodies->hands[grab->hand] = (struct hand){true, index, cell};
        hand_pull(world, &bodies->hands[grab->hand]);
    }
}

void bodies_drag(struct world *world, const struct touch_command *drag)
{
    struct hand *hand = &world->bodies.hands[drag->hand];
    if (hand->is_holding) {
        hand->target.x = (int16_t)clamp_int(drag->at.x, 0, world->grid.width - 1);
        hand->target.y = (int16_t)clamp_int(drag->at.y, 0, world->grid.height - 1);
        hand_pull(world, hand);
    }
}

void bodies_release(struct world *world, const struct touch_command *release)
{
    world->bodies.hands[release->hand].is_holding = false;
}

void bodies_pin(struct world *world, const struct touch_command *pin)
{
    const int index = nearest_node(world, pin, none);
    if (index != NO_NODE) {
        struct node *node = &world->bodies.nodes[index];
        node_untie(world, node);
        node->is_pinned = pin->is_pinned;
        if (pin->is_pinned) {
            node->vx = node->vy = 0;
        }
    }
}
