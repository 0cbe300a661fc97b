/* A landscape that looks after itself. Rain fills the lake and the surplus evaporates; lightning
   burns a grove, the ash weathers away and the grove grows back. */
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/scenes/builders.h"
#include "sim/scenes/landscape.h"
#include "sim/scenes/trees.h"
#include "sim/sine.h"

/* In thousandths. From the left lie hills, the lake, a cliff, a plateau and a mountain. */
enum {
    SHORE = 340,
    CLIFF = 645,
    PLATEAU = 675,
    FOOTHILLS = 800,
    LAKE_LEVEL = 710,
    SNOW_LINE = 400
};

enum { WEATHER_STEPS = 60 * SECOND, STORM_STEPS = 35 * SECOND, CLOUD_COUNT = 5 };

static const struct point outline[] = {
    {0, 545},     {110, 565},     {230, 630},       {SHORE, 695}, {470, 850},   {590, 835},
    {CLIFF, 790}, {PLATEAU, 560}, {FOOTHILLS, 540}, {915, 320},   {WHOLE, 450},
};

/* The row at which each column's ground starts. */
struct land {
    int16_t surface[MAX_SIDE];
};

static void shape_land(struct canvas *canvas, struct land *land)
{
    int from = canvas_y(canvas, outline[0].y);
    for (size_t i = 1; i < COUNT_OF(outline); i++) {
        const bool is_shore = outline[i].x == SHORE;
        const int to =
            canvas_y(canvas, outline[i].y + (is_shore ? 0 : canvas_roll(canvas, -25, 25)));
        const int left = canvas_x(canvas, outline[i - 1].x);
        const int span = canvas_x(canvas, outline[i].x) - left;
        const bool is_rugged = outline[i].x > FOOTHILLS;
        for (int along = 0; along < span; along++) {
            const int x = left + along;
            const int half = (to - from) / 2;
            const int eased = half - sine(FULL_TURN / 4 + along * (FULL_TURN / 2) / span, half);
            land->surface[x] = (int16_t)(from + (is_rugged ? (to - from) * along / span : eased) +
                                         ripple(canvas, 0, x, 90, 7) +
                                         (is_rugged ? ripple(canvas, 1, x, 25, 10) : 0));
        }
        from = to;
    }
}

static int lowest_near(const struct canvas *canvas, const struct land *land, int x, int reach)
{
    int lowest = 0;
    for (int near = max_int(x - reach, 0); near <= min_int(x + reach, canvas->width - 1); near++) {
        lowest = max_int(lowest, land->surface[near]);
    }
    return lowest;
}

/* Seams pinch out well before they could spill from a slope. */
static void draw_seams(struct canvas *canvas, const struct land *land)
{
    static const char *const seams[] = {"clay", "gravel", "coal", "sand", "dirt", "gravel"};
    const int cover = canvas_length(canvas, 75) + 1;
    for (int i = 0; i < (int)COUNT_OF(seams); i++) {
        const uint8_t material = canvas_material(canvas, seams[i]);
        for (int x = 0; x < canvas->width; x++) {
            const int lowest = lowest_near(canvas, land, x, cover / 2);
            const int top = canvas_y(canvas, 640 + 62 * i) + ripple(canvas, 2, x, 420, 45) +
                            ripple(canvas, 10 + i, x, 160, 12);
            const int thickness = canvas_length(canvas, 24) + ripple(canvas, 20 + i, x, 200, 20);
            draw_column(canvas, material, x, max_int(top, lowest + cover), top + thickness);
        }
    }
}

/* Something for those who dig. The lining keeps it from the seams. */
static void draw_pocket(struct canvas *canvas, const char *material, const char *lining, int x,
                        int y)
{
    const int unit = canvas_length(canvas, 22);
    for (int shell = unit / 2 + 2; shell >= 0; shell -= unit / 2 + 2) {
        for (int lobe = -1; lobe <= 1; lobe++) {
            const int left = canvas_x(canvas, x) + 2 * unit * lobe - 2 * unit;
            const int top = canvas_y(canvas, y) + unit * lobe * lobe / 2 + lobe * unit / 3;
            draw_oval(canvas, shell > 0 ? lining : material,
                      (struct area){left - shell, top - shell, 4 * unit + 2 * shell,
                                    2 * unit + 2 * shell});
        }
    }
}

/* The depth of soil, which thins out towards bare rock. */
static int soil_depth(const struct canvas *canvas, int x)
{
    const int to_cliff = max_int(canvas_x(canvas, CLIFF) - x, x - canvas_x(canvas, PLATEAU));
    const int to_rock = min_int(to_cliff, canvas_x(canvas, FOOTHILLS + 30) - x);
    return clamp_int(to_rock * 2, 0, canvas_length(canvas, 60) + ripple(canvas, 3, x, 120, 15));
}

static void draw_ground(struct canvas *canvas, const struct land *land)
{
    const uint8_t stone = canvas_material(canvas, "stone");
    const uint8_t dirt = canvas_material(canvas, "dirt");
    const uint8_t sand = canvas_material(canvas, "sand");
    const uint8_t water = canvas_material(canvas, "water");
    /* Real snow would melt in the first rain. */
    const uint8_t snow = canvas_material(canvas, "white_wall");
    const int lake = canvas_y(canvas, LAKE_LEVEL);
    for (int x = 0; x < canvas->width; x++) {
        const int top = land->surface[x];
        const int soil = soil_depth(canvas, x);
        draw_column(canvas, stone, x, top, canvas->height);
        draw_column(canvas, dirt, x, top, top + soil);
        draw_column(canvas, snow, x, top,
                    canvas_y(canvas, SNOW_LINE) + ripple(canvas, 4, x, 22, 25));
        draw_column(canvas, water, x, lake, top);
        if (x >= canvas_x(canvas, SHORE - 15) && x < canvas_x(canvas, CLIFF)) {
            draw_column(canvas, sand, x, top, top + min_int(soil, canvas_length(canvas, 22)));
        }
    }
    draw_seams(canvas, land);
    draw_pocket(canvas, "oil", "stone", canvas_roll(canvas, 100, 220), 850);
    draw_pocket(canvas, "lava", canvas_heatproof(canvas), canvas_roll(canvas, 820, 900), 870);
}

/* A spring under an overhang of the cliff, and weed on the lake's bed. */
static void draw_lake_life(struct canvas *canvas, const struct land *land)
{
    const int edge = canvas_x(canvas, PLATEAU);
    const int lip = canvas_x(canvas, CLIFF - 8);
    const int thickness = canvas_length(canvas, 14);
    const int y = land->surface[edge] + thickness;
    const uint8_t stone = canvas_material(canvas, "stone");
    for (int x = lip; x < edge; x++) {
        const int out = edge - x;
        draw_column(canvas, stone, x, y - thickness + out * out / (3 * (edge - lip)),
                    y + thickness + max_int(x - lip - thickness, 0) * 2);
    }
    draw_area(canvas, "water_spout", (struct area){lip, y + thickness, thickness, 1});

    const uint8_t plant = canvas_material(canvas, "plant");
    const int gap = canvas_length(canvas, 50);
    for (int x = canvas_x(canvas, 450); x < canvas_x(canvas, 600) && canvas->scale >= 200;
         x += canvas_roll(canvas, 2, gap)) {
        draw_cell(canvas, plant, x, land->surface[x] - 1);
    }
}

/* Where trees can fall they stand apart, or their crowns would hold each other up. */
static void plant_trees(struct canvas *canvas, const struct land *land, int left, int end,
                        int tallest)
{
    const bool stand_apart = world_has_heat(canvas->world);
    int clear_from = canvas_x(canvas, left) - tallest / 4;
    for (int x = canvas_x(canvas, left) + tallest / 4; x < end - tallest / 8;
         x += tallest * 2 / 5 + 1) {
        const int height = tallest * canvas_roll(canvas, 55, 100) / 100;
        const bool is_pine = canvas_roll(canvas, 0, WHOLE) < left + 150;
        const int reach = height * (is_pine ? 24 : 46) / 100 + 1;
        x = stand_apart ? max_int(x, clear_from + reach) : x;
        clear_from = x + reach;
        if (x < end && clear_from <= end + tallest * 3 / 8) {
            (is_pine ? draw_pine : draw_oak)(canvas, x, land->surface[x], height);
        }
    }
}

/* Turf, reeds and trees. The bare ground between two groves keeps most fires to one. */
static void plant_grove(struct canvas *canvas, const struct land *land, int left, int right)
{
    const uint8_t dirt = canvas_material(canvas, "dirt");
    const uint8_t leaf = canvas_material(canvas, "leaf");
    const uint8_t plant = canvas_material(canvas, "plant");
    const int first = canvas_x(canvas, left);
    const int end = canvas_x(canvas, right);
    const int tallest = canvas_length(canvas, 210);
    int top = canvas->height;
    int bottom = 0;
    for (int x = first; x < end; x++) {
        const int y = land->surface[x];
        const int turf = y - canvas_length(canvas, canvas_roll(canvas, 6, 12));
        draw_column(canvas, dirt, x, y, y + 2);
        draw_column(canvas, leaf, x, turf, y);
        if (canvas_roll(canvas, 0, 11) == 0) {
            draw_cell(canvas, plant, x, turf - 1);
        }
        top = min_int(top, y - tallest * 11 / 10);
        bottom = max_int(bottom, y);
    }
    plant_trees(canvas, land, left, end, tallest);
    const struct area grove = {first - tallest / 4, top, end - first + tallest * 5 / 8,
                               bottom - top + 1};
    add_regrowth(canvas, grove);
    /* Leaves drink faster than it rains, or ponds would stand between the crowns. */
    canvas_drain(canvas, grove, "leaf", 8);
}

static void add_cloud(struct canvas *canvas, int number)
{
    const int height = max_int(canvas_length(canvas, canvas_roll(canvas, 55, 85)), 4);
    const int width = min_int(height * 7 / 2, canvas->width / CLOUD_COUNT - 1);
    const int base = canvas_y(canvas, canvas_roll(canvas, 190, 270));
    const struct area area = {canvas->width * number / CLOUD_COUNT, base - height, width, height};
    draw_oval(canvas, "mist", (struct area){area.x, base - height / 2, width, height / 2});
    for (int puff = 0; puff < 4; puff++) {
        const int size = height * canvas_roll(canvas, 60, 75) / 100 + (puff == 1 ? height / 4 : 0);
        const int x = area.x + width / 12 + (width * 5 / 6 - size * 5 / 4) * puff / 3;
        draw_oval(canvas, "mist", (struct area){x, base - size, size * 5 / 4, size});
    }
    const int pace = canvas_roll(canvas, 7, 13);
    const int first_drop = WEATHER_STEPS * (number * 2 % CLOUD_COUNT) / CLOUD_COUNT;
    canvas_add_with_pattern(canvas,
                            (struct actor){.kind = ACTOR_CLOUD,
                                           .area = area,
                                           .duty = {WEATHER_STEPS, first_drop, WEATHER_STEPS / 3},
                                           .material = canvas_material(canvas, "water"),
                                           .chance = CERTAIN / 100,
                                           .size = pace * DEFAULT_HEIGHT / canvas->scale + 1});
}

static void add_weather(struct canvas *canvas)
{
    canvas->world->settings[SETTING_WIND] = 25;
    for (int i = 0; i < CLOUD_COUNT; i++) {
        add_cloud(canvas, i);
    }
    canvas_add(canvas, (struct actor){.kind = ACTOR_LIGHTNING,
                                      .area = canvas_area(canvas, 0, 280, WHOLE, LAKE_LEVEL),
                                      .duty = {STORM_STEPS, STORM_STEPS / 2, 1},
                                      .material = canvas_material(canvas, "lightning"),
                                      .target = canvas_material(canvas, "fire")});

    /* Water leaves by the lake's surface and by soaking in, so what people pour into vessels of
       their own stays there. */
    struct area surface = canvas_area(canvas, SHORE, LAKE_LEVEL, PLATEAU, LAKE_LEVEL);
    surface.y--;
    canvas_weather(canvas, surface, "water", 20);
    const struct area uplands = canvas_area(canvas, 0, 300, WHOLE, LAKE_LEVEL);
    canvas_weather(canvas, uplands, "ash", 10 * SECOND);
    drain_dirt(canvas, uplands, 80);
    /* What falls behind the mountain runs off the edge of the world. */
    const struct area edge = {canvas->width - 1, uplands.y, 1, uplands.height};
    canvas_weather(canvas, edge, "water", 4);
}

/* Their seeds perish on bare rock, where no fire would ever clear the plants and they would dam the
   rain. */
static void add_birds(struct canvas *canvas)
{
    static const char *const rocks[] = {"stone", "white_wall"};
    canvas->world->settings[SETTING_SEPARATION] = 90;
    canvas->world->settings[SETTING_ALIGNMENT] = 22;
    canvas->world->settings[SETTING_CARRY] = 15; /* or they would beat against the mountain */
    canvas_birds(canvas, 480, 450, 130, clamp_int(canvas->scale / 10, 12, 60));
    for (size_t i = 0; i < COUNT_OF(rocks); i++) {
        canvas_add(canvas,
                   (struct actor){.kind = ACTOR_SOAK,
                                  .area = canvas_area(canvas, CLIFF - 10, 280, WHOLE, LAKE_LEVEL),
                                  .material = canvas_material(canvas, rocks[i]),
                                  .target = canvas_material(canvas, "seed"),
                                  .chance = CERTAIN / SECOND});
    }
}

/* A seed that sprouts in the rain before it perishes would still make a dam, on the beach and on
   the rocks. */
static void add_wilting(struct canvas *canvas)
{
    const struct area barrens[] = {canvas_area(canvas, SHORE - 20, 100, PLATEAU + 5, LAKE_LEVEL),
                                   canvas_area(canvas, FOOTHILLS + 15, 100, WHOLE, LAKE_LEVEL)};
    for (size_t i = 0; i < COUNT_OF(barrens); i++) {
        canvas_weather(canvas, barrens[i], "plant", 10 * SECOND);
    }
}

/* The ants and bees have the clearing between the first two groves. */
static void add_creatures(struct canvas *canvas)
{
    const int few = clamp_int(canvas->scale / 50, 2, 30);
    const struct area clearing = canvas_area(canvas, 152, 500, 183, 560);
    canvas_stock(canvas, canvas_area(canvas, 440, LAKE_LEVEL + 25, 620, 800), "fish", "water", few);
    canvas_stock(canvas, canvas_area(canvas, 20, 560, 300, 720), "worm", "dirt", few);
    canvas_stock(canvas, clearing, "ant", "empty", few);
    canvas_stock(canvas, clearing, "bee", "empty", few / 2 + 1);
}

void build_ecosystem(struct canvas *canvas)
{
    struct land land = {0};
    shape_land(canvas, &land);
    draw_ground(canvas, &land);
    draw_lake_life(canvas, &land);
    plant_grove(canvas, &land, 0, 150);
    plant_grove(canvas, &land, 185, SHORE - 20);
    plant_grove(canvas, &land, PLATEAU + 5, FOOTHILLS + 15);
    add_weather(canvas);
    draw_night_sky(canvas, 500); /* above the clouds' way */
    add_birds(canvas);
    if (world_has_heat(canvas->world)) {
        add_wilting(canvas);
        add_creatures(canvas);
    }
}
