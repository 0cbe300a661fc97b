#include "sim/bodies/ties.h"

#include "sim/pieces/piece.h"

enum { TIE_REACH = 2 }; /* how far a pin or a ball may miss a solid by */

static bool can_hold_tie(const struct world *world, int x, int y)
{
    return grid_contains(&world->grid, x, y) &&
           can_be_piece(&world->rules, grid_material(&world->grid, x, y));
}

/* A node on a wall was meant for the wall. */
static void tie_to_nearest(const struct world *world, struct node *node, int reach)
{
    const int x = cell_of(node->x);
    const int y = cell_of(node->y);
    int least = is_anchor(&world->rules, grid_material(&world->grid, x, y)) ? 0 : reach * reach + 1;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            if (dx * dx + dy * dy < least && can_hold_tie(world, x + dx, y + dy)) {
                least = dx * dx + dy * dy;
                node->is_tied = true;
                node->tie = (struct point){(int16_t)(x + dx), (int16_t)(y + dy)};
            }
        }
    }
}

void ties_make(struct world *world, int first, enum spring_kind kind)
{
    struct bodies *bodies = &world->bodies;
    bool has_tie = false;
    for (int i = first; i < bodies->node_count; i++) {
        struct node *node = &bodies->nodes[i];
        if (node->is_pinned || node->is_ball) {
            tie_to_nearest(world, node, TIE_REACH);
        } else if (kind == SPRING_ROPE && (i == first || i == bodies->node_count - 1)) {
            tie_to_nearest(world, node, 0);
        }
        has_tie |= node->is_tied;
    }
    for (int i = first; i < bodies->node_count; i++) {
        bodies->nodes[i].passes_pieces = has_tie;
    }
    if (has_tie) {
        ties_wake_pieces(world);
    }
}

struct piece *piece_tied_to(const struct world *world, const struct node *node)
{
    return node->is_tied ? piece_at(world, node->tie.x, node->tie.y) : NULL;
}

void ties_wake_pieces(struct world *world)
{
    for (int i = 0; i < world->bodies.node_count; i++) {
        struct piece *piece = piece_tied_to(world, &world->bodies.nodes[i]);
        if (piece != NULL) {
            piece_wake(piece);
        }
    }
}

void node_untie(struct world *world, struct node *node)
{
    ties_wake_pieces(world);
    node->is_tied = false;
}

static void go_with(const struct world *world, struct node *node, const struct piece *piece)
{
    const struct point home = piece_cell_at(piece, node->tie)->home;
    const struct place at = placed(piece, &piece->pose, place_of(home));
    const struct place velocity =
        piece_is_asleep(piece) ? (struct place){0, 0} : piece_velocity_at(piece, at);
    node->x = bounded(at.x, 0, (float)world->grid.width - 1);
    node->y = bounded(at.y, 0, (float)world->grid.height - 1);
    node->vx = bounded(velocity.x, -MAX_NODE_SPEED, MAX_NODE_SPEED);
    node->vy = bounded(velocity.y, -MAX_NODE_SPEED, MAX_NODE_SPEED);
    node->is_pinned = false;
}

void ties_update(struct world *world)
{
    bool has_lost_one = false;
    for (int i = 0; i < world->bodies.node_count; i++) {
        struct node *node = &world->bodies.nodes[i];
        const struct piece *piece = piece_tied_to(world, node);
        node->pull = (struct place){0, 0};
        if (piece != NULL) {
            go_with(world, node, piece);
        } else if (node->is_tied) {
            node->vx = node->vy = 0;
            if (!can_hold_tie(world, node->tie.x, node->tie.y)) {
                node->is_tied = node->is_pinned = false;
                has_lost_one = true;
            }
        }
    }
    if (has_lost_one) {
        ties_wake_pieces(world);
    }
}
