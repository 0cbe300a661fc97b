/* Three experiments on a worktop: a kettle, a still, and a rod with drops of wax. */
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/heat/heat.h"
#include "sim/scenes/builders.h"

/* Vessels must keep their shape, so all is laid out on a plan of 1600 by 900, which stands on the
   middle of the world's floor. */
enum { PLAN_WIDTH = 1600, PLAN_HEIGHT = 900, WORKTOP = 740, HOB = 680, VESSEL_SIDE = 10 };

static int cells(const struct canvas *canvas, int length)
{
    return length * canvas->scale / PLAN_HEIGHT;
}

static struct area place(const struct canvas *canvas, int left, int top, int right, int bottom)
{
    const int x = cells(canvas, left);
    const int y = cells(canvas, top);
    return (struct area){x + (canvas->width - cells(canvas, PLAN_WIDTH)) / 2,
                         y + canvas->height - canvas->scale, max_int(cells(canvas, right) - x, 1),
                         max_int(cells(canvas, bottom) - y, 1)};
}

static struct area grown(struct area area, int by)
{
    return (struct area){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static int side_of(const struct canvas *canvas)
{
    return max_int(cells(canvas, VESSEL_SIDE), 1);
}

static void box(struct canvas *canvas, const char *material, int left, int top, int right,
                int bottom)
{
    draw_area(canvas, material, place(canvas, left, top, right, bottom));
}

static void pipe(struct canvas *canvas, const char *material, int radius, int from_x, int from_y,
                 int to_x, int to_y)
{
    const struct area from = place(canvas, from_x, from_y, from_x, from_y);
    const struct area to = place(canvas, to_x, to_y, to_x, to_y);
    draw_stroke(canvas, material, radius,
                (struct area){from.x, from.y, to.x - from.x, to.y - from.y});
}

static void replace(struct canvas *canvas, struct area area, const char *from, const char *to,
                    int temperature)
{
    const uint8_t old = canvas_material(canvas, from);
    const uint8_t new = canvas_material(canvas, to);
    const struct grid *grid = &canvas->world->grid;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (grid_contains(grid, x, y) && grid_material(grid, x, y) == old) {
                draw_cell(canvas, new, x, y);
                heat_set_temperature(canvas->world, x, y, temperature);
            }
        }
    }
}

/* The upper part of an oval that is cut off at the hob, as a vessel with a flat copper bottom. It
   holds `contents` below the plan's row `level`, is nearly on the boil, and never runs dry. */
static void draw_boiler(struct canvas *canvas, const char *material, struct area inside,
                        const char *contents, int level)
{
    const int side = side_of(canvas);
    const int floor = place(canvas, 0, HOB, 0, HOB).y - side;
    const int surface = place(canvas, 0, level, 0, level).y;
    const struct area outside = grown(inside, side);
    draw_oval(canvas, material, outside);
    draw_oval(canvas, contents, inside);
    replace(canvas, (struct area){inside.x, inside.y, inside.width, surface - inside.y}, contents,
            "empty", 0);
    replace(canvas, inside, contents, contents, 97);
    const struct area bottom = {outside.x, floor, outside.width, side};
    replace(canvas, bottom, contents, "copper", 100);
    replace(canvas, bottom, material, "copper", 100);
    draw_area(canvas, "empty",
              (struct area){outside.x, floor + side, outside.width, outside.height});
    canvas_turn(canvas,
                (struct area){inside.x + inside.width / 4, surface + 1, inside.width / 2, 1},
                "empty", contents, 10, ALWAYS);
    /* Steam has no pressure to drive it out, and would back up until it left no room to refill. */
    canvas_weather(canvas,
                   (struct area){inside.x, surface - cells(canvas, 35) - 1, inside.width, 1},
                   "steam", 12);
}

/* Flames die young, so at any size a burner is only a few cells below what it heats. */
static struct area draw_burner(struct canvas *canvas, int left, int right, int under)
{
    struct area burner = place(canvas, left, under, right, WORKTOP);
    const int gap = clamp_int(cells(canvas, 20), 1, 5);
    burner.y += gap;
    burner.height -= gap;
    draw_area(canvas, "wall", burner);
    burner.height = max_int(cells(canvas, 6), 1);
    draw_area(canvas, "torch", burner);
    return burner;
}

static void draw_hob(struct canvas *canvas, int left, int right)
{
    draw_burner(canvas, left + 25, right - 25, HOB);
    box(canvas, "wall", left, HOB, left + 10, WORKTOP);
    box(canvas, "wall", right - 10, HOB, right, WORKTOP);
}

static void draw_kettle(struct canvas *canvas)
{
    const int side = side_of(canvas);
    const int bore = max_int(cells(canvas, 14), 1);
    draw_oval(canvas, "brown_wall", place(canvas, 125, 370, 335, 600));
    draw_oval(canvas, "empty", place(canvas, 143, 388, 317, 600));
    draw_oval(canvas, "brown_wall", place(canvas, 212, 445, 248, 475));
    pipe(canvas, "red_wall", bore + side, 330, 550, 425, 455);
    draw_boiler(canvas, "red_wall", place(canvas, 85, 480, 375, 780), "water", 600);
    pipe(canvas, "empty", bore, 310, 560, 445, 435);
    draw_hob(canvas, 95, 365);

    /* The plume thins out before it can rain, and stray drops dry on the kettle. */
    const struct area plume = place(canvas, 390, 130, 560, 435);

    canvas_weather(canvas, plume, "steam", max_int(plume.height, SECOND / 2));
    canvas_drain(canvas, place(canvas, 130, 435, 430, 530), "red_wall", 10);
}

/* Steam leaves the flask along an arm, meets the cooler, and drips into a beaker. A lip keeps it
   from running back. */
static void draw_still(struct canvas *canvas)
{
    const int side = side_of(canvas);
    const struct area ways[] = {
        place(canvas, 655, 440, 725, 560), place(canvas, 655, 425, 800, 470),
        place(canvas, 760, 410, 965, 490), place(canvas, 930, 450, 965, 550)};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        draw_area(canvas, "glass", grown(ways[i], side));
    }
    draw_boiler(canvas, "glass", place(canvas, 575, 520, 805, 740), "brine", 610);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        draw_area(canvas, "empty", ways[i]);
    }
    struct area mouth = ways[COUNT_OF(ways) - 1];
    mouth.height += side;
    draw_area(canvas, "empty", mouth);
    draw_hob(canvas, 580, 800);
    /* Empty space cools steam as the room does, even in a flask, where real air would be hot. */
    canvas_turn(canvas, place(canvas, 575, 425, 790, 610), "steam", "steam", SECOND / 2, ALWAYS);

    const struct area lid = place(canvas, 790, 385, 965, 410);
    draw_area(canvas, "cooler", lid);
    for (int x = 790; x < 965; x += 32) {
        box(canvas, "cooler", x, 360, x + 15, 385);
    }
    replace(canvas, place(canvas, 780, 350, 980, 420), "cooler", "cooler", 5);

    draw_basin(canvas, "glass", place(canvas, 875, 590, 1025, WORKTOP), "water", 60);
    canvas_weather(canvas, place(canvas, 875, 590, 1025, 625), "water", SECOND);
    canvas_weather(canvas, place(canvas, 575, 520, 805, HOB), "salt", 20 * SECOND);
}

/* Each drop coats a stud, so that all of it melts. When the last has had its time, the burner goes
   out, and there is a cold rod with new drops. */
static void draw_rod(struct canvas *canvas)
{
    enum { LEFT = 1110, RIGHT = 1530, TOP = 520, UNDERSIDE = 535 };
    const struct area rod = place(canvas, LEFT, TOP, RIGHT, UNDERSIDE);
    const int stud = max_int(cells(canvas, 7), 1);
    for (int x = 1240; x < RIGHT - 40; x += 45) {
        const struct area drop = place(canvas, x, UNDERSIDE, x, UNDERSIDE + 22);
        draw_area(canvas, "wax", (struct area){drop.x - 1, drop.y, stud + 2, drop.height});
        draw_area(canvas, "wax", (struct area){drop.x, drop.y, stud, drop.height + 1});
        draw_area(canvas, "copper", (struct area){drop.x, drop.y, stud, drop.height});
    }
    draw_area(canvas, "copper", rod);
    const int period = max_int(10 * SECOND + rod.width * 12, 20 * SECOND);
    const struct area drops = place(canvas, 1220, TOP, RIGHT, UNDERSIDE + 50);
    canvas_add_with_pattern(canvas, (struct actor){.kind = ACTOR_REGROW,
                                                   .area = drops,
                                                   .duty = {period, period - 2 * SECOND, SECOND},
                                                   .material = canvas_material(canvas, "copper"),
                                                   .target = canvas_material(canvas, "fire"),
                                                   .chance = CERTAIN / 4});
    canvas_turn(canvas, place(canvas, LEFT, TOP, RIGHT, UNDERSIDE + 50), "copper", "copper", 15,
                (struct duty){period, period - 4 * SECOND, 3 * SECOND});

    const struct area burner = draw_burner(canvas, LEFT + 5, LEFT + 75, UNDERSIDE);
    canvas_turn(canvas, burner, "torch", "black_wall", 4,
                (struct duty){period, period - 5 * SECOND, SECOND});
    canvas_turn(canvas, burner, "black_wall", "torch", 4, (struct duty){period, 0, SECOND});
    struct area stem = place(canvas, LEFT + 5, UNDERSIDE + 55, LEFT + 28, WORKTOP - 15);
    draw_area(canvas, "empty", stem);
    stem.x = burner.x + burner.width - stem.width;
    draw_area(canvas, "empty", stem);

    box(canvas, "wall", RIGHT, TOP - 30, RIGHT + 14, WORKTOP);
    box(canvas, "wall", RIGHT - 20, WORKTOP - 15, RIGHT + 40, WORKTOP);
    draw_basin(canvas, "blue_wall", place(canvas, 1205, 700, 1500, WORKTOP), "empty", 0);
    canvas_weather(canvas, place(canvas, 1205, UNDERSIDE + 55, 1500, WORKTOP), "wax", 8 * SECOND);
}

static void draw_cupboards(struct canvas *canvas)
{
    enum { DOOR = 200 };
    struct area front = place(canvas, 0, WORKTOP, 0, PLAN_HEIGHT);
    front.x = 0;
    front.width = canvas->width;
    draw_area(canvas, "black_wall", front);
    const int spare = (canvas->width * PLAN_HEIGHT / canvas->scale - PLAN_WIDTH) / 2 / DOOR + 1;
    for (int x = -spare * DOOR; x < PLAN_WIDTH + spare * DOOR; x += DOOR) {
        box(canvas, "brown_wall", x + 6, WORKTOP + 34, x + DOOR - 6, PLAN_HEIGHT);
        box(canvas, "yellow_wall", x + 75, WORKTOP + 62, x + DOOR - 75, WORKTOP + 70);
    }
    front.height = max_int(cells(canvas, 24), 1);
    draw_area(canvas, "stone", front);
    canvas_drain(canvas, grown(front, 1), "stone", 10);
}

/* Things to try on the flames. */
static void draw_shelf(struct canvas *canvas)
{
    enum { SHELF = 250 };
    static const char *const stores[] = {"salt", "oil", "red_sand", "seed", "coal", "water"};
    box(canvas, "brown_wall", 880, SHELF, 1540, SHELF + 16);
    for (int i = 0; i < (int)COUNT_OF(stores); i++) {
        const int left = 910 + 104 * i;
        const int top = SHELF - canvas_roll(canvas, 85, 135);
        const int depth = canvas_roll(canvas, 500, 850);
        draw_basin(canvas, "glass", place(canvas, left, top, left + 78, SHELF), stores[i], depth);
        box(canvas, "wood", left + 4, top - 12, left + 74, top);
    }
}

static void draw_window(struct canvas *canvas)
{
    box(canvas, "white_wall", 90, 60, 370, 290);
    box(canvas, "empty", 100, 70, 360, 280);
    draw_oval(canvas, "yellow_wall", place(canvas, 265, 90, 330, 155));
    draw_oval(canvas, "empty", place(canvas, 285, 82, 350, 147));
    for (int x = 115; x < 350; x += 22) {
        const int y = canvas_roll(canvas, x < 250 ? 80 : 185, 270);
        box(canvas, "white_wall", x, y, x, y);
    }
    box(canvas, "white_wall", 227, 60, 233, 290);
    box(canvas, "white_wall", 90, 172, 370, 178);
    box(canvas, "wood", 70, 290, 390, 304);
}

void build_kitchen(struct canvas *canvas)
{
    if (canvas->scale >= 90) { /* or its frame would be thinner than a cell */
        draw_window(canvas);
    }
    draw_shelf(canvas);
    draw_kettle(canvas);
    draw_still(canvas);
    draw_rod(canvas);
    draw_cupboards(canvas);
}
