/* The waves' section of a snapshot. docs/formats.md has the layout. */
#include "sim/waves/network.h"

/* No world has more columns and channels. */
enum { MAX_CURRENTS = 1 << 21 };

static void write_waves(struct buffer *out, const struct world *world)
{
    const struct waves *waves = &world->waves;
    if (!waves->is_too_fine && waves->currents.count == 0) {
        return;
    }
    put_u8(out, waves->is_too_fine);
    struct current last = {0};
    for (size_t i = 0; i < waves->currents.count; i++) {
        const struct current it = waves->currents.items[i];
        put_u8(out, it.kind);
        put_u8(out, it.liquid);
        put_signed(out, it.x - last.x);
        put_signed(out, it.y - last.y);
        put_signed(out, it.speed);
        put_signed(out, it.volume);
        last = it;
    }
}

static int16_t get_within(struct reader *in, int limit)
{
    const int value = get_signed(in);
    in->failed |= value < -limit || value > limit;
    return (int16_t)value;
}

static void read_waves(struct reader *in, struct world *world)
{
    struct currents *currents = &world->waves.currents;
    world->waves.is_too_fine = get_at_most(in, 1) != 0;
    struct current it = {0};
    while (in->rest.size > 0 && !in->failed && currents->count < MAX_CURRENTS) {
        it.kind = (uint8_t)get_at_most(in, CURRENT_KIND_COUNT - 1);
        it.liquid = get_u8(in);
        it.x = (int16_t)(it.x + get_within(in, MAX_SIDE));
        it.y = (int16_t)(it.y + get_within(in, MAX_SIDE));
        it.speed = get_within(in, MAX_WAVE_SPEED * CURRENT_SPEED_UNITS);
        it.volume = get_within(in, MAX_CURRENT_VOLUME * CURRENT_VOLUME_UNITS);
        in->failed |= !grid_contains(&world->grid, it.x, it.y);
        currents_add(currents, it);
    }
    in->failed |= world->waves.is_too_fine == (currents->count > 0);
}

const struct state_section waves_section = {8, "waves", write_waves, read_waves};
