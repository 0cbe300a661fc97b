/* A demolition site: a tower block, a water tower, and a chimney that falls on a row of slabs. */
#include "base/numbers.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/landscape.h"

enum { GROUND = 930, STOREYS = 7, BAYS = 3, SLABS = 6 };

/* A round is longer where things have further to fall. */
static struct duty once_a_round(const struct canvas *canvas, int percent, int steps)
{
    const int period = 14 * SECOND + canvas->scale / 2;
    return (struct duty){period, period * percent / 100, steps};
}

/* The charges in an area go off at random: each of their cells after `steps` on average. */
static void set_off(struct canvas *canvas, struct area area, int percent, int steps)
{
    canvas_turn(canvas, area, "dynamite", "blast", steps,
                once_a_round(canvas, percent, 2 * SECOND));
}

/* Each column has a charge on every storey, and each floor has one somewhere. */
static void draw_tower_block(struct canvas *canvas)
{
    const int beam = max_int(canvas_length(canvas, 14), 2);
    const int bay = max_int(canvas_length(canvas, 75), beam + 1);
    const int storey = max_int(canvas_length(canvas, 90), beam + 2);
    const int ground = canvas_y(canvas, GROUND);
    const struct area all = {canvas_x(canvas, 55), ground - STOREYS * storey, BAYS * bay + beam,
                             STOREYS * storey};
    draw_area(canvas, "stone", all);
    for (int level = 0; level < STOREYS; level++) {
        const int y = ground - (level + 1) * storey + beam;
        for (int n = 0; n <= BAYS; n++) {
            const struct area room = {all.x + n * bay + beam, y, bay - beam, storey - beam};
            if (n < BAYS) {
                draw_area(canvas, "empty", room);
                draw_area(canvas, level > 0 ? "glass" : "empty",
                          (struct area){room.x, y + room.height * 4 / 5, room.width,
                                        room.height - room.height * 4 / 5});
            }
            const int down = canvas_roll(canvas, 0, room.height / 3);
            draw_area(canvas, "dynamite", (struct area){room.x - beam, y + down, beam, beam});
        }
        const int along = canvas_roll(canvas, all.width / 5, all.width * 4 / 5);
        draw_area(canvas, "dynamite", (struct area){all.x + along, y - beam, beam, beam});
    }
    set_off(canvas, all, 8, 12 * beam * beam);
}

static void draw_water_tower(struct canvas *canvas)
{
    const int leg = max_int(canvas_length(canvas, 14), 2);
    const int width = canvas_length(canvas, 150);
    const int height = canvas_length(canvas, 300);
    const struct area legs = {canvas_x(canvas, 320), canvas_y(canvas, GROUND) - height, width,
                              height};
    for (int half = 0; half < 2; half++) {
        const struct area brace = {legs.x + leg / 2, legs.y + half * height * 2 / 5, width - leg,
                                   height * 2 / 5};
        draw_stroke(canvas, "wood", leg / 4, brace);
        draw_stroke(canvas, "wood", leg / 4,
                    (struct area){brace.x + brace.width, brace.y, -brace.width, brace.height});
    }
    draw_area(canvas, "wood", (struct area){legs.x, legs.y, leg, height});
    draw_area(canvas, "wood", (struct area){legs.x + width - leg, legs.y, leg, height});
    draw_basin(canvas, "copper",
               (struct area){legs.x - leg, legs.y - width * 4 / 5, width + 2 * leg, width * 4 / 5},
               "water", 850);
    const struct area charge = {legs.x, legs.y + height - 3 * leg, leg, 2 * leg};
    draw_area(canvas, "dynamite", charge);
    canvas_release(canvas, legs, "wood", MAX_PIECES, once_a_round(canvas, 28, 1));
    set_off(canvas, charge, 28, 8);
}

/* It stands on two feet, and loses the one on the side that it is to fall to. */
static void draw_chimney(struct canvas *canvas)
{
    const int half = max_int(canvas_length(canvas, 30), 3);
    const int height = canvas_length(canvas, 560);
    const int x = canvas_x(canvas, 460);
    const int ground = canvas_y(canvas, GROUND);
    for (int row = 0; row < height; row++) {
        const int reach = half * 3 / 5 + half * 2 * row / (5 * height) + (row < half / 2 ? 2 : 1);
        draw_area(canvas, "brick", (struct area){x - reach, ground - height + row, 2 * reach, 1});
    }
    const struct area notch = {x - half / 2, ground - 2 * half, half * 3 / 2 + 1, 2 * half};
    const struct area charge = {x + half / 2, notch.y, half / 2, notch.height};
    draw_area(canvas, "empty", notch);
    draw_area(canvas, "dynamite", charge);
    canvas_turn(canvas, (struct area){x - half / 2, ground - height - 1, half, 1}, "empty", "smoke",
                4, once_a_round(canvas, 0, 5 * SECOND));
    canvas_release(canvas, (struct area){x, ground - height, 1, 1}, "brick", MAX_PIECES,
                   once_a_round(canvas, 48, 1));
    set_off(canvas, charge, 48, 8);
}

static void draw_slabs(struct canvas *canvas)
{
    const int height = canvas_length(canvas, 150);
    const int thickness = max_int(height / 8, 2);
    const int top = canvas_y(canvas, GROUND) - height;
    const int first = canvas_x(canvas, 460) + canvas_length(canvas, 470);
    const int gap = max_int(height / 2, thickness + 2);
    for (int i = 0; i < SLABS; i++) {
        draw_area(canvas, i == SLABS - 1 ? "glass" : "stone",
                  (struct area){first + i * gap, top, thickness, height});
    }
    const struct area tops = {first, top, SLABS * gap, 1};
    canvas_release(canvas, tops, "stone", MAX_PIECES, once_a_round(canvas, 47, SLABS));
    canvas_release(canvas, tops, "glass", MAX_PIECES, once_a_round(canvas, 47, 1));
}

void build_demolition(struct canvas *canvas)
{
    draw_night_sky(canvas, 800);
    draw_tower_block(canvas);
    draw_water_tower(canvas);
    draw_chimney(canvas);
    draw_slabs(canvas);
    draw_box(canvas, "wall", 0, GROUND, WHOLE, WHOLE);
    canvas_add_with_pattern(canvas, (struct actor){.kind = ACTOR_REBUILD,
                                                   .area = canvas_area(canvas, 0, 0, WHOLE, GROUND),
                                                   .duty = once_a_round(canvas, 99, 1),
                                                   .target = ANYTHING_LOOSE});
    /* Or what the charges make of the water would hang over the next round. */
    canvas_weather(canvas, canvas_area(canvas, 0, 0, WHOLE, GROUND), "steam", SECOND);
}
