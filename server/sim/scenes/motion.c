/* The scenes that show how things move. */
#include <assert.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/terrain.h"
#include "sim/sine.h"

static struct area whole_world(const struct canvas *canvas)
{
    return canvas_area(canvas, 0, 0, WHOLE, WHOLE);
}

void build_fall(struct canvas *canvas)
{
    canvas->world->settings[SETTING_SLIDE] = 0;
    for (int x = 250; x <= 750; x += 250) {
        /* Each column under a spout is a tower of its own, so wide spouts make a skyline. */
        const int y = canvas_roll(canvas, 60, 200);
        const int ledge = canvas_roll(canvas, 500, 750);
        draw_box(canvas, "wall", x - 50, y - 20, x + 50, y + 10);
        draw_box(canvas, "sand_spout", x - 40, y - 5, x + 40, y + 20);
        draw_line(canvas, "wall", x - 70, ledge, x - 10, ledge + 60);
    }
    draw_box(canvas, "wall", 0, 980, WHOLE, WHOLE);
    canvas_repeat(canvas, whole_world(canvas), canvas_material(canvas, "sand"));
}

void build_slope(struct canvas *canvas)
{
    const int shift = canvas_roll(canvas, -25, 25);
    draw_spout(canvas, "sand_spout", 300 + shift, 30);
    draw_spout(canvas, "sand_spout", 730 + shift, 30);
    draw_line(canvas, "wall", 260 + shift, 130, 400 + shift, 400);
    draw_line(canvas, "wall", 500 + shift, 400, 390 + shift, 610);
    draw_line(canvas, "wall", 650 + shift, 330, 810 + shift, 330);
    draw_line(canvas, "wall", 790 + shift, 600, 900 + shift, 600);
    draw_box(canvas, "wall", 0, 980, WHOLE, WHOLE);
    /* The piles grow until their feet reach a pit, and then stand. */
    draw_box(canvas, "pit", 0, 980, 170, WHOLE);
    draw_box(canvas, "pit", 520, 980, 560, WHOLE);
    draw_box(canvas, "pit", 960, 980, WHOLE, WHOLE);
}

void build_flow(struct canvas *canvas)
{
    draw_spout(canvas, "water_spout", canvas_roll(canvas, 90, 150), 40);
    /* Each vessel's left side is the taller, so that it spills to the right. */
    draw_basin(canvas, "wall", canvas_area(canvas, 50, 220, 220, 340), "water", 950);
    draw_line(canvas, "wall", 53, 160, 53, 230);
    draw_basin(canvas, "wall", canvas_area(canvas, 170, 420, 400, 540), "water", 950);
    draw_line(canvas, "wall", 173, 370, 173, 430);

    draw_basin(canvas, "glass", canvas_area(canvas, 370, 660, 570, 900), "water", 300);
    draw_line(canvas, "glass", 373, 580, 373, 670);
    draw_box(canvas, "glass", 450, 560, 500, 840);

    draw_spout(canvas, "oil_spout", canvas_roll(canvas, 740, 840), 40);
    draw_line(canvas, "wall", 720, 200, 860, 260);
    draw_basin(canvas, "glass", canvas_area(canvas, 660, 420, 920, 760), "water", 400);
    draw_box(canvas, "pit", 0, 980, WHOLE, WHOLE);
}

void build_brush(struct canvas *canvas)
{
    static const char *const colors[] = {"sand",       "red_sand",  "orange_sand", "yellow_sand",
                                         "green_sand", "blue_sand", "purple_sand", "pink_sand"};
    const int count = COUNT_OF(colors);
    const int round = count * LAP_STEPS;
    const int shift = canvas_roll(canvas, 0, count - 2);
    for (int i = 0; i < count; i++) {
        const char *color = colors[i == 0 ? 0 : 1 + (i + shift) % (count - 1)];
        canvas_add(canvas, (struct actor){.kind = ACTOR_BRUSH,
                                          .area = canvas_area(canvas, 120, 80, 880, 400),
                                          .duty = {round, i * LAP_STEPS, LAP_STEPS},
                                          .material = canvas_material(canvas, color),
                                          .chance = CERTAIN / 4,
                                          .size = min_int(canvas_length(canvas, 12), 8)});
    }
    /* The layers sink away from below, and keep the brush's path clear. */
    canvas_add(canvas, (struct actor){.kind = ACTOR_SPRINKLE,
                                      .area = {0, canvas->height - 1, canvas->width, 1},
                                      .duty = {round, round - LAP_STEPS, LAP_STEPS},
                                      .target = ANYTHING_LOOSE,
                                      .chance = CERTAIN / 2});
}

/* Half the width of the glass's inside, `rows` from its neck, of `height` in all. Nowhere is it
   flatter than a pile, so all the sand runs out. */
static int bulb_reach(int rows, int height)
{
    const int neck = max_int(height / 60, 1);
    return neck + sine((uint32_t)(rows * (FULL_TURN * 3 / 10) / height), height * 52 / 100);
}

void build_hourglass(struct canvas *canvas)
{
    const int height = min_int(canvas->height * 44 / 100, canvas->width * 68 / 100);
    const int rim = max_int(height / 50, 2);
    const int cap = max_int(height / 16, 2);
    const int x = canvas->width / 2;
    const int y = canvas->height / 2;
    const int reach = height * 68 / 100;
    const struct area frame = {x - reach, y - height - cap, 2 * reach, 2 * (height + cap)};

    draw_area(canvas, "brown_wall", frame);
    draw_area(canvas, "empty", (struct area){frame.x, y - height, frame.width, 2 * height});
    for (int side = -1; side <= 1; side += 2) {
        draw_area(
            canvas, "brown_wall",
            (struct area){x + side * (reach - rim * 2) - rim / 2, y - height, rim, 2 * height});
    }
    const int top_of_sand = height * canvas_roll(canvas, 68, 78) / 100;
    for (int row = -height; row < height; row++) {
        const int inside = bulb_reach(abs(row), height);
        draw_area(canvas, "wall", (struct area){x - inside - rim, y + row, 2 * (inside + rim), 1});
        draw_area(canvas, row < 0 && -row <= top_of_sand ? "sand" : "empty",
                  (struct area){x - inside, y + row, 2 * inside, 1});
    }
    canvas_repeat(canvas, frame, canvas_material(canvas, "sand"));
}

void build_pits(struct canvas *canvas)
{
    static const char *const spouts[] = {"sand_spout", "water_spout", "water_spout", "sand_spout"};
    const struct terrain_options options = {
        .width = canvas->width, .height = canvas->height, .seed = canvas->world->seed};
    struct terrain terrain;
    struct error error;
    const bool fits = terrain_generate(&options, &terrain, &error);
    assert(fits);
    size_t spout_count = 0;
    for (int i = 0; i < terrain.count; i++) {
        const struct feature feature = terrain.features[i];
        draw_area(canvas,
                  feature.kind == FEATURE_SPOUT ? spouts[spout_count++ % COUNT_OF(spouts)]
                  : feature.kind == FEATURE_PIT ? "pit"
                                                : "wall",
                  feature.area);
    }
    free(terrain.features);
}
