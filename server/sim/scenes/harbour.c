/* A harbour. A cave under the lighthouse fills and empties, which sends a swell under the boats,
   and a crane drops crates into a barge. */
#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/landscape.h"

enum { SEA_LEVEL = 720, SEA_BED = 950, CAVE_END = 90, QUAY = 840, QUAY_TOP = 650, BERTH = 705 };
enum { SWELL_STEPS = 3 * SECOND, CRANE_STEPS = 6 * SECOND, MOST_PIECES = 10 };

static void draw_lighthouse(struct canvas *canvas, int x, int foot)
{
    const int height = canvas_length(canvas, 250);
    const int reach = canvas_length(canvas, 22);
    for (int row = 0; row < height; row++) {
        const int half = reach + reach * row / (2 * height);
        draw_area(canvas, row * 5 / height % 2 == 0 ? "red_wall" : "white_wall",
                  (struct area){x - half, foot - height + row, 2 * half, 1});
    }
    const int lamp = foot - height - 3 * reach / 2;
    draw_oval(canvas, "red_wall", (struct area){x - reach, lamp - reach * 2 / 3, 2 * reach, reach});
    draw_area(canvas, "yellow_wall",
              (struct area){x - reach * 2 / 3, lamp, reach * 4 / 3, 3 * reach / 2});
    draw_area(
        canvas, "white_wall",
        (struct area){x - reach * 3 / 2, foot - height - reach / 4, 3 * reach, reach / 4 + 1});
}

static void draw_headland(struct canvas *canvas)
{
    const struct area cave = canvas_area(canvas, 0, SEA_LEVEL - 55, CAVE_END, SEA_LEVEL + 55);
    draw_lighthouse(canvas, canvas_x(canvas, 55), canvas_y(canvas, 560));
    draw_oval(canvas, "stone", canvas_area(canvas, -130, 530, CAVE_END + 45, SEA_LEVEL - 55));
    draw_box(canvas, "stone", 0, 600, CAVE_END, SEA_LEVEL - 55);
    /* A jetty keeps the boats out of the cave. */
    draw_line(canvas, "brown_wall", 175, SEA_LEVEL - 70, 175, SEA_LEVEL + 5);
    draw_line(canvas, "brown_wall", CAVE_END, SEA_LEVEL - 70, 185, SEA_LEVEL - 70);
    const int half = SWELL_STEPS / 2;
    canvas_turn(canvas, cave, "empty", "water", half / 2, (struct duty){SWELL_STEPS, 0, half});
    canvas_turn(canvas, cave, "water", "empty", half / 2, (struct duty){SWELL_STEPS, half, half});
}

/* Its sides flare from a flat bottom. Gives the floor of its hold, as a row of cells. */
static struct area draw_hull(struct canvas *canvas, const char *material, struct area area)
{
    const int side = max_int(canvas_length(canvas, 9), 2);
    const int floor = max_int(area.height - side, 1);
    struct area hold = area;
    for (int row = 0; row < area.height; row++) {
        const int inset = row * row * 2 / (3 * area.height);
        draw_area(canvas, material,
                  (struct area){area.x + inset, area.y + row, area.width - 2 * inset, 1});
        if (row < floor) {
            hold = (struct area){area.x + inset + side + 1, area.y + row,
                                 max_int(area.width - 2 * (inset + side + 1), 1), 1};
            draw_area(canvas, "empty", hold);
        }
    }
    return hold;
}

/* Where a hull lies when a quarter of it is under water. */
static struct area afloat(const struct canvas *canvas, int x, int length, int height)
{
    const int width = canvas_length(canvas, length);
    const int depth = max_int(canvas_length(canvas, height), 4);
    return (struct area){canvas_x(canvas, x) - width / 2,
                         canvas_y(canvas, SEA_LEVEL) - depth * 3 / 4, width, depth};
}

static void draw_sail(struct canvas *canvas, int mast, struct area area, int side)
{
    for (int row = 0; row < area.height; row++) {
        const int width = 1 + area.width * row / area.height;
        draw_area(canvas, "insulation",
                  (struct area){side > 0 ? mast : mast - width, area.y + row, width, 1});
    }
}

static struct area draw_yacht(struct canvas *canvas, int x)
{
    const struct area hull = afloat(canvas, x, 230, 62);
    const struct area hold = draw_hull(canvas, "wood", hull);
    const int mast = hull.x + hull.width * 11 / 20;
    const int thickness = max_int(canvas_length(canvas, 6), 1);
    const int height = hull.width * 4 / 5;
    const int top = hull.y - height - 2 * thickness;
    draw_sail(canvas, mast, (struct area){0, top, hull.width * 2 / 5, height}, -1);
    draw_sail(canvas, mast, (struct area){0, top + height / 4, hull.width / 3, height * 3 / 4}, 1);
    draw_area(canvas, "wood",
              (struct area){mast, top - thickness, thickness, hold.y - top + thickness + 1});
    draw_area(canvas, "wood", (struct area){hull.x, hull.y, hull.width, thickness + 1});
    const int keel = hull.width / 8;
    const int bottom = hull.y + hull.height;
    draw_area(canvas, "wood", (struct area){mast - keel * 3 / 4, bottom, keel, keel});
    draw_area(canvas, "metal", (struct area){mast - keel, bottom + keel, keel * 3 / 2, thickness});
    canvas_loosen(canvas, hull.x, hull.y);
    return hull;
}

static struct area draw_dinghy(struct canvas *canvas, int x)
{
    const struct area hull = afloat(canvas, x, 130, 48);
    draw_hull(canvas, "wood", hull);
    canvas_loosen(canvas, hull.x, hull.y);
    return hull;
}

/* It has a heap of sand at one end, and loose bricks at the other. */
static struct area draw_barge(struct canvas *canvas)
{
    const struct area hull = afloat(canvas, BERTH, 370, 105);
    const struct area hold = draw_hull(canvas, "wood", hull);
    canvas_loosen(canvas, hull.x, hull.y);
    const int size = max_int(canvas_length(canvas, 26), 2);
    draw_area(canvas, "sand", (struct area){hold.x + size, hold.y - size + 1, 2 * size, size});
    for (int i = 1; i <= 2; i++) {
        const struct area brick = {hold.x + hold.width - i * (size + 2), hold.y - size + 1, size,
                                   size};
        draw_area(canvas, "brick", brick);
        canvas_loosen(canvas, brick.x, brick.y);
    }
    return hull;
}

static void draw_crane(struct canvas *canvas)
{
    enum { MAST = 880, JIB = 330, HOOK = 500 };
    const int size = max_int(canvas_length(canvas, 44), 3);
    const int rim = max_int(size / 6, 1);
    const struct area crate = {canvas_x(canvas, BERTH) - size / 2, canvas_y(canvas, HOOK), size,
                               size};
    const int jib = canvas_y(canvas, JIB);
    draw_area(canvas, "wall", (struct area){crate.x + size / 2, jib, 1, crate.y - jib});
    draw_line(canvas, "yellow_wall", MAST, QUAY_TOP, MAST, JIB - 90);
    draw_line(canvas, "yellow_wall", BERTH - 20, JIB, MAST + 60, JIB);
    draw_line(canvas, "yellow_wall", BERTH, JIB, MAST, JIB - 90);
    draw_line(canvas, "yellow_wall", MAST + 60, JIB, MAST, JIB - 90);
    draw_box(canvas, "wall", MAST + 35, JIB + 8, MAST + 65, JIB + 60);
    draw_area(canvas, "wood", crate);
    draw_area(canvas, "wax", area_grown(crate, -rim));
    canvas_release(canvas, crate, "wood", MOST_PIECES, (struct duty){CRANE_STEPS, 2 * SECOND, 1});
    canvas_add_with_pattern(canvas, (struct actor){.kind = ACTOR_REBUILD,
                                                   .area = crate,
                                                   .duty = {CRANE_STEPS, CRANE_STEPS - 1, 1}});
}

static void draw_quay(struct canvas *canvas)
{
    draw_box(canvas, "stone", QUAY, QUAY_TOP, WHOLE, WHOLE);
    draw_box(canvas, "brick", 915, 520, WHOLE, QUAY_TOP);
    for (int y = 470; y <= 520; y += 4) {
        draw_line(canvas, "brown_wall", 960 - (y - 470), y, WHOLE, y);
    }
    draw_box(canvas, "wood", 930, 575, 958, QUAY_TOP);
    draw_box(canvas, "glass", 970, 555, 990, 595);
    draw_crane(canvas);
}

/* Ties a boat's right end to the left end of what lies next to it. Left to drift, it would be
   swamped under the jetty. */
static void moor(struct canvas *canvas, struct area boat, struct area next)
{
    const struct body_command line = {.from = {(int16_t)(boat.x + boat.width - 1), (int16_t)boat.y},
                                      .to = {(int16_t)next.x, (int16_t)next.y},
                                      .node_count = 5,
                                      .pinned = PINNED_BOTH,
                                      .stiffness = 2500 * ONE,
                                      .damping = 200,
                                      .mass = 100};
    struct error error;
    body_build(canvas->world, SPRING_ROPE, &line, &error);
}

void build_harbour(struct canvas *canvas)
{
    draw_box(canvas, "water", 0, SEA_LEVEL, QUAY, SEA_BED);
    for (int x = 100; x < 700; x += 150) {
        const int top = canvas_roll(canvas, 905, 940);
        const int width = canvas_roll(canvas, 90, 190);
        draw_oval(canvas, "stone", canvas_area(canvas, x, top, x + width, 2 * SEA_BED - top));
    }
    draw_box(canvas, "stone", 0, SEA_BED, WHOLE, WHOLE);
    draw_night_sky(canvas, 450);
    draw_headland(canvas);
    draw_quay(canvas);
    const struct area yacht = draw_yacht(canvas, canvas_roll(canvas, 440, 470));
    const struct area dinghy = draw_dinghy(canvas, canvas_roll(canvas, 280, 310));
    const struct area barge = draw_barge(canvas);
    moor(canvas, dinghy, yacht);
    moor(canvas, yacht, barge);
    moor(canvas, barge, canvas_area(canvas, QUAY, QUAY_TOP, WHOLE, WHOLE));
}
