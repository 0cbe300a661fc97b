/* The scenes that show how materials change each other. */
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/landscape.h"
#include "sim/scenes/trees.h"
#include "sim/sine.h"

enum { GROUND = 900 };

static void draw_cabin(struct canvas *canvas)
{
    draw_box(canvas, "wood", 400, 620, 620, GROUND);
    for (int y = 440; y <= 620; y += 4) {
        const int reach = (y - 440) * 135 / 180;
        draw_line(canvas, "wood", 510 - reach, y, 510 + reach, y);
    }
    draw_box(canvas, "brick", 570, 440, 595, 580);
    draw_box(canvas, "empty", 430, 740, 475, GROUND);
    draw_box(canvas, "glass", 520, 700, 585, 790);
    draw_line(canvas, "wood", 552, 700, 552, 790);
    draw_line(canvas, "wood", 520, 745, 585, 745);
}

/* Where trees can fall they stand apart, or their crowns would hold each other up. */
static void draw_copse(struct canvas *canvas, int ground)
{
    if (world_has_heat(canvas->world)) {
        const int oak = canvas_length(canvas, canvas_roll(canvas, 320, 360));
        const int pine = canvas_length(canvas, canvas_roll(canvas, 380, 440));
        draw_oak(canvas, canvas_x(canvas, 135), ground, oak);
        draw_pine(canvas, canvas_x(canvas, 305), ground, pine);
        return;
    }
    for (int x = 150; x <= 310; x += 80) {
        const int height = canvas_length(canvas, canvas_roll(canvas, 300, 440));
        (x == 230 ? draw_pine : draw_oak)(canvas, canvas_x(canvas, x), ground, height);
    }
}

void build_fire(struct canvas *canvas)
{
    canvas->world->settings[SETTING_WIND] = 40;
    const int ground = canvas_y(canvas, GROUND);
    draw_copse(canvas, ground);
    draw_cabin(canvas);
    draw_pine(canvas, canvas_x(canvas, 920), ground, canvas_length(canvas, 400));
    draw_box(canvas, "plant", 100, GROUND - 18, 960, GROUND);
    draw_basin(canvas, "wood", canvas_area(canvas, 690, 700, 830, GROUND), "oil", 850);
    draw_box(canvas, "fuse", 20, GROUND - 12, 110, GROUND);
    draw_box(canvas, "fire", 20, GROUND - 30, 35, GROUND - 6);
    draw_box(canvas, "dirt", 0, GROUND, WHOLE, 950);
    draw_box(canvas, "stone", 0, 950, WHOLE, WHOLE);
    canvas_repeat(canvas, canvas_area(canvas, 0, 0, WHOLE, WHOLE), ANYTHING_LOOSE);
}

/* Each seed has a furrow beside it, where the rain can reach it. */
static void sow(struct canvas *canvas, struct area bed)
{
    const uint8_t seed = canvas_material(canvas, "seed");
    const int rim = canvas_length(canvas, 14);
    for (int x = bed.x + rim; x < bed.x + bed.width - rim; x += canvas_roll(canvas, 2, 3)) {
        draw_cell(canvas, seed, x, bed.y - 1);
    }
}

static void draw_terraces(struct canvas *canvas)
{
    static const int tops[] = {720, 800, 880, 880, 800, 720};
    const int count = COUNT_OF(tops);
    for (int i = 0; i < count; i++) {
        const int top = tops[i] + canvas_roll(canvas, -20, 20);
        const struct area bed =
            canvas_area(canvas, WHOLE * i / count, top, WHOLE * (i + 1) / count, WHOLE);
        const int middle = bed.x + bed.width / 2;
        draw_basin(canvas, "brick", bed, "dirt", WHOLE);
        sow(canvas, bed);
        if (i == 0 || i == count - 1) {
            draw_oak(canvas, middle, bed.y, canvas_length(canvas, canvas_roll(canvas, 300, 380)));
        } else {
            draw_cell(canvas, canvas_material(canvas, "acorn"), middle, bed.y - 1);
        }
    }
}

void build_garden(struct canvas *canvas)
{
    enum { SEASON = 60 * SECOND };
    draw_terraces(canvas);
    const struct area beds = canvas_area(canvas, 0, 200, WHOLE, 910);
    canvas_add(canvas, (struct actor){.kind = ACTOR_SPRINKLE,
                                      .area = {0, 0, canvas->width, 1},
                                      .duty = {SEASON / 3, 0, SEASON / 4},
                                      .material = canvas_material(canvas, "water"),
                                      .chance = CERTAIN / 110});
    drain_dirt(canvas, beds, 40);
    canvas_drain(canvas, beds, "seed", 60);
    canvas_drain(canvas, beds, "leaf", 12);
    /* Each season ends with the plants wilting. Their seeds stay, and start again. */
    canvas_add(canvas, (struct actor){.kind = ACTOR_SPRINKLE,
                                      .area = beds,
                                      .duty = {SEASON, SEASON - 4 * SECOND, 4 * SECOND},
                                      .target = canvas_material(canvas, "plant"),
                                      .chance = CERTAIN / 20});
}

static void draw_layers(struct canvas *canvas)
{
    static const char *const layers[] = {"sand", "dirt", "stone", "sand", "dirt", "stone"};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const uint8_t material = canvas_material(canvas, layers[i]);
        const int top = canvas_y(canvas, 480 + 85 * (int)i);
        const int phase = canvas_roll(canvas, 0, FULL_TURN);
        for (int x = 0; x < canvas->width; x++) {
            const uint32_t angle = (uint32_t)(phase + x * 2 * FULL_TURN / canvas->width);
            for (int y = top + sine(angle, canvas_length(canvas, 25)); y < canvas->height; y++) {
                draw_cell(canvas, material, x, y);
            }
        }
    }
}

void build_acid(struct canvas *canvas)
{
    draw_layers(canvas);
    for (int x = 200; x <= 800; x += 300) {
        /* The stopper is stone, so each flask opens itself. */
        const int top = canvas_roll(canvas, 40, 110);
        draw_basin(canvas, "glass", canvas_area(canvas, x - 75, top, x + 75, top + 240), "acid",
                   900);
        struct area stopper = canvas_area(canvas, x - 6, top, x + 6, top + 240);
        const int rim = canvas_length(canvas, 12);
        stopper.y += stopper.height - rim;
        stopper.height = rim;
        draw_area(canvas, "stone", stopper);
        /* Where things can fall, clamps hold the two sides that the stopper joins. */
        for (int side = -1; side <= 1 && world_has_heat(canvas->world); side += 2) {
            draw_line(canvas, "wall", x + 75 * side, top, x + 90 * side, top);
        }

        const int ledge = canvas_roll(canvas, 640, 780);
        draw_line(canvas, "wall", x - 50, ledge + 50, x, ledge);
        draw_line(canvas, "wall", x + 50, ledge + 50, x, ledge);
    }
    draw_box(canvas, "wall", 0, 985, WHOLE, WHOLE);
    canvas_repeat(canvas, canvas_area(canvas, 0, 0, WHOLE, WHOLE), ANYTHING_LOOSE);
}
