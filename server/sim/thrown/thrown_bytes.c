/* The thrown cells' section of a snapshot. docs/formats.md has the layout. */
#include "sim/state.h"

static void write_thrown(struct buffer *out, const struct world *world)
{
    for (int i = 0; i < world->thrown.count; i++) {
        const struct flight *it = &world->thrown.flights[i];
        const int numbers[] = {it->cell[0],   it->cell[1],  it->offset[0],
                               it->offset[1], it->speed[0], it->speed[1]};
        put_u8(out, it->state == FLIGHT_OVER);
        for (size_t n = 0; n < COUNT_OF(numbers); n++) {
            put_signed(out, numbers[n]);
        }
    }
}

static int get_within(struct reader *in, int limit)
{
    const int value = get_signed(in);
    in->failed |= value < -limit || value > limit;
    return value;
}

/* A flight that is over keeps its place in the list until the next step, and so counts against the
   limit. */
static void read_thrown(struct reader *in, struct world *world)
{
    struct thrown *thrown = &world->thrown;
    while (in->rest.size > 0 && !in->failed) {
        const bool is_over = get_at_most(in, 1) != 0;
        const int x = get_signed(in);
        const int y = get_signed(in);
        if (!grid_contains(&world->grid, x, y) || flight_at(thrown, x, y) != NULL ||
            thrown->count == MAX_THROWN) {
            in->failed = true;
            return;
        }
        struct flight *it = thrown_take_up(world, x, y);
        it->offset[0] = get_within(in, HALF_A_CELL);
        it->offset[1] = get_within(in, HALF_A_CELL);
        it->speed[0] = get_within(in, MAX_FLIGHT_SPEED * SPEED_UNITS);
        it->speed[1] = get_within(in, MAX_FLIGHT_SPEED * SPEED_UNITS);
        if (is_over) {
            thrown_forget(thrown, x, y);
        }
    }
}

const struct state_section thrown_section = {7, "thrown cells", write_thrown, read_thrown};
