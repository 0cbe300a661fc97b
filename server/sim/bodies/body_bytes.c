/* The bodies' section of a snapshot. docs/formats.md has the layout. */
#include "sim/bodies/springs.h"
#include "sim/state.h"

enum { NODE_PINNED = 1, NODE_BALL = 2, NODE_TIED = 4, NODE_PASSES_PIECES = 8 };

union float_bits {
    float value;
    uint32_t bits;
};

static void put_real(struct buffer *out, float value)
{
    put_u32(out, (union float_bits){.value = value}.bits);
}

static float get_real(struct reader *in)
{
    return (union float_bits){.bits = get_u32(in)}.value;
}

static void put_node(struct buffer *out, const struct node *it)
{
    put_real(out, it->x);
    put_real(out, it->y);
    put_real(out, it->vx);
    put_real(out, it->vy);
    put_varint(out, (uint64_t)it->mass);
    put_varint(out, (uint64_t)it->damping);
    put_varint(out, (it->is_pinned ? NODE_PINNED : 0) | (it->is_ball ? NODE_BALL : 0) |
                        (it->is_tied ? NODE_TIED : 0) |
                        (it->passes_pieces ? NODE_PASSES_PIECES : 0));
    if (it->is_tied) {
        put_varint(out, (uint64_t)it->tie.x);
        put_varint(out, (uint64_t)it->tie.y);
    }
}

static struct node get_node(struct reader *in, bool may_be_tied)
{
    struct node it = {0};
    it.x = get_real(in);
    it.y = get_real(in);
    it.vx = get_real(in);
    it.vy = get_real(in);
    it.mass = get_at_most(in, MAX_MASS);
    it.damping = get_at_most(in, MAX_DAMPING);
    const int flags = get_at_most(in, NODE_PINNED | NODE_BALL |
                                          (may_be_tied ? NODE_TIED | NODE_PASSES_PIECES : 0));
    it.is_pinned = (flags & NODE_PINNED) != 0;
    it.is_ball = (flags & NODE_BALL) != 0;
    it.is_tied = (flags & NODE_TIED) != 0;
    it.passes_pieces = (flags & NODE_PASSES_PIECES) != 0;
    if (it.is_tied) {
        it.tie.x = (int16_t)get_at_most(in, MAX_SIDE);
        it.tie.y = (int16_t)get_at_most(in, MAX_SIDE);
    }
    return it;
}

static void put_spring(struct buffer *out, const struct spring *it)
{
    put_varint(out, (uint64_t)it->from);
    put_varint(out, (uint64_t)it->to);
    put_varint(out, it->kind);
    put_varint(out, (uint64_t)it->stiffness);
    put_real(out, it->rest);
}

static struct spring get_spring(struct reader *in)
{
    struct spring it;
    it.from = get_at_most(in, MAX_NODES - 1);
    it.to = get_at_most(in, MAX_NODES - 1);
    it.kind = (enum spring_kind)get_at_most(in, SPRING_KIND_COUNT - 1);
    it.stiffness = get_at_most(in, MAX_STIFFNESS);
    it.rest = get_real(in);
    return it;
}

static void put_hands(struct buffer *out, const struct hand *hands)
{
    for (int i = 0; i < MAX_HANDS; i++) {
        if (hands[i].is_holding) {
            put_varint(out, (uint64_t)i);
            put_varint(out, (uint64_t)hands[i].node);
            put_varint(out, (uint64_t)hands[i].target.x);
            put_varint(out, (uint64_t)hands[i].target.y);
        }
    }
}

static void get_hands(struct reader *in, struct hand *hands)
{
    for (int last = -1; in->rest.size > 0 && !in->failed;) {
        const int i = get_at_most(in, MAX_HANDS - 1);
        hands[i].is_holding = true;
        hands[i].node = get_at_most(in, MAX_NODES - 1);
        hands[i].target.x = (int16_t)get_at_most(in, MAX_SIDE);
        hands[i].target.y = (int16_t)get_at_most(in, MAX_SIDE);
        in->failed |= i <= last;
        last = i;
    }
}

static void write_bodies(struct buffer *out, const struct world *world)
{
    const struct bodies *bodies = &world->bodies;
    if (bodies->node_count == 0) {
        return;
    }
    put_varint(out, (uint64_t)bodies->node_count);
    for (int i = 0; i < bodies->node_count; i++) {
        put_node(out, &bodies->nodes[i]);
    }
    put_varint(out, (uint64_t)bodies->spring_count);
    for (int i = 0; i < bodies->spring_count; i++) {
        put_spring(out, &bodies->springs[i]);
    }
    put_hands(out, bodies->hands);
}

static void read_bodies(struct reader *in, struct world *world)
{
    struct bodies *bodies = &world->bodies;
    for (int left = get_at_most(in, MAX_NODES); left > 0; left--) {
        bodies_add_node(bodies, get_node(in, world->rules.version >= pieces_system.since_version));
    }
    for (int left = get_at_most(in, MAX_SPRINGS); left > 0; left--) {
        bodies_add_spring(bodies, get_spring(in));
    }
    get_hands(in, bodies->hands);
    in->failed = in->failed || !bodies_are_valid(world);
}

const struct state_section bodies_section = {3, "bodies", write_bodies, read_bodies};
