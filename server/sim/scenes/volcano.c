/* A volcano between a wood and the sea. Each eruption sends lava down its flanks, where it sets.
   The new stone then crumbles away, so the mountain never outgrows the world. */
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/landscape.h"
#include "sim/scenes/trees.h"

/* In thousandths. */
enum { WOOD_EDGE = 190, VENT = 480, LAVA_LEVEL = 385, SHORE = 780, SEA_LEVEL = 770, BEDROCK = 900 };

enum { CYCLE_STEPS = 40 * SECOND, ERUPTION_STEPS = 22 * SECOND };

/* The crater's lip is lower towards the sea. */
static const struct point outline[] = {
    {0, 690},   {100, 715},         {WOOD_EDGE, 750}, {290, 640},   {370, 500}, {430, 350},
    {442, 345}, {462, 420},         {498, 420},       {520, 372},   {530, 375}, {590, 520},
    {680, 680}, {SHORE, SEA_LEVEL}, {860, 850},       {WHOLE, 875},
};

static int surface_at(const struct canvas *canvas, int x)
{
    size_t i = 1;
    while (canvas_x(canvas, outline[i].x) <= x) {
        i++;
    }
    const int left = canvas_x(canvas, outline[i - 1].x);
    const int from = canvas_y(canvas, outline[i - 1].y);
    const int rise = canvas_y(canvas, outline[i].y) - from;
    return from + rise * (x - left) / (canvas_x(canvas, outline[i].x) - left) +
           ripple(canvas, 0, x, 60, 7);
}

/* Above the bedrock there is no stone, which would crumble along with the lava's. */
static void draw_ground(struct canvas *canvas)
{
    static const char *const layers[] = {"dirt", "black_wall", "dirt", "brown_wall",
                                         "dirt", "black_wall", "dirt"};
    const uint8_t water = canvas_material(canvas, "water");
    const uint8_t stone = canvas_material(canvas, "stone");
    for (int i = 0; i < (int)COUNT_OF(layers); i++) {
        const uint8_t material = canvas_material(canvas, layers[i]);
        for (int x = 0; x < canvas->width; x++) {
            const int top = surface_at(canvas, x);
            const int depth = (canvas->height - top) * i / (int)COUNT_OF(layers) -
                              (i % 2 == 0 ? canvas_length(canvas, 12) : 0);
            draw_column(canvas, material, x,
                        i == 0 ? top
                               : max_int(top + 1, top + depth + ripple(canvas, i, x, 130, 10)),
                        canvas->height);
        }
    }
    for (int x = 0; x < canvas->width; x++) {
        draw_column(canvas, stone, x,
                    canvas_y(canvas, BEDROCK + 30) + ripple(canvas, 9, x, 150, 20), canvas->height);
        if (x > canvas_x(canvas, VENT)) {
            draw_column(canvas, water, x, canvas_y(canvas, SEA_LEVEL), surface_at(canvas, x));
        }
    }
}

/* A chamber, and a winding pipe from there to a lake in the crater. Its lava is always renewed. */
static void draw_magma(struct canvas *canvas)
{
    const uint8_t lava = canvas_material(canvas, "lava");
    const int vent = canvas_x(canvas, VENT);
    const int level = canvas_y(canvas, LAVA_LEVEL);
    const struct area chamber = canvas_area(canvas, VENT - 95, 770, VENT + 95, BEDROCK);
    draw_oval(canvas, "lava", chamber);
    draw_oval(canvas, "lava", canvas_area(canvas, VENT - 50, 735, VENT + 60, 850));
    for (int y = level; y < chamber.y; y++) {
        const int half = canvas_length(canvas, 14) + ripple(canvas, 10, y, 70, 5);
        const int middle = vent + ripple(canvas, 11, y, 130, 18);
        draw_area(canvas, "lava", (struct area){middle - half, y, 2 * half + 1, 1});
    }
    for (int x = canvas_x(canvas, 442); x < canvas_x(canvas, 520); x++) {
        draw_column(canvas, lava, x, level, surface_at(canvas, x));
    }
    const struct area inside[] = {canvas_area(canvas, VENT - 95, 735, VENT + 95, BEDROCK),
                                  canvas_area(canvas, 442, LAVA_LEVEL, 520, 735)};
    for (size_t i = 0; i < COUNT_OF(inside); i++) {
        canvas_turn(canvas, inside[i], "lava", "lava", SECOND, ALWAYS);
        canvas_turn(canvas, inside[i], "stone", "lava", SECOND / 4, ALWAYS);
        canvas_turn(canvas, inside[i], "gravel", "lava", SECOND / 4, ALWAYS);
    }
}

static void plant_wood(struct canvas *canvas)
{
    const uint8_t leaf = canvas_material(canvas, "leaf");
    const int end = canvas_x(canvas, WOOD_EDGE);
    const int tallest = canvas_length(canvas, 170);
    for (int x = 0; x < end; x++) {
        const int y = surface_at(canvas, x);
        draw_column(canvas, leaf, x, y - canvas_length(canvas, canvas_roll(canvas, 6, 12)), y);
    }
    for (int x = tallest / 4; x < end - tallest / 8; x += tallest * 2 / 5 + 1) {
        const int height = tallest * canvas_roll(canvas, 55, 100) / 100;
        (canvas_roll(canvas, 0, 2) > 0 ? draw_pine : draw_oak)(canvas, x, surface_at(canvas, x),
                                                               height);
    }
    add_regrowth(canvas, canvas_area(canvas, 0, 490, WOOD_EDGE + 30, 770));
}

static void add_eruptions(struct canvas *canvas)
{
    const struct duty erupting = {CYCLE_STEPS, 0, ERUPTION_STEPS};
    const struct duty crumbling = {CYCLE_STEPS, CYCLE_STEPS - 9 * SECOND, 9 * SECOND};
    const struct area crater = canvas_area(canvas, VENT - 28, 345, VENT + 28, LAVA_LEVEL);
    canvas_turn(canvas, crater, "empty", "lava", 130, erupting);
    canvas_turn(canvas, canvas_area(canvas, 410, 250, 550, LAVA_LEVEL), "stone", "lava", SECOND / 4,
                erupting);
    canvas_turn(canvas, crater, "empty", "smoke", 90, ALWAYS);
    /* Every third eruption spills towards the wood as well. */
    canvas_turn(canvas, canvas_area(canvas, 408, 345, 430, 390), "empty", "lava", 70,
                (struct duty){3 * CYCLE_STEPS, CYCLE_STEPS + 6 * SECOND, 8 * SECOND});
    /* The fountain widens and thins as it rises. */
    for (int i = 0; i < 3; i++) {
        const int reach = 14 + 22 * i;
        const struct area burst =
            canvas_area(canvas, VENT - reach, 290 - 50 * i, VENT + reach, 345 - 30 * i);
        canvas_turn(canvas, burst, "empty", "flame", 25 + 150 * i * i, erupting);
        canvas_turn(canvas, burst, "empty", "lava", 500 + 900 * i, erupting);
        canvas_turn(canvas, burst, "empty", "smoke", 80, erupting);
    }

    /* A stream a few cells deep would set within a few dozen cells. A real one is fed from within,
       and so this one is kept hot while the eruption lasts. */
    const struct area flanks = canvas_area(canvas, WOOD_EDGE - 20, 150, SHORE + 20, SEA_LEVEL - 10);
    canvas_turn(canvas, flanks, "lava", "lava", SECOND / 2, erupting);
    const struct area all = canvas_area(canvas, 0, 150, WHOLE, BEDROCK - 10);
    canvas_turn(canvas, all, "stone", "gravel", 3 * SECOND / 2, crumbling);
    canvas_weather(canvas, all, "gravel", 4 * SECOND);
    canvas_weather(canvas, all, "ash", 10 * SECOND);
}

/* The sea keeps its level, however much boils away or rains back. */
static void add_tide(struct canvas *canvas)
{
    struct area surface = canvas_area(canvas, 930, SEA_LEVEL, WHOLE, SEA_LEVEL);
    surface.y++;
    canvas_turn(canvas, surface, "empty", "water", 4, ALWAYS);
    canvas_weather(canvas, canvas_area(canvas, 0, 500, WHOLE, SEA_LEVEL), "water", SECOND);
    /* Quenched lava shatters. As a crust it would roof the sea over. */
    canvas_turn(canvas, canvas_area(canvas, SHORE - 50, 650, WHOLE, BEDROCK - 10), "stone",
                "gravel", SECOND / 2, ALWAYS);
}

void build_volcano(struct canvas *canvas)
{
    canvas->world->settings[SETTING_WIND] = 20;
    draw_ground(canvas);
    draw_magma(canvas);
    plant_wood(canvas);
    add_eruptions(canvas);
    add_tide(canvas);
    draw_night_sky(canvas, 180);
}
