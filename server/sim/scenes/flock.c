/* A murmuration over low hills, with trees to steer round and a beacon to shy away from. */
#include "base/numbers.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/trees.h"
#include "sim/sine.h"

enum { CELLS_A_BIRD = 560, MOST_BIRDS = 20000, BEACON = 700 };

static int ground_at(const struct canvas *canvas, uint32_t phase, int x)
{
    const uint32_t angle = phase + (uint32_t)(x * FULL_TURN / canvas->width);
    return canvas->height - canvas_length(canvas, 70) + sine(angle, canvas_length(canvas, 25)) +
           sine(3 * angle, canvas_length(canvas, 10));
}

static void draw_beacon(struct canvas *canvas, int x, int ground)
{
    const int half = canvas_length(canvas, 12);
    const int height = canvas_length(canvas, 170);
    const int top = ground - height;
    draw_area(canvas, "stone", (struct area){x - half, top, 2 * half, height + half});
    draw_area(canvas, canvas_heatproof(canvas), (struct area){x - 2 * half, top, 4 * half, half});
    draw_area(canvas, "torch", (struct area){x - half, top - half / 2 - 1, 2 * half, half / 2 + 1});
}

void build_flock(struct canvas *canvas)
{
    const uint32_t phase = (uint32_t)canvas_roll(canvas, 0, FULL_TURN - 1);
    const int turf = canvas_length(canvas, 8);
    for (int x = 0; x < canvas->width; x++) {
        const int y = ground_at(canvas, phase, x);
        draw_area(canvas, "dirt", (struct area){x, y, 1, canvas->height - y});
        draw_area(canvas, "leaf", (struct area){x, y - turf, 1, turf});
    }
    for (int place = 70; place < 400; place += canvas_roll(canvas, 60, 130)) {
        const int x = canvas_x(canvas, place);
        const int height = canvas_length(canvas, canvas_roll(canvas, 110, 190));
        (place % 3 == 0 ? draw_pine : draw_oak)(canvas, x, ground_at(canvas, phase, x), height);
    }
    const int beacon = canvas_x(canvas, BEACON);
    draw_beacon(canvas, beacon, ground_at(canvas, phase, beacon));

    /* Loosely bound, a flock is drawn out by the eddies, and parts and joins again. */
    canvas->world->settings[SETTING_SEPARATION] = 90;
    canvas->world->settings[SETTING_ALIGNMENT] = 22;
    canvas->world->settings[SETTING_CARRY] = 30; /* more would press them against the edge */
    canvas->world->settings[SETTING_WIND] = 35;
    canvas_birds(canvas, 500, 380, 260,
                 min_int(canvas->width * canvas->height / CELLS_A_BIRD, MOST_BIRDS));
}
