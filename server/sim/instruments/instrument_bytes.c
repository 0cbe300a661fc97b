/* The instruments' section of a snapshot. docs/formats.md has the layout. */
#include "base/memory.h"
#include "base/plain_text.h"
#include "sim/state.h"

static void write_instrument(struct buffer *out, const struct instrument *it, int count)
{
    put_varint(out, it->kind);
    put_varint(out, (uint64_t)it->area.x);
    put_varint(out, (uint64_t)it->area.y);
    if (it->kind == INSTRUMENT_COUNTER) {
        put_varint(out, (uint64_t)it->area.width - 1);
        put_varint(out, (uint64_t)it->area.height - 1);
        put_u8(out, it->material);
    }
    put_string(out, it->name);
    for (int i = 0; i < count; i++) {
        put_signed(out, it->readings[i]);
    }
}

static void write_instruments(struct buffer *out, const struct world *world)
{
    const struct instruments *instruments = &world->instruments;
    uint8_t used = 0;
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        used |= (instruments->slots[slot].kind != INSTRUMENT_NONE) << slot;
    }
    if (used == 0 && instruments->question[0] == '\0') {
        return;
    }
    put_string(out, instruments->question);
    put_u8(out, used);
    put_varint(out, (uint64_t)instruments->steps);
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        if ((used >> slot & 1) != 0) {
            write_instrument(out, &instruments->slots[slot], reading_count(instruments));
        }
    }
}

static void read_instrument(struct reader *in, const struct world *world, struct instrument *it)
{
    it->kind = (enum instrument_kind)get_at_most(in, INSTRUMENT_COUNTER);
    it->area = (struct area){.width = 1, .height = 1};
    it->area.x = get_at_most(in, world->grid.width - 1);
    it->area.y = get_at_most(in, world->grid.height - 1);
    if (it->kind == INSTRUMENT_COUNTER) {
        it->area.width += get_at_most(in, world->grid.width - 1 - it->area.x);
        it->area.height += get_at_most(in, world->grid.height - 1 - it->area.y);
        it->material = get_u8(in);
    }
    get_string(in, it->name, sizeof it->name);
    in->failed |= it->kind == INSTRUMENT_NONE || area_size(it->area) > MAX_COUNTED_CELLS ||
                  !rules_has(&world->rules, it->material) || !text_is_plain(it->name);
    it->readings = allocate(MAX_READINGS, sizeof *it->readings);
    const int count = reading_count(&world->instruments);
    for (int i = 0; i < count; i++) {
        it->readings[i] = get_signed(in);
    }
}

static void read_instruments(struct reader *in, struct world *world)
{
    struct instruments *instruments = &world->instruments;
    get_string(in, instruments->question, sizeof instruments->question);
    in->failed |= !text_is_plain(instruments->question);
    const uint8_t used = get_u8(in);
    instruments->steps = get_at_most(in, used != 0 ? INT32_MAX : 0);
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        if ((used >> slot & 1) != 0) {
            read_instrument(in, world, &instruments->slots[slot]);
        }
    }
}

const struct state_section instruments_section = {13, "instruments", write_instruments,
                                                  read_instruments};
