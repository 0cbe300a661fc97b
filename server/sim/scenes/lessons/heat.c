/* The lessons on heat. docs/lessons has what each should show. */
#include "base/memory.h"
#include "sim/scenes/lessons/apparatus.h"

/* Copper fins share the heat out, so that one thermometer can speak for the whole pot. They are as
   far apart at any size, since heat crosses ice by the cell. Gives the middle of a gap. */
static int draw_fins(struct canvas *canvas, struct area ice, int degrees)
{
    enum { SPACING = 5, FIN = 2 };
    for (int x = ice.x; x < ice.x + ice.width; x += SPACING) {
        draw_area_at(canvas, "copper",
                     (struct area){x, ice.y, min_int(FIN, ice.x + ice.width - x), ice.height},
                     degrees);
    }
    return ice.x + ice.width / 2 / SPACING * SPACING + (FIN + SPACING) / 2;
}

/* A very hot heater behind a poor conductor gives nearly the same power at any temperature of the
   pot. The layer is thinner under more ice, so that the lesson takes about as long at any size. */
void build_heating_curve(struct canvas *canvas)
{
    enum { START_DEGREES = -40, HEATER_DEGREES = 800, LAYER_BY_DEPTH = 120 };
    const struct area pot = apparatus_area(canvas, (struct area){200, 190, 240, 90});
    const struct area ice = apparatus_area(canvas, (struct area){200, 250, 240, 30});
    const struct area stove = apparatus_area(canvas, (struct area){200, 280, 240, 54});
    const struct area base = {stove.x, stove.y, stove.width, 2};
    const struct area layer = {stove.x, base.y + base.height, stove.width,
                               clamp_int(LAYER_BY_DEPTH / ice.height, 1, stove.height / 2)};
    draw_part(canvas, "wall", (struct area){0, 340, 640, 20});
    draw_vessel(canvas, "wall", (struct area){200, 190, 240, 144});
    draw_area_at(canvas, "heater", stove, HEATER_DEGREES);
    draw_area_at(canvas, "glass", layer, HEATER_DEGREES / 2);
    draw_area_at(canvas, "copper", base, START_DEGREES);
    draw_area_at(canvas, "ice", ice, START_DEGREES);
    const int gap = draw_fins(canvas, ice, START_DEGREES);
    place_thermometer(canvas, "In the pot", gap, ice.y + ice.height / 4);
    place_counter(canvas, "Ice", "ice", pot);
    place_counter(canvas, "Water", "water", pot);
}

/* The rods lie in wall, which takes no heat, so they differ in nothing but their material. */
void build_conductors(struct canvas *canvas)
{
    static const char *const rods[][2] = {
        {"Copper", "copper"}, {"Steel", "metal"}, {"Brick", "brick"}, {"Wood", "wood"}};
    enum { LEFT = 125, SPACING = 116, WIDTH = 42, TOP = 150, PLATE = 290, PLATE_DEGREES = 100 };
    enum { THERMOMETER_HEIGHT = 14 }; /* in cells, so that the lesson takes as long at any size */
    draw_part(canvas, "wall", (struct area){0, 340, 640, 20});
    draw_part(canvas, "wall", (struct area){74, PLATE - 6, 492, 56});
    draw_area_at(canvas, "heater", apparatus_area(canvas, (struct area){80, PLATE, 480, 44}),
                 PLATE_DEGREES);
    for (int i = 0; i < (int)COUNT_OF(rods); i++) {
        const struct area part = {LEFT + i * SPACING, TOP, WIDTH, PLATE - TOP};
        const struct area rod = apparatus_area(canvas, part);
        draw_part(canvas, "wall", (struct area){part.x - 6, TOP - 6, WIDTH + 12, part.height});
        draw_area(canvas, rods[i][1], rod);
        place_thermometer(canvas, rods[i][0], rod.x + rod.width / 2,
                          rod.y + max_int(rod.height - THERMOMETER_HEIGHT, 0));
    }
}
