#include "classic_scan.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "measure.h"

enum { WIDTH = SCENE_WIDTH, HEIGHT = SCENE_HEIGHT, STRIDE = WIDTH + 2 };

/* Ordered by density: a cell sinks into a fluid with a lower number. */
enum { WATER = EMPTY + 1, SAND, WALL };

static uint32_t mulberry32(uint32_t *state)
{
    uint32_t t = *state += 0x6D2B79F5U;
    t = (t ^ (t >> 15)) * (t | 1U);
    t ^= t + (t ^ (t >> 7)) * (t | 61U);
    return t ^ (t >> 14);
}

static bool try_move(uint8_t *cell, int offset)
{
    const uint8_t mover = *cell;
    const uint8_t target = cell[offset];
    if (target >= mover || target >= SAND) {
        return false;
    }
    *cell = target;
    cell[offset] = mover;
    return true;
}

static void step(uint8_t *cells, int tick, uint32_t *random)
{
    for (int y = HEIGHT - 1; y >= 0; y--) {
        for (int i = 0; i < WIDTH; i++) {
            uint8_t *cell = &cells[y * STRIDE + ((tick & 1) ? WIDTH - i : i + 1)];
            if (*cell == EMPTY || try_move(cell, STRIDE)) {
                continue;
            }
            const int side = (mulberry32(random) & 1U) ? 1 : -1;
            if (try_move(cell, STRIDE + side) || try_move(cell, STRIDE - side)) {
                continue;
            }
            if (*cell == WATER && !try_move(cell, side)) {
                try_move(cell, -side);
            }
        }
    }
}

/* A closed box whose top half is 25% sand, 25% water and 50% empty, at random. */
static void build_avalanche(uint8_t *cells, uint32_t *random)
{
    static const uint8_t mix[4] = {SAND, WATER, EMPTY, EMPTY};
    memset(cells, WALL, (size_t)STRIDE * (HEIGHT + 1));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 1; x <= WIDTH; x++) {
            cells[y * STRIDE + x] = y < HEIGHT / 2 ? mix[mulberry32(random) & 3U] : EMPTY;
        }
    }
}

double classic_scan_seconds(void)
{
    static uint8_t cells[STRIDE * (HEIGHT + 1)];
    uint32_t random = 1;
    build_avalanche(cells, &random);

    const double start = cpu_seconds();
    for (int tick = 0; tick < SCENE_TICKS; tick++) {
        step(cells, tick, &random);
    }
    const double seconds = cpu_seconds() - start;

    /* Reading the result keeps the compiler from dropping the work. */
    assert(cells[(HEIGHT - 1) * STRIDE + 1] != EMPTY);
    return seconds;
}
