/* What people build with liquids. Each is drawn in several shapes, and every other one mirrored. */
#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/snapshot/snapshot.h"
#include "sim/builds.h"

enum { GRAVITY = 300 };

static int depth_at(struct build it, const char *material, int x)
{
    return count_within(it, material, x, 0, 1, it.world->grid.height);
}

/* The highest row that holds the material in some columns, or the world's height. */
static int top_of(struct build it, const char *material, int x, int width)
{
    int y = 0;
    while (y < it.world->grid.height && count_within(it, material, x, y, width, 1) == 0) {
        y++;
    }
    return y;
}

/* How far the material has got along the floor. */
static int front_of(struct build it, const char *material)
{
    int x = it.world->grid.width;
    while (x > 0 && count_within(it, material, x - 1, it.world->grid.height - 1, 1, 1) == 0) {
        x--;
    }
    return x;
}

static void assert_level(struct build it, const char *material, int first, int width, int within)
{
    int lowest = 0;
    for (int x = first; x < first + width; x++) {
        lowest = max_int(lowest, top_of(it, material, x, 1));
    }
    assert_between(lowest - top_of(it, material, first, width), 0, within);
}

/* Waits for the world to sleep, with all of the water that it had. */
static void come_to_rest(struct build it, int water, int most_ticks)
{
    settle(it.world, most_ticks);
    assert_int_equal(count_of(it.world, "water"), water);
}

static void flood(struct build it, const char *material, int x, int y)
{
    apply(it.world, "{'type':'fill','material':'%s','x':%d,'y':%d}", material, left_of(it, x, 1),
          y);
}

static const int dam_widths[] = {50, 50, 20, 32};

/* A column twice as high as it is wide, in a box five widths long. */
static struct build dam(const char *liquid, int width, size_t number)
{
    const struct build it = begin(5 * width, 3 * width, number);
    draw(it, liquid, 0, width, width, 2 * width);
    return it;
}

TEST(a_dam_breaks_as_in_martin_and_moyces_experiment)
{
    static const double times[] = {1.19, 1.98, 2.51, 3.33};
    static const double fronts[] = {1.44, 2.33, 3.00, 4.11};
    for (size_t i = 0; i < COUNT_OF(dam_widths); i++) {
        const int width = dam_widths[i];
        const struct build it = dam("water", width, i);
        for (size_t n = 0; n < COUNT_OF(times); n++) {
            const long tick = lround(SECOND * times[n] / sqrt(2.0 * GRAVITY / width));
            step_times(it.world, (int)(tick - (long)world_tick(it.world)));
            assert_between(front_of(it, "water") / (fronts[n] * width), 0.8, 1.2);
        }
        world_destroy(it.world);
    }
}

TEST(the_wave_runs_up_the_far_wall_comes_back_and_settles)
{
    for (size_t i = 0; i < COUNT_OF(dam_widths); i++) {
        const int width = dam_widths[i];
        const int depth = 2 * width / 5;
        const struct build it = dam("water", width, i);
        STEP_UNTIL(it, depth_at(it, "water", 5 * width - 1) >= 1.5 * depth, 3 * SECOND);
        STEP_UNTIL(it, depth_at(it, "water", 0) < 0.8 * depth, 3 * SECOND);
        STEP_UNTIL(it, depth_at(it, "water", 0) > 1.2 * depth, 6 * SECOND);
        come_to_rest(it, 2 * width * width, MINUTE - (int)world_tick(it.world));
        assert_level(it, "water", 0, 5 * width, 1);
        world_destroy(it.world);
    }
}

static int front_after_two_seconds(const char *liquid, int spread)
{
    const struct build it = begin(400, 44, 0);
    apply(it.world, "{'type':'set','spread':%d}", spread);
    draw(it, liquid, 0, 4, 40, 40);
    step_times(it.world, 2 * SECOND);
    const int front = front_of(it, liquid);
    world_destroy(it.world);
    return front - 40;
}

TEST(a_thicker_liquid_is_slower)
{
    const int water = front_after_two_seconds("water", 3);
    assert_between(front_after_two_seconds("oil", 3), water / 2.0, water - 1);
    assert_between(front_after_two_seconds("lava", 3), 3, water / 3.0);
    assert_between(front_after_two_seconds("mud", 3), 3, water / 3.0);
}

TEST(with_more_spread_a_liquid_runs_faster)
{
    static const char *const liquids[] = {"water", "mud"};
    static const int spreads[] = {1, 2, 3, 5, 8};
    for (size_t i = 0; i < COUNT_OF(liquids); i++) {
        int slower = front_after_two_seconds(liquids[i], 0);
        assert_int_equal(slower, 0);
        for (size_t n = 0; n < COUNT_OF(spreads); n++) {
            const int front = front_after_two_seconds(liquids[i], spreads[n]);
            assert_between(front, slower + 1, 360);
            slower = front;
        }
    }
}

TEST(poured_water_does_not_stand_in_a_heap)
{
    const struct build it = begin(256, 128, 0);
    for (int tick = 0; tick < 250; tick++) {
        draw(it, "water", 122, 0, 12, 1);
        world_step(it.world);
    }
    const int water = count_of(it.world, "water");
    assert_between(water, 0.95 * 250 * 12, 250 * 12); /* the stream does not back up */
    step_times(it.world, 128 + 30);
    assert_between(depth_at(it, "water", 128), 0, 2.0 * water / 256);
    come_to_rest(it, water, MINUTE);
    assert_level(it, "water", 0, 256, 1);
    world_destroy(it.world);
}

/* The mean column of the water in a row, from `first` on. */
static double middle_of_jet(struct build it, int first, int y, int ticks)
{
    double sum = 0;
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        world_step(it.world);
        for (int x = first; x < it.world->grid.width; x++) {
            const int found = count_within(it, "water", x, y - 1, 1, 2);
            sum += found * x;
            count += found;
        }
    }
    assert_between(count, 10, INT32_MAX);
    return sum / count;
}

TEST(a_jet_lands_as_far_off_as_torricelli_says)
{
    static const struct {
        int height, thickness, hole, lean;
    } shapes[] = {{120, 2, 2, 0}, {60, 1, 1, 0}, {90, 3, 3, 0}, {100, 3, 3, 9}, {80, 1, 2, -7}};
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        const int height = shapes[i / 3].height;
        const int thickness = shapes[i / 3].thickness;
        const int lean = shapes[i / 3].lean;
        const int head = height * (int)(i % 3 + 1) / 4;
        const struct build it = begin(240, height + 6, i);
        const struct point wall[] = {{(int16_t)(80 + lean), 0}, {80, (int16_t)(height + 6)}};
        draw_path(it, "wall", wall, 2, thickness / 2);
        draw(it, "wall", 80, 0, lean == 0 ? thickness - thickness / 2 : 1, lean == 0 ? height : 1);
        draw(it, "pit", 84, height + 5, 156, 1);
        flood(it, "water", 1, 5);
        const int x = 80 + lean * (height - head) / height;
        draw(it, "empty", x - 3, head, 7, shapes[i / 3].hole);
        step_times(it.world, SECOND);
        const double range = middle_of_jet(it, 84, height, SECOND / 2) - x;
        assert_between(range / (2 * sqrt(head * (height - head))), 0.75, 1.25);
        world_destroy(it.world);
    }
}

struct pipe {
    int radius;    /* of its bore */
    int thickness; /* of its wall */
    int slant;     /* how far its upright parts lean */
};

static const struct pipe pipes[] = {{2, 2, 0}, {1, 2, 0}, {3, 3, 0},  {2, 2, 7},
                                    {1, 3, 4}, {4, 2, 5}, {2, 3, -6}, {3, 2, 11}};

/* Some of these drains lie across the border between two strips of regions. The narrowest pipes
   fall short of half the head, as docs/momentum.md says. */
TEST(an_empty_pipe_fills_from_its_tank_and_makes_a_fountain)
{
    enum { SURFACE = 6, MOUTH = 110 };
    for (size_t i = 0; i < 6; i++) {
        const struct build it = begin(192, 150, i);
        const int16_t x = (int16_t)(58 + 2 * i);
        const int radius = 1 + (int)i % 3;
        const struct point path[] = {
            {x, 46}, {(int16_t)(x + i), 125}, {85, 140}, {140, 138}, {150, 127}, {150, MOUTH}};
        draw_path(it, "wall", path, 6, radius + 2);
        draw_vessel(it, "wall", 4, SURFACE, 120, 40, 2);
        draw_path(it, "empty", path, 6, radius);
        draw(it, "water", 4, SURFACE, 120, 40);
        draw(it, "empty", 140, MOUTH - 10, 20, 10);
        step_times(it.world, 4 * SECOND);
        assert_between((MOUTH - top_of(it, "water", 130, 60)) / (double)(MOUTH - SURFACE),
                       radius == 1 ? 0.3 : 0.5, 1.1);
        assert_between(top_of(it, "water", x - 4, 9) - top_of(it, "water", 10, 30), -4, 8);
        world_destroy(it.world);
    }
}

TEST(a_funnel_drains_with_no_spike_standing_over_its_neck)
{
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(150, 130, i);
        const int16_t neck = (int16_t)(72 + i);
        draw_path(it, "wall", (struct point[]){{0, 20}, {60, 90}, {62, 110}}, 3, 2);
        draw_path(it, "wall", (struct point[]){{140, 20}, {(int16_t)(neck + 2), 90}, {neck, 110}},
                  3, 2);
        draw(it, "pit", 0, 129, 150, 1);
        draw_path(it, "water", (struct point[]){{50, 20}, {90, 20}}, 2, 16);
        step_times(it.world, 2 * SECOND);
        assert_level(it, "water", 56, 24, 8);
        STEP_UNTIL(it, count_of(it.world, "water") < 20, 20 * SECOND);
        world_destroy(it.world);
    }
}

TEST(water_drawn_just_over_a_rough_floor_settles_without_great_waves)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(130, 110, i);
        draw_path(it, "stone", (struct point[]){{0, 105}, {129, 107}}, 2, 2);
        draw(it, "water", 0, 20, 130, 83);
        for (int tick = 0; tick < SECOND; tick += 5) {
            step_times(it.world, 5);
            assert_between(top_of(it, "water", 0, 130), 17, 22);
        }
        world_destroy(it.world);
    }
}

TEST(a_fountain_rises_to_over_half_its_head)
{
    enum { SURFACE = 6, MOUTH = 86 };
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        const int radius = pipes[i].radius;
        const int slant = pipes[i].slant;
        const struct build it = begin(190, 120, i);
        const struct point path[] = {{50, 44},
                                     {(int16_t)(50 + slant), 100},
                                     {(int16_t)(140 - slant), (int16_t)(104 + slant / 2)},
                                     {140, (int16_t)(104 - abs(slant))},
                                     {(int16_t)(140 + slant / 4), MOUTH - 4}};
        draw_path(it, "wall", path, 5, radius + pipes[i].thickness);
        draw_vessel(it, "wall", 4, SURFACE, 100, 40, pipes[i].thickness);
        draw(it, "water", 4, SURFACE, 100, 40);
        draw_path(it, "water", path, 5, radius);
        draw(it, "empty", 125, MOUTH - 20, 40, 20);
        int top = MOUTH;
        for (int tick = 0; tick < 3 * SECOND; tick += 10) {
            step_times(it.world, 10);
            top = min_int(top, top_of(it, "water", 115, 75));
        }
        assert_between((MOUTH - top) / (double)(MOUTH - SURFACE), 0.5, 1.1);
        world_destroy(it.world);
    }
}

TEST(a_full_siphon_drains_its_tank_to_the_inlet_and_stops)
{
    enum { INLET = 60, FLOOR = 74 };
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        const int radius = pipes[i].radius;
        const int slant = pipes[i].slant;
        const struct build it = begin(128, 128, i);
        const struct point path[] = {{40, INLET + 4},
                                     {(int16_t)(40 + slant), 16},
                                     {80, (int16_t)(16 - slant / 2)},
                                     {(int16_t)(90 + slant), 104}};
        draw_vessel(it, "wall", 4, 30, 56, FLOOR - 30, pipes[i].thickness);
        draw(it, "water", 4, 34, 56, FLOOR - 34);
        draw_path(it, "wall", path, 4, radius + pipes[i].thickness);
        draw_path(it, "water", path, 4, radius);
        draw(it, "water", 4, INLET, 56, FLOOR - INLET);
        draw(it, "empty", 70, 100, 50, 20);
        draw(it, "pit", 0, 127, 128, 1);
        STEP_UNTIL(it, top_of(it, "water", 8, 20) >= INLET - 2, MINUTE);
        settle(it.world, 30 * SECOND);
        /* When the air gets in, the rising leg and half of the crown run back. */
        const int run_back = (2 * radius + 1) * (INLET - 16 + (40 - slant) / 2);
        assert_between(count_within(it, "water", 4, 30, 56, FLOOR - 30), 56 * (FLOOR - INLET - 3),
                       56 * (FLOOR - INLET + 2) + run_back);
        world_destroy(it.world);
    }
}

/* Its arms are at x = 20 and x = 80, and hold water from row 50 down. */
static struct build u_tube(struct pipe pipe, size_t number)
{
    const struct build it = begin(100, 110, number);
    const struct point path[] = {{20, -9},
                                 {20, 70},
                                 {(int16_t)(20 + abs(pipe.slant)), 96},
                                 {(int16_t)(80 - abs(pipe.slant)), (int16_t)(96 + pipe.slant / 2)},
                                 {80, 70},
                                 {80, -9}};
    draw_path(it, "wall", path, 6, pipe.radius + pipe.thickness);
    draw_path(it, "water", path, 6, pipe.radius);
    draw(it, "empty", 20 - pipe.radius, 0, 2 * pipe.radius + 1, 50);
    draw(it, "empty", 80 - pipe.radius, 0, 2 * pipe.radius + 1, 50);
    return it;
}

TEST(water_swings_in_a_u_tube_and_finds_its_level)
{
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        const struct build it = u_tube(pipes[i], i);
        draw(it, "water", 20 - pipes[i].radius, 20, 2 * pipes[i].radius + 1, 30);
        const int water = count_of(it.world, "water");
        STEP_UNTIL(it, top_of(it, "water", 80, 1) < top_of(it, "water", 20, 1) - 4, 5 * SECOND);
        come_to_rest(it, water, MINUTE);
        assert_between(top_of(it, "water", 80, 1) - top_of(it, "water", 20, 1), -1, 1);
        world_destroy(it.world);
    }
}

TEST(ten_rows_of_oil_on_one_arm_part_the_levels_by_eight)
{
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        const struct build it = u_tube(pipes[i], i);
        draw(it, "oil", 20 - pipes[i].radius, 40, 2 * pipes[i].radius + 1, 10);
        come_to_rest(it, count_of(it.world, "water"), MINUTE);
        assert_between(top_of(it, "water", 20, 1) - top_of(it, "water", 80, 1), 6, 10);
        world_destroy(it.world);
    }
}

TEST(a_tank_empties_through_a_hole_in_its_floor_into_the_one_below)
{
    static const struct {
        int width, thickness;
    } holes[] = {{1, 1}, {2, 3}, {4, 1}, {8, 2}, {30, 2}};
    for (size_t i = 0; i < COUNT_OF(holes); i++) {
        const struct build it = begin(80, 90, i);
        draw_vessel(it, "wall", 10, 4, 60, 30, holes[i].thickness);
        draw(it, "water", 10, 10, 60, 24);
        draw(it, "empty", 30, 34, holes[i].width, holes[i].thickness);
        come_to_rest(it, 60 * 24, MINUTE);
        assert_between(count_within(it, "water", 0, 0, 80, 40), 0, 59); /* less than a row clings */
        assert_level(it, "water", 0, 7, 1);
        world_destroy(it.world);
    }
}

TEST(a_wave_passes_over_rough_ground_and_under_an_overhang)
{
    static const struct point ground[] = {{40, 70}, {55, 60},  {62, 68}, {90, 58},
                                          {93, 69}, {130, 63}, {160, 70}};
    static const struct point overhang[] = {{70, 0}, {66, 44}, {80, 50}, {110, 52}, {114, 0}};
    for (size_t i = 0; i < 4; i++) {
        const struct build it = begin(160, 70, i);
        draw_path(it, "wall", ground, COUNT_OF(ground), 1 + (int)i);
        draw_path(it, "wall", overhang, COUNT_OF(overhang), (int)i / 2);
        draw(it, "water", 0, 0, 54, 54);
        come_to_rest(it, 54 * 54, MINUTE);
        assert_between(top_of(it, "water", 10, 1) - top_of(it, "water", 150, 1), -1, 1);
        world_destroy(it.world);
    }
}

TEST(no_wave_or_jet_passes_a_wall_one_cell_thick)
{
    static const struct point walls[][3] = {{{60, 0}, {60, 30}, {60, 63}},
                                            {{30, 0}, {60, 30}, {93, 63}},
                                            {{93, 0}, {60, 33}, {30, 63}},
                                            {{40, 0}, {110, 40}, {35, 63}}};
    for (size_t i = 0; i < 2 * COUNT_OF(walls); i++) {
        const struct build it = begin(128, 64, i);
        apply(it.world, "{'type':'set','gravity':%d}", i % 3 == 0 ? 2000 : GRAVITY);
        draw_path(it, "wall", walls[i / 2], 3, 0);
        draw(it, "water", 0, 0, 28, 64);
        apply(it.world, "{'type':'blast','x':%d,'y':55,'radius':20}", left_of(it, 8, 1));
        step_times(it.world, 5 * SECOND);
        flood(it, "glass", 127, 0);
        for (int y = 0; y < 64; y++) {
            int x = 127;
            while (count_within(it, "wall", x, y, 1, 1) == 0) {
                assert_int_equal(count_within(it, "glass", x--, y, 1, 1), 1);
            }
        }
        assert_int_equal(count_of(it.world, "water"), 28 * 64);
        world_destroy(it.world);
    }
}

TEST(a_slurry_has_no_waves_until_its_grains_have_sunk)
{
    const struct build it = begin(160, 100, 0);
    draw(it, "water", 0, 40, 160, 60);
    draw(it, "sand", 60, 45, 30, 30);
    step_times(it.world, 2);
    assert_false(it.world->waves.is_too_fine);

    for (int y = 41; y < 100; y += 2) {
        draw(it, "sand", 0, y, 160, 1);
    }
    const int water = count_of(it.world, "water");
    step_times(it.world, 2);
    assert_true(it.world->waves.is_too_fine);
    STEP_UNTIL(it, !it.world->waves.is_too_fine, 3 * SECOND);
    come_to_rest(it, water, MINUTE);
    assert_level(it, "water", 0, 160, 2);
    world_destroy(it.world);
}

/* Strokes of wall and blocks of liquids, which do not react. The mud dries, to dirt that soaks up
 * nothing. */
static struct build rough_world(uint32_t seed)
{
    static const char *const fluids[] = {"water", "oil", "water", "mud", "smoke", "water"};
    const char *thirstless = "{'base':'standard','materials':[{'name':'dirt','reactions':[]}]}";
    const struct build it = {empty_world(100, 64, seed + 1, thirstless), seed % 2 == 1};
    for (uint32_t n = 0; n < 13; n++) {
        int at[5];
        for (uint32_t k = 0; k < COUNT_OF(at); k++) {
            at[k] = dice_below(dice_mix(dice_mix(seed, n), k), 100);
        }
        const struct point line[] = {
            {(int16_t)at[0], (int16_t)(20 + at[1] / 2)},
            {(int16_t)(at[0] + at[2] / 2 - 25), (int16_t)(4 + at[1] / 2 + at[3] / 3)}};
        if (n < 6) {
            draw(it, fluids[seed % 2 == 0 ? n : 0], at[0] - 10, at[1] / 2, 8 + at[2] / 4,
                 8 + at[3] / 5);
        } else {
            draw_path(it, "wall", line, 2, at[4] % 3);
        }
    }
    return it;
}

static void assert_no_wall_of_liquid(const struct world *world)
{
    const struct grid *grid = &world->grid;
    for (int y = 1; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            for (int side = -1; side <= 1; side += 2) {
                if (is_liquid(&world->rules, grid_material(grid, x, y)) &&
                    is_liquid(&world->rules, grid_material(grid, x, y - 1)) &&
                    grid_material(grid, x + side, y) == EMPTY &&
                    grid_material(grid, x + side, y - 1) == EMPTY) {
                    fail_msg("seed %u: liquid stands upright at %d,%d", world_seed(world), x, y);
                }
            }
        }
    }
}

TEST(liquids_come_to_rest_in_any_rough_world)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        const struct build it = rough_world(seed);
        const int oil = count_of(it.world, "oil");
        come_to_rest(it, count_of(it.world, "water"), MINUTE);
        assert_int_equal(count_of(it.world, "oil"), oil);
        assert_no_wall_of_liquid(it.world);
        world_destroy(it.world);
    }
}

TEST(liquids_in_many_layers_have_no_waves_until_they_have_parted)
{
    struct world *world = empty_world(120, 120, 1, NULL);
    for (int layer = 0; layer < 16; layer++) {
        fill(world, layer % 2 == 0 ? "oil" : "water", 0, 116 - 4 * layer, 120, 4);
    }
    world_step(world);
    assert_true(world->waves.is_too_fine);
    struct world *resumed = copy_of(world);
    for (int tick = 0; world->waves.is_too_fine; tick++) {
        assert_true(tick < 20 * TICKS_PER_SECOND);
        world_step(world);
        world_step(resumed);
    }
    assert_int_equal(state_checksum(world), state_checksum(resumed));
    world_destroy(resumed);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dam_breaks_as_in_martin_and_moyces_experiment),
        cmocka_unit_test(the_wave_runs_up_the_far_wall_comes_back_and_settles),
        cmocka_unit_test(a_thicker_liquid_is_slower),
        cmocka_unit_test(with_more_spread_a_liquid_runs_faster),
        cmocka_unit_test(poured_water_does_not_stand_in_a_heap),
        cmocka_unit_test(a_jet_lands_as_far_off_as_torricelli_says),
        cmocka_unit_test(an_empty_pipe_fills_from_its_tank_and_makes_a_fountain),
        cmocka_unit_test(a_funnel_drains_with_no_spike_standing_over_its_neck),
        cmocka_unit_test(water_drawn_just_over_a_rough_floor_settles_without_great_waves),
        cmocka_unit_test(a_fountain_rises_to_over_half_its_head),
        cmocka_unit_test(a_full_siphon_drains_its_tank_to_the_inlet_and_stops),
        cmocka_unit_test(water_swings_in_a_u_tube_and_finds_its_level),
        cmocka_unit_test(ten_rows_of_oil_on_one_arm_part_the_levels_by_eight),
        cmocka_unit_test(a_tank_empties_through_a_hole_in_its_floor_into_the_one_below),
        cmocka_unit_test(a_wave_passes_over_rough_ground_and_under_an_overhang),
        cmocka_unit_test(no_wave_or_jet_passes_a_wall_one_cell_thick),
        cmocka_unit_test(a_slurry_has_no_waves_until_its_grains_have_sunk),
        cmocka_unit_test(liquids_come_to_rest_in_any_rough_world),
        cmocka_unit_test(liquids_in_many_layers_have_no_waves_until_they_have_parted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
