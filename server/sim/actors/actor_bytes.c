/* The actors' section of a snapshot. docs/formats.md has the layout. */
#include <string.h>

#include "base/memory.h"
#include "sim/state.h"

static void put_actor(struct buffer *out, const struct actor *it)
{
    const int pattern_size = it->pattern != NULL ? area_size(it->area) : 0;
    const int numbers[] = {
        (int)it->kind,   it->area.x,     it->area.y,      it->area.width,  it->area.height,
        it->duty.period, it->duty.start, it->duty.length, it->material,    it->target,
        it->chance,      it->size,       it->wait,        it->still_steps,
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_varint(out, (uint64_t)numbers[i]);
    }
    put_u64(out, it->fingerprint);
    put_varint(out, (uint64_t)pattern_size);
    if (pattern_size > 0) {
        put_bytes(out, it->pattern, (size_t)pattern_size);
    }
}

static void write_actors(struct buffer *out, const struct world *world)
{
    for (int i = 0; i < world->actors.count; i++) {
        put_actor(out, &world->actors.all[i]);
    }
}

static void get_actor(struct reader *in, struct actor *it)
{
    it->kind = (enum actor_kind)get_at_most(in, ACTOR_KIND_COUNT - 1);
    it->area.x = get_at_most(in, MAX_SIDE);
    it->area.y = get_at_most(in, MAX_SIDE);
    it->area.width = get_at_most(in, MAX_SIDE);
    it->area.height = get_at_most(in, MAX_SIDE);
    it->duty.period = get_at_most(in, INT32_MAX);
    it->duty.start = get_at_most(in, INT32_MAX);
    it->duty.length = get_at_most(in, INT32_MAX);
    it->material = (uint8_t)get_at_most(in, UINT8_MAX);
    it->target = get_at_most(in, INT32_MAX);
    it->chance = get_at_most(in, INT32_MAX);
    it->size = get_at_most(in, INT32_MAX);
    it->wait = get_at_most(in, INT32_MAX);
    it->still_steps = get_at_most(in, INT32_MAX);
    it->fingerprint = get_u64(in);
    const struct bytes pattern = get_bytes(in, get_varint(in));
    in->failed |= pattern.size != 0 && pattern.size != (size_t)area_size(it->area);
    if (pattern.size > 0 && !in->failed) {
        it->pattern = memcpy(allocate(pattern.size, 1), pattern.data, pattern.size);
    }
}

static void read_actors(struct reader *in, struct world *world)
{
    struct actors *actors = &world->actors;
    while (in->rest.size > 0 && !in->failed && actors->count < MAX_ACTORS) {
        struct actor *actor = &actors->all[actors->count++];
        get_actor(in, actor);
        in->failed |= !actor_is_valid(actor, world);
    }
}

const struct state_section actors_section = {2, "actors", write_actors, read_actors};
