/* The lessons on liquids. docs/lessons has what each should show. */
#include "base/memory.h"
#include "sim/scenes/lessons/apparatus.h"

/* The tanks are full to the brim, and spill into a pit, so that the water line stays where the
   counted areas begin. Each block has 1,000 cells of the frame. */
void build_floating(struct canvas *canvas)
{
    static const char *const blocks[][2] = {
        {"Insulation", "insulation"}, {"Wood", "wood"}, {"Wax", "wax"}, {"Stone", "stone"}};
    enum { LEFT = 30, SPACING = 154, WIDTH = 118, BRIM = 200, DEPTH = 134 };
    draw_part(canvas, "pit", (struct area){0, 340, 640, 20});
    for (int i = 0; i < (int)COUNT_OF(blocks); i++) {
        const struct area tank = {LEFT + i * SPACING, BRIM, WIDTH, DEPTH};
        const struct area block = {tank.x + 34, BRIM - 24, 50, 20};
        draw_vessel(canvas, "white_wall", tank);
        draw_part(canvas, "water", tank);
        draw_part(canvas, blocks[i][1], block);
        const struct area cells = apparatus_area(canvas, block);
        canvas_loosen(canvas, cells.x, cells.y);
        place_counter(canvas, blocks[i][0], blocks[i][1], apparatus_area(canvas, tank));
    }
}

/* Each tank is kept full, holds as much as the others, and has the same hole at its foot. */
void build_water_pressure(struct canvas *canvas)
{
    static const struct {
        const char *name;
        int left;
        int width;
        int depth;
    } tanks[] = {{"Shallow", 10, 160, 30}, {"Middle", 290, 80, 60}, {"Deep", 490, 40, 120}};
    enum { FLOOR = 200, HOLE = 2, BEAKER_TOP = 224 };
    draw_part(canvas, "pit", (struct area){0, 340, 640, 20});
    for (size_t i = 0; i < COUNT_OF(tanks); i++) {
        const struct area water = {tanks[i].left, FLOOR - tanks[i].depth, tanks[i].width,
                                   tanks[i].depth};
        const int right = water.x + water.width;
        draw_vessel(canvas, "white_wall",
                    (struct area){water.x, water.y - 10, water.width, water.height + 10});
        draw_part(canvas, "water", water);
        struct area hole = apparatus_area(canvas, (struct area){right, FLOOR, 12, HOLE});
        hole.y -= hole.height;
        draw_area(canvas, "empty", hole);
        canvas_turn(canvas, apparatus_area(canvas, (struct area){water.x, water.y, water.width, 4}),
                    "empty", "water", 1, ALWAYS);

        const struct area beaker = {right - 16, BEAKER_TOP, 110, 110};
        draw_vessel(canvas, "blue_wall", beaker);
        draw_part(canvas, "blue_wall", (struct area){beaker.x + beaker.width, FLOOR - 30, 6, 60});
        place_counter(canvas, tanks[i].name, "water", apparatus_area(canvas, beaker));
    }
}
