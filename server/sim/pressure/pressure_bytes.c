/* The pockets' section of a snapshot. docs/formats.md has the layout. */
#include "sim/cells/cell_bytes.h"
#include "sim/pressure/pocket.h"

static void put_numbers(struct buffer *out, const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_varint(out, (uint64_t)numbers[i]);
    }
}

static void write_pocket(struct buffer *out, const struct pocket *it)
{
    const int head[] = {it->anchor.x, it->anchor.y,         it->pressure,
                        it->wait,     (int)it->shaft_count, (int)it->draught_count};
    put_numbers(out, head, COUNT_OF(head));
    for (size_t i = 0; i < it->shaft_count; i++) {
        const struct shaft shaft = it->shafts[i];
        const int numbers[] = {shaft.x, shaft.top, shaft.surface, shaft.floor};
        put_numbers(out, numbers, COUNT_OF(numbers));
    }
    for (size_t i = 0; i < it->draught_count; i++) {
        const struct draught draught = it->draughts[i];
        const int numbers[] = {draught.at.x, draught.at.y, draught.way.x + DRAUGHT_REACH,
                               draught.way.y + DRAUGHT_REACH, draught.is_inlet};
        put_numbers(out, numbers, COUNT_OF(numbers));
    }
}

static void write_pressure(struct buffer *out, const struct world *world)
{
    const struct pressure *all = &world->pressure;
    if (all->count > 0 || all->wait > 0) {
        put_varint(out, (uint64_t)all->wait);
    }
    for (int i = 0; i < all->count; i++) {
        write_pocket(out, &all->pockets[i]);
    }
}

static int16_t get_between(struct reader *in, int least, int most)
{
    const int value = get_at_most(in, most);
    in->failed |= value < least;
    return (int16_t)value;
}

static void read_pocket(struct reader *in, const struct grid *grid, struct pocket *it)
{
    it->anchor = get_cell(in, grid);
    it->pressure = get_between(in, 1, MAX_PRESSURE);
    it->wait = get_between(in, 1, MAX_SURVEY_WAIT);
    const int shafts = get_at_most(in, MAX_POCKET_CELLS);
    const int draughts = get_at_most(in, MAX_NECK_CELLS);
    in->failed |= shafts == 0;
    for (int i = 0; i < shafts && !in->failed; i++) {
        const struct point top = get_cell(in, grid);
        const int16_t surface = get_between(in, top.y + 1, grid->height);
        add_shaft(it,
                  (struct shaft){top.x, top.y, surface, get_between(in, surface, grid->height)});
    }
    for (int i = 0; i < draughts && !in->failed; i++) {
        struct draught draught = {.at = get_cell(in, grid)};
        draught.way.x = (int16_t)(get_at_most(in, 2 * DRAUGHT_REACH) - DRAUGHT_REACH);
        draught.way.y = (int16_t)(get_at_most(in, 2 * DRAUGHT_REACH) - DRAUGHT_REACH);
        draught.is_inlet = get_at_most(in, 1) != 0;
        add_draught(it, draught);
    }
}

static void read_pressure(struct reader *in, struct world *world)
{
    struct pressure *all = &world->pressure;
    all->wait = get_at_most(in, MAX_SURVEY_WAIT);
    while (in->rest.size > 0 && !in->failed && all->count < MAX_POCKETS) {
        read_pocket(in, &world->grid, &all->pockets[all->count++]);
    }
    in->failed |= in->rest.size > 0 || (all->count == 0 && all->wait == 0);
}

const struct state_section pressure_section = {9, "gas pressure", write_pressure, read_pressure};
