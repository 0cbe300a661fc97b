/* What people build with heat. Each is drawn in several shapes, and every other one mirrored. */
#include "base/memory.h"
#include "sim/builds.h"

static void draw_at(struct build it, const char *material, int x, int y, int width, int height,
                    int temperature)
{
    fill_at(it.world, material, left_of(it, x, width), y, width, height, temperature);
}

static struct reading measure(struct build it, const char *material, int x, int y, int width,
                              int height)
{
    return reading_in(it.world, material, left_of(it, x, width), y, width, height);
}

TEST(blocks_of_copper_at_400_and_0_meet_at_200)
{
    static const int sides[] = {10, 27};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const int side = sides[i];
        const struct build it = begin(64, 32, i);
        draw(it, "wall", 0, 0, 64, 32);
        draw_at(it, "copper", 3, 2, side, side, 400);
        draw_at(it, "copper", 3 + side, 2, side, side, 0);
        step_times(it.world, 20 * SECOND);
        const struct reading copper = reading_of(it.world, "copper");
        assert_between(copper.mean, 199.9, 200.1);
        assert_between(copper.most - copper.least, 0, 8);
        world_destroy(it.world);
    }
}

TEST(a_lagged_rod_has_a_straight_line_of_temperature)
{
    static const struct {
        const char *rod, *lagging;
        int length, thickness;
    } shapes[] = {{"copper", "wall", 50, 4},
                  {"copper", "insulation", 100, 2},
                  {"metal", "insulation", 30, 3}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const int length = shapes[i].length;
        const int thickness = shapes[i].thickness;
        const struct build it = begin(length + 12, 16, i);
        draw(it, shapes[i].lagging, 5, 3, length, thickness + 4);
        draw(it, shapes[i].rod, 5, 5, length, thickness);
        draw_at(it, "heater", 2, 5, 3, thickness, 500);
        draw_at(it, "cooler", 5 + length, 5, 3, thickness, 0);
        step_times(it.world, 40 * SECOND);
        for (int x = 0; x < length; x++) {
            const double line = 500 - 500.0 * (x + 1) / (length + 1);
            assert_between(measure(it, shapes[i].rod, 5 + x, 5, 1, thickness).mean - line, -15, 15);
        }
        world_destroy(it.world);
    }
}

/* From x = 10 to 110. Its end is held at 1,000 °C by a heater, or else only starts there. */
static struct build rod(const char *material, bool has_heater, size_t number)
{
    const struct build it = begin(120, 20, number);
    draw(it, material, 10, 8, 100, 4);
    draw_at(it, has_heater ? "heater" : material, has_heater ? 6 : 10, 8, has_heater ? 4 : 10, 4,
            1000);
    return it;
}

TEST(heat_runs_along_a_copper_rod_and_not_along_glass)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build copper = rod("copper", i == 0, i);
        STEP_UNTIL(copper, measure(copper, "copper", 109, 8, 1, 4).least > 60, 20 * SECOND);
        world_destroy(copper.world);

        const struct build glass = rod("glass", i == 0, i);
        step_times(glass.world, 20 * SECOND);
        assert_between(measure(glass, "glass", 40, 8, 70, 4).most, 20, 25);
        world_destroy(glass.world);
    }
}

TEST(drops_of_wax_along_a_rod_melt_in_order)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = rod("copper", true, i);
        const int side = 2 + (int)i;
        for (int x = 25; x <= 105; x += 20) {
            draw(it, "wax", x, 8 - side, side, side);
        }
        for (int x = 25; x <= 105; x += 20) {
            assert_int_equal(measure(it, "wax", x, 8 - side, side, side).count, side * side);
            STEP_UNTIL(it, measure(it, "wax", x, 7, side, 1).count < side, 5 * SECOND);
        }
        world_destroy(it.world);
    }
}

/* 40×20 of water from (12, 30), in a world of 64×72. */
static struct build pot(int thickness, size_t number)
{
    const struct build it = begin(64, 72, number);
    draw_vessel(it, "metal", 12, 26, 40, 24, thickness);
    draw(it, "water", 12, 30, 40, 20);
    return it;
}

TEST(a_pot_on_a_torch_turns_over_and_boils)
{
    static const struct {
        int thickness, torch_width, gap;
    } shapes[] = {{1, 40, 0}, {3, 6, 0}, {2, 40, 4}, {2, 4, 3}, {4, 10, 8}, {2, 4, 0}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const struct build it = pot(shapes[i].thickness, i);
        draw(it, "torch", 12 + (40 - shapes[i].torch_width) / 3,
             50 + shapes[i].thickness + shapes[i].gap, shapes[i].torch_width, 2);
        /* Conduction alone would leave the top cold for a minute. */
        STEP_UNTIL(it, measure(it, "water", 12, 30, 40, 4).mean > 60, 15 * SECOND);
        STEP_UNTIL(it, count_of(it.world, "steam") > 5, 30 * SECOND);
        STEP_UNTIL(it, measure(it, "water", 12, 30, 40, 20).mean > 95, 30 * SECOND);
        assert_between((double)world_tick(it.world), 0, 30 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_boiling_pot_stays_at_100_until_it_is_dry)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = pot(2, i);
        draw(it, "pit", 0, 0, 64, 1);
        draw(it, "torch", 12, 52 + 3 * (int)i, 40 - 20 * (int)i, 2);
        STEP_UNTIL(it, reading_of(it.world, "water").mean > 98, 30 * SECOND);
        while (measure(it, "water", 12, 30, 40, 20).count > 40) {
            /* The last two rows are too thin to turn over, and are cooler beyond the torch. */
            const struct reading water = measure(it, "water", 12, 30, 40, 20);
            assert_between(water.mean, water.count > 80 ? 97 : 94, 100);
            assert_between((double)world_tick(it.world), 0, MINUTE);
            step_times(it.world, 30);
        }
        STEP_UNTIL(it, reading_of(it.world, "metal").mean > 300, 20 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_cold_pot_holds_its_water_for_minutes_while_it_rusts)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = pot(1 + (int)i, i);
        step_times(it.world, 3 * MINUTE);
        const int rust = count_of(it.world, "rust");
        assert_in_range(rust, 1, 16);
        assert_int_equal(measure(it, "water", 12, 30, 40, 20).count, 800 - rust);
        world_destroy(it.world);
    }
}

TEST(a_still_leaves_salt_behind_and_gathers_fresh_water)
{
    static const struct {
        const char *vessel, *source;
        int width, lid_from;
    } shapes[] = {{"metal", "torch", 24, 28}, {"copper", "heater", 16, 2}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const int width = shapes[i].width;
        const struct build it = begin(64, 48, i);
        draw_vessel(it, "glass", 2, 4, 58, 36, 2);
        draw(it, "glass", 0, 2, 62, 2);
        draw(it, "cooler", shapes[i].lid_from, 2, 60 - shapes[i].lid_from, 2);
        draw(it, "glass", 2 + width, 20, 2, 20);
        draw(it, shapes[i].vessel, 2, 40, width, 2);
        draw(it, shapes[i].source, 2, 42, width, 2);
        draw(it, "brine", 2, 28, width, 12);
        STEP_UNTIL(it, measure(it, "water", 4 + width, 20, 56 - width, 20).count > 4 * width,
                   MINUTE);
        assert_true(measure(it, "salt", 2, 20, width, 20).count > width / 2);
        assert_int_equal(measure(it, "brine", 4 + width, 0, 56 - width, 48).count, 0);
        assert_int_equal(measure(it, "salt", 4 + width, 0, 56 - width, 48).count, 0);
        world_destroy(it.world);
    }
}

TEST(ice_melts_in_warm_water_and_cools_it)
{
    static const int sides[] = {10, 20};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const struct build it = begin(64, 40, i);
        draw_at(it, "water", 0, 8, 64, 32, 60);
        draw(it, "ice", 9, 8 + 6 * (int)i, sides[i], sides[i]);
        STEP_UNTIL(it, count_of(it.world, "ice") == 0, 40 * SECOND);
        /* It takes 90 degrees to warm and melt each cell, and 60 more to match the bath. */
        assert_between(reading_of(it.world, "water").mean, 20,
                       60 - 150.0 * sides[i] * sides[i] / (64 * 32));
        world_destroy(it.world);
    }
}

TEST(a_lake_freezes_from_the_top_and_thaws_again)
{
    static const struct {
        const char *bed;
        int depth;
    } shapes[] = {{"glass", 10}, {"wall", 40}, {"stone", 20}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const int depth = shapes[i].depth;
        const struct build it = begin(48, depth + 8, i);
        draw_vessel(it, shapes[i].bed, 4, 4, 40, depth, 4);
        draw(it, "water", 4, 4, 40, depth);
        apply(it.world, "{'type':'set','ambient':-20}");
        STEP_UNTIL(it, measure(it, "ice", 4, 4, 40, 3).count == 3 * 40, 80 * SECOND);
        assert_int_equal(measure(it, "ice", 4, 4 + depth / 2, 40, depth / 2).count, 0);
        apply(it.world, "{'type':'set','ambient':20}");
        STEP_UNTIL(it, count_of(it.world, "ice") + count_of(it.world, "snow") == 0, MINUTE);
        assert_int_equal(count_of(it.world, "water"), 40 * depth);
        world_destroy(it.world);
    }
}

TEST(a_pool_of_lava_sets_crust_first)
{
    static const char *const beds[] = {"wall", "stone", "brick"};
    for (size_t i = 0; i < COUNT_OF(beds); i++) {
        const int width = 50 - 10 * (int)i;
        const struct build it = begin(64, 20, i);
        draw_vessel(it, beds[i], 6, 8, width, 6, 6);
        draw(it, "lava", 6, 8, width, 6);
        STEP_UNTIL(it, measure(it, "stone", 6, 8, width, 1).count > width * 9 / 10, MINUTE);
        assert_between(measure(it, "lava", 6, 9, width, 5).count, 2 * width, 5 * width);
        STEP_UNTIL(it, count_of(it.world, "lava") == 0, MINUTE);
        world_destroy(it.world);
    }
}

static int height_of_ground(struct build it, int x)
{
    const int height = it.world->grid.height;
    return height - measure(it, "empty", x, 0, 1, height).count;
}

TEST(a_spout_of_lava_builds_a_cone)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(128, 48 + 32 * (int)i, i);
        draw(it, "lava_spout", 60, 2, 2 + (int)i, 1);
        step_times(it.world, 30 * SECOND);
        for (int side = -1; side <= 1; side += 2) {
            const int flank = height_of_ground(it, 60 + side * 15);
            assert_true(measure(it, "stone", 60 + side * 15, 0, 1, it.world->grid.height).count >
                        flank / 2);
            assert_between(flank, height_of_ground(it, 60 + side * 50) + 3,
                           height_of_ground(it, 58) - 3);
        }
        world_destroy(it.world);
    }
}

/* A hearth of lit coal, whose top is at y = 24, with a step down on its right to a mould. */
static struct build furnace(const char *lining, size_t number)
{
    const struct build it = begin(64, 56, number);
    draw_vessel(it, lining, 4, 24, 28, 10, 2);
    draw(it, lining, 2, 4, 2, 20);
    draw_vessel(it, "brick", 34, 42, 24, 10, 2);
    draw(it, lining, 32, 34, 2, 8);
    draw(it, "coal", 4, 24, 28, 10);
    draw(it, "fire", 4, 23, 4, 1);
    return it;
}

TEST(a_furnace_melts_metal_which_sets_in_a_mould)
{
    static const struct {
        const char *lining;
        int side, gap;
    } shapes[] = {{"brick", 10, 0}, {"wall", 14, 0}, {"brick", 10, 3}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const int side = shapes[i].side;
        const struct build it = furnace(shapes[i].lining, i);
        draw(it, "metal", 14, 18 - shapes[i].gap, side, 6);
        STEP_UNTIL(it, count_of(it.world, "molten_metal") > 0, 20 * SECOND);
        STEP_UNTIL(it, measure(it, "metal", 34, 42, 24, 10).count > side, MINUTE);
        world_destroy(it.world);
    }
}

TEST(metal_melts_in_a_crucible_of_brick)
{
    const struct build it = furnace("brick", 0);
    draw_vessel(it, "brick", 12, 12, 14, 10, 2);
    draw(it, "metal", 12, 18, 14, 4);
    STEP_UNTIL(it, count_of(it.world, "molten_metal") == 14 * 4, 30 * SECOND);
    world_destroy(it.world);
}

TEST(a_furnace_makes_glass_of_sand)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = furnace("brick", i);
        draw(it, "sand", 14, 20 - 3 * (int)i, 12, 4 + 3 * (int)i);
        STEP_UNTIL(it, count_of(it.world, "molten_glass") > 0, 20 * SECOND);
        STEP_UNTIL(it, count_of(it.world, "glass") > 30, MINUTE);
        world_destroy(it.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_of_copper_at_400_and_0_meet_at_200),
        cmocka_unit_test(a_lagged_rod_has_a_straight_line_of_temperature),
        cmocka_unit_test(heat_runs_along_a_copper_rod_and_not_along_glass),
        cmocka_unit_test(drops_of_wax_along_a_rod_melt_in_order),
        cmocka_unit_test(a_pot_on_a_torch_turns_over_and_boils),
        cmocka_unit_test(a_boiling_pot_stays_at_100_until_it_is_dry),
        cmocka_unit_test(a_cold_pot_holds_its_water_for_minutes_while_it_rusts),
        cmocka_unit_test(a_still_leaves_salt_behind_and_gathers_fresh_water),
        cmocka_unit_test(ice_melts_in_warm_water_and_cools_it),
        cmocka_unit_test(a_lake_freezes_from_the_top_and_thaws_again),
        cmocka_unit_test(a_pool_of_lava_sets_crust_first),
        cmocka_unit_test(a_spout_of_lava_builds_a_cone),
        cmocka_unit_test(a_furnace_melts_metal_which_sets_in_a_mould),
        cmocka_unit_test(metal_melts_in_a_crucible_of_brick),
        cmocka_unit_test(a_furnace_makes_glass_of_sand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
