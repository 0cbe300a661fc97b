/* The thrown cells' section of a snapshot. docs/formats.md has the layout. */
#include <stdlib.h>
#include <string.h>

#include "sim/state.h"

enum number { OVER, ACROSS, DOWN, OFFSET_X, OFFSET_Y, SPEED_X, SPEED_Y, NUMBER_COUNT };

/* Each byte of a number lies with the same byte of the other flights'. That compresses better than
   flight after flight, and is quicker to write for a checksum. */
static const uint8_t number_sizes[NUMBER_COUNT] = {1, 2, 2, 2, 2, 3, 3};
enum { FLIGHT_SIZE = 15 };

static void put_numbers(uint8_t *place, size_t count, const int numbers[NUMBER_COUNT])
{
    size_t plane = 0;
#pragma GCC unroll 7
    for (int n = 0; n < NUMBER_COUNT; n++) {
        const uint32_t doubled = (uint32_t)numbers[n] << 1;
        const uint32_t folded = numbers[n] < 0 ? ~doubled : doubled;
#pragma GCC unroll 3
        for (int byte = 0; byte < number_sizes[n]; byte++) {
            place[plane++ * count] = (uint8_t)(folded >> 8 * byte);
        }
    }
}

static void get_numbers(const uint8_t *place, size_t count, int numbers[NUMBER_COUNT])
{
    size_t plane = 0;
    for (int n = 0; n < NUMBER_COUNT; n++) {
        int folded = 0;
        for (int byte = 0; byte < number_sizes[n]; byte++) {
            folded |= place[plane++ * count] << 8 * byte;
        }
        numbers[n] = folded % 2 != 0 ? -(folded / 2) - 1 : folded / 2;
    }
}

static void write_thrown(struct buffer *out, const struct world *world)
{
    const size_t count = (size_t)world->thrown.count;
    uint8_t *planes = buffer_extend(out, count * FLIGHT_SIZE);
    int x = 0;
    int y = 0;
    for (size_t i = 0; i < count; i++) {
        const struct flight *it = &world->thrown.flights[i];
        const int numbers[NUMBER_COUNT] = {it->state == FLIGHT_OVER,
                                           it->cell[0] - x,
                                           it->cell[1] - y,
                                           it->offset[0],
                                           it->offset[1],
                                           it->speed[0],
                                           it->speed[1]};
        put_numbers(&planes[i], count, numbers);
        x = it->cell[0];
        y = it->cell[1];
    }
}

static bool is_pair_within(const int *pair, int limit)
{
    return abs(pair[0]) <= limit && abs(pair[1]) <= limit;
}

static bool is_valid(const struct world *world, int x, int y, const int numbers[NUMBER_COUNT])
{
    return (numbers[OVER] == 0 || numbers[OVER] == 1) && grid_contains(&world->grid, x, y) &&
           flight_at(&world->thrown, x, y) == NULL &&
           is_pair_within(&numbers[OFFSET_X], HALF_A_CELL) &&
           is_pair_within(&numbers[SPEED_X], MAX_FLIGHT_SPEED * SPEED_UNITS);
}

/* A flight that is over keeps its place in the list until the next step, and so counts against the
   limit. */
static void read_thrown(struct reader *in, struct world *world)
{
    const size_t count = in->rest.size / FLIGHT_SIZE;
    const uint8_t *planes = get_bytes(in, count * FLIGHT_SIZE).data;
    int x = 0;
    int y = 0;
    for (size_t i = 0; i < count; i++) {
        int numbers[NUMBER_COUNT];
        get_numbers(&planes[i], count, numbers);
        x += numbers[ACROSS];
        y += numbers[DOWN];
        if (world->thrown.count == MAX_THROWN || !is_valid(world, x, y, numbers)) {
            in->failed = true;
            return;
        }
        struct flight *it = thrown_take_up(world, x, y);
        memcpy(it->offset, &numbers[OFFSET_X], sizeof it->offset);
        memcpy(it->speed, &numbers[SPEED_X], sizeof it->speed);
        if (numbers[OVER] != 0) {
            thrown_forget(&world->thrown, x, y);
        }
    }
}

const struct state_section thrown_section = {7, "thrown cells", write_thrown, read_thrown};
