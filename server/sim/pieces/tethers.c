/* What ropes, springs and cloth do to the pieces that they are tied to.

   A piece feels the springs at each tie. A rope's springs are far too weak for a block of metal, so
   a rope is also a tether: a contact that keeps its ends within its length of each other. */
#include "sim/bodies/ties.h"
#include "sim/pieces/piece.h"

static const float tick_seconds = 1.0F / TICKS_PER_SECOND;
static const float tie_drag = 0.15F; /* a second: what the knot and the air take */
static const float tie_spin_drag = 1.5F;
static const float chip_spin_drag = 40;  /* more, over its radius squared: a rope would rattle it */
static const float rope_stretch = 1.04F; /* enough for its springs to pull it straight */
static const float least_slack = 12;     /* cells: a looser rope cannot come taut within a step */

/* A length of rope between two nodes that do not give way. */
struct span {
    const struct node *from;
    const struct node *to;
    float length;
};

static bool is_buried(const struct world *world, const struct node *node)
{
    const int x = cell_of(node->x);
    const int y = cell_of(node->y);
    return is_solid(&world->rules, grid_material(&world->grid, x, y)) &&
           piece_at(world, x, y) == NULL;
}

static void visit_spans(struct world *world, void (*visit)(struct world *, struct span))
{
    const struct bodies *bodies = &world->bodies;
    bool is_firm[MAX_NODES];
    for (int i = 0; i < bodies->node_count; i++) {
        const struct node *node = &bodies->nodes[i];
        is_firm[i] = node->is_pinned || node->is_tied || is_buried(world, node);
    }
    for (size_t nth = 0; nth < MAX_HANDS; nth++) {
        const struct hand *hand = &bodies->hands[nth];
        if (hand->is_holding) {
            is_firm[hand->node] = true;
        }
    }
    struct span span = {0};
    for (int i = 0; i < bodies->spring_count; i++) {
        const struct spring *it = &bodies->springs[i];
        if (is_firm[it->from] || span.to != &bodies->nodes[it->from]) {
            span = (struct span){.from = is_firm[it->from] ? &bodies->nodes[it->from] : NULL};
        }
        span.to = &bodies->nodes[it->to];
        span.length += it->kind == SPRING_ROPE ? it->rest * rope_stretch : MAX_COORDINATE;
        if (span.from != NULL && is_firm[it->to]) {
            visit(world, span);
        }
    }
}

static void share_calm(struct world *world, struct span span)
{
    struct piece *one = piece_tied_to(world, span.from);
    struct piece *other = piece_tied_to(world, span.to);
    if (one != NULL && other != NULL) {
        one->calm_steps = other->calm_steps = min_int(one->calm_steps, other->calm_steps);
    }
}

void tethers_find(struct world *world)
{
    struct piece_work *work = world->pieces.work;
    work->knot_count = 0;
    for (int i = 0; i < world->bodies.node_count; i++) {
        struct node *node = &world->bodies.nodes[i];
        struct piece *piece = piece_tied_to(world, node);
        if (piece != NULL) {
            work->knots[work->knot_count++] =
                (struct knot){node, piece, piece_cell_at(piece, node->tie)};
        }
    }
    if (work->knot_count > 0) {
        visit_spans(world, share_calm);
    }
}

static struct place place_of_end(const struct node *node, const struct piece *piece)
{
    return piece == NULL
               ? node_place(node)
               : placed(piece, &piece->pose, place_of(piece_cell_at(piece, node->tie)->home));
}

static void add_tether(struct world *world, struct span span)
{
    if (piece_tied_to(world, span.from) == NULL) {
        span = (struct span){span.to, span.from, span.length};
    }
    struct piece *piece = piece_tied_to(world, span.from);
    struct piece *other = piece_tied_to(world, span.to);
    if (piece == NULL || piece == other || !piece->motion.is_active) {
        return;
    }
    const struct place at = place_of_end(span.from, piece);
    const struct place way = minus(place_of_end(span.to, other), at);
    const float distance = length_of(way);
    if (distance > 1 && distance > span.length - least_slack) {
        struct contacts *all = &world->pieces.work->contacts;
        all->items = reserve(all->items, &all->capacity, all->count + 1, sizeof *all->items);
        all->items[all->count++] = (struct contact){.piece = piece,
                                                    .other = other,
                                                    .at = at,
                                                    .normal = times(way, 1 / distance),
                                                    .depth = distance - span.length,
                                                    .is_tether = true};
    }
}

static struct place arm_of(const struct knot *knot)
{
    return turned(&knot->piece->pose, minus(place_of(knot->cell->home), knot->piece->centre));
}

/* A piece feels the springs only once a step, so stiff ones would shake a light piece ever harder.
   This sums, for each piece, how far its ties would overshoot in a step. */
static void add_overshoots(const struct world *world, float *by_tag)
{
    const struct bodies *bodies = &world->bodies;
    const struct piece_work *work = world->pieces.work;
    float stiffness[MAX_NODES] = {0};
    for (int i = 0; i < bodies->spring_count; i++) {
        stiffness[bodies->springs[i].from] += from_thousandths(bodies->springs[i].stiffness);
        stiffness[bodies->springs[i].to] += from_thousandths(bodies->springs[i].stiffness);
    }
    for (int nth = 0; nth < work->knot_count; nth++) {
        const struct knot *it = &work->knots[nth];
        const struct place arm = arm_of(it);
        const float yield = 1 / it->piece->mass + dot(arm, arm) / it->piece->inertia;
        const float resistance = 2 * stiffness[it->node - bodies->nodes] * tick_seconds +
                                 from_thousandths(it->node->damping);
        by_tag[it->piece->tag] += resistance * tick_seconds * yield * DENSITY_PER_NODE_MASS;
    }
}

void tethers_pull(struct world *world)
{
    const struct piece_work *work = world->pieces.work;
    if (work->knot_count == 0) {
        return;
    }
    float overshoots[MAX_PIECES + 1] = {0};
    add_overshoots(world, overshoots);
    for (int nth = 0; nth < work->knot_count; nth++) {
        const struct knot *it = &work->knots[nth];
        struct piece_motion *motion = &it->piece->motion;
        const float scale = DENSITY_PER_NODE_MASS / bounded(overshoots[it->piece->tag], 1, 1e30F);
        const struct place force = times(it->node->pull, scale);
        if (motion->is_active) {
            motion->acceleration = plus(motion->acceleration, times(force, motion->inverse_mass));
            motion->spin_acceleration += cross(arm_of(it), force) * motion->inverse_inertia;
            motion->drag.x = bounded(motion->drag.x, tie_drag, 1e30F);
            motion->drag.y = bounded(motion->drag.y, tie_drag, 1e30F);
            motion->spin_drag = bounded(
                motion->spin_drag,
                tie_spin_drag + chip_spin_drag / (it->piece->radius * it->piece->radius), 1e30F);
        }
    }
    visit_spans(world, add_tether);
}

void tethers_follow(struct world *world)
{
    const struct piece_work *work = world->pieces.work;
    for (int nth = 0; nth < work->knot_count; nth++) {
        const struct knot *it = &work->knots[nth];
        it->node->tie = it->cell->at;
    }
}
