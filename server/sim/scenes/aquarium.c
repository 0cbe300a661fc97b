/* Two tanks on a shelf: fish over a reef, and a slice of meadow with ants, worms and bees. */
#include "base/memory.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/landscape.h"
#include "sim/sine.h"

/* In thousandths. */
enum { RIM = 110, WATER_LINE = 170, BED = 840, TURF = 500, SHELF = 940 };

/* Gives its inside. */
static struct area draw_tank(struct canvas *canvas, int left, int right)
{
    const struct area tank = canvas_area(canvas, left, RIM, right, SHELF);
    const int pane = canvas_length(canvas, 10);
    const struct area inside = {tank.x + pane, tank.y, tank.width - 2 * pane, tank.height - pane};
    draw_area(canvas, "glass", tank);
    draw_area(canvas, "empty", inside);
    return inside;
}

static int bed_at(const struct canvas *canvas, int x)
{
    return canvas_y(canvas, BED) + ripple(canvas, 0, x, 260, 35);
}

/* A waving stalk with a leaf on either side in turn. */
static void draw_weed(struct canvas *canvas, int x, int height)
{
    const uint8_t green = canvas_material(canvas, canvas_roll(canvas, 0, 2) ? "leaf" : "lime_wall");
    const int foot = bed_at(canvas, x) + 2;
    const int phase = canvas_roll(canvas, 0, 39);
    for (int up = 0; up < height; up++) {
        const int at = x + sine((uint32_t)(up + phase) * (FULL_TURN / 40), 2);
        draw_column(canvas, green, at, foot - up - 1, foot - up + 1);
        for (int out = 1; out <= 3 && up % 4 == 3; out++) {
            draw_column(canvas, green, at + (up % 8 == 3 ? out : -out), foot - up - out - 1,
                        foot - up - out + 1);
        }
    }
}

static void draw_coral(struct canvas *canvas, const char *colour, int x, int height)
{
    const int foot = bed_at(canvas, x);
    const int radius = canvas_length(canvas, 5) / 2 + 1;
    for (int arm = -2; arm <= 2; arm++) {
        const int out = arm * height / 5;
        const int rise = height * canvas_roll(canvas, 75, 100) / 100 - abs(out) / 2;
        draw_stroke(canvas, colour, radius, (struct area){x, foot, out, -rise / 2});
        draw_stroke(canvas, colour, radius,
                    (struct area){x + out, foot - rise / 2, out / 4, -rise / 2});
    }
}

static void draw_reef(struct canvas *canvas, struct area tank)
{
    static const char *const corals[] = {"pink_wall", "purple_wall", "red_wall"};
    const int floor = tank.y + tank.height;
    for (int x = tank.x; x < tank.x + tank.width; x++) {
        const int bed = min_int(bed_at(canvas, x), floor);
        draw_column(canvas, canvas_material(canvas, "water"), x, canvas_y(canvas, WATER_LINE), bed);
        draw_column(canvas, canvas_material(canvas, "sand"), x, bed, floor);
        draw_column(canvas, canvas_material(canvas, "gravel"), x,
                    floor - canvas_length(canvas, 25) - ripple(canvas, 1, x, 60, 8), floor);
    }
    for (int i = 0; i < (int)COUNT_OF(corals); i++) {
        const int x = tank.x + tank.width * (2 * i + 1) / 7 + tank.width / 14;
        const int size = canvas_length(canvas, canvas_roll(canvas, 45, 70));
        draw_oval(
            canvas, "stone",
            (struct area){x + size / 3, bed_at(canvas, x + size) - size / 2, size * 3 / 2, size});
        draw_coral(canvas, corals[i], x, size * 2);
    }
    for (int x = tank.x + 7; x < tank.x + tank.width - 7; x += canvas_roll(canvas, 7, 20)) {
        const int from_middle = abs(2 * (x - tank.x) - tank.width) * WHOLE / tank.width;
        const int tallest = 60 + from_middle * from_middle / 2200;
        draw_weed(canvas, x, canvas_length(canvas, canvas_roll(canvas, tallest / 2, tallest)));
    }
}

static void draw_meadow(struct canvas *canvas, struct area tank)
{
    const int floor = tank.y + tank.height;
    for (int x = tank.x; x < tank.x + tank.width; x++) {
        const int top = canvas_y(canvas, TURF) + ripple(canvas, 2, x, 200, 20);
        draw_column(canvas, canvas_material(canvas, "dirt"), x, top, floor);
        if (x < tank.x + tank.width / 2) {
            const int tip = top - canvas_roll(canvas, 2, 6);
            draw_column(canvas, canvas_material(canvas, "damp_dirt"), x, top, top + 4);
            draw_column(canvas, canvas_material(canvas, "grass"), x, tip, top);
            draw_column(canvas, canvas_material(canvas, "flower"), x,
                        tip - (canvas_roll(canvas, 0, 3) == 0), tip);
        }
    }
    for (int i = 0; i < 7; i++) {
        const int size = canvas_length(canvas, canvas_roll(canvas, 14, 30));
        const int x = canvas_roll(canvas, tank.x, tank.x + max_int(tank.width - 2 * size, 0));
        const int y = canvas_y(canvas, canvas_roll(canvas, TURF + 120, SHELF - 50));
        draw_oval(canvas, "stone", (struct area){x, y, size * 3 / 2, size});
    }
}

/* Showers keep one half green. The ants have the other. */
static void add_showers(struct canvas *canvas, struct area tank)
{
    const int size = canvas_length(canvas, 50);
    const struct area cloud = {tank.x + 2, tank.y + size, tank.width / 2 - 2, size / 2 + 1};
    draw_oval(canvas, "mist", cloud);
    for (int puff = 1; puff <= 2; puff++) {
        draw_oval(canvas, "mist",
                  (struct area){cloud.x + cloud.width * puff * 3 / 10 - cloud.width / 8,
                                cloud.y - size / (puff + 1), cloud.width * 2 / 5, size * 2 / 3});
    }
    canvas_add(canvas, (struct actor){.kind = ACTOR_SPRINKLE,
                                      .area = {cloud.x, cloud.y + cloud.height, cloud.width, 1},
                                      .duty = {20 * SECOND, 5 * SECOND, 5 * SECOND},
                                      .material = canvas_material(canvas, "water"),
                                      .chance = CERTAIN / 250});
    canvas_weather(canvas, tank, "water", 4 * SECOND);
}

void build_aquarium(struct canvas *canvas)
{
    draw_box(canvas, "wood", 0, SHELF, WHOLE, WHOLE);
    const struct area reef = draw_tank(canvas, 20, 560);
    const struct area meadow = draw_tank(canvas, 580, 980);
    draw_box(canvas, "wood", 575, RIM - 18, 985, RIM + 2); /* or the ants would climb out */
    draw_reef(canvas, reef);
    draw_meadow(canvas, meadow);
    add_showers(canvas, meadow);

    const int few = clamp_int(canvas->scale / 30, 2, 40);
    canvas_stock(canvas, canvas_area(canvas, 80, 250, 330, 550), "fish", "water", 2 * few);
    canvas_stock(canvas, canvas_area(canvas, 280, 400, 500, 700), "yellow_fish", "water", few);
    canvas_stock(canvas, canvas_area(canvas, 790, 420, 960, 470), "ant", "empty", 2 * few);
    canvas_stock(canvas, canvas_area(canvas, 600, 580, 800, 880), "worm", "dirt", few);
    canvas_stock(canvas, canvas_area(canvas, 600, 330, 800, 450), "bee", "empty", few / 2 + 1);
}
