/* How powders, liquids and gases move. */
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "sim/support.h"

enum { BOX_WIDTH = 256, BOX_HEIGHT = 128 };

/* Liquids have no momentum in this pack. waves_test.c tells what they do in the standard one. */
static const char classic[] = "{'base':'classic'}";

static struct world *box(uint32_t seed)
{
    return empty_world(BOX_WIDTH, BOX_HEIGHT, seed, NULL);
}

static struct world *classic_box(void)
{
    return empty_world(BOX_WIDTH, BOX_HEIGHT, 1, classic);
}

static int depth_at(const struct world *world, const char *material, int x)
{
    return count_in(world, material, x, 0, 1, world->grid.height);
}

/* The deepest less the shallowest, of `width` columns from `first`. */
static int unevenness(const struct world *world, const char *material, int first, int width)
{
    int least = INT32_MAX;
    int most = 0;
    for (int x = first; x < first + width; x++) {
        least = min_int(least, depth_at(world, material, x));
        most = max_int(most, depth_at(world, material, x));
    }
    return most - least;
}

static int steepest_step(const struct world *world)
{
    int steepest = 0;
    for (int x = 0; x + 1 < world->grid.width; x++) {
        steepest = max_int(steepest, unevenness(world, "sand", x, 2));
    }
    return steepest;
}

/* Feeds a solid stream from the middle of the top row, a row in each tick. */
static void pour(struct world *world, const char *material, int width, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        fill(world, material, (world->grid.width - width) / 2, 0, width, 1);
        world_step(world);
    }
}

static void assert_becomes(const char *before, int ticks, const char *after)
{
    struct world *world = world_of_art(before, NULL);
    step_times(world, ticks);
    assert_art(world, after);
    world_destroy(world);
}

TEST(a_column_falls_as_one)
{
    assert_becomes("s.~\n"
                   "s.~\n"
                   "...\n"
                   "...\n",
                   1,
                   "...\n"
                   "s.~\n"
                   "s.~\n"
                   "...\n");
}

TEST(sand_sinks_through_water)
{
    assert_becomes("s\n~\n~\n", 60, "~\n~\ns\n");
}

TEST(nothing_slips_through_a_thin_diagonal_wall)
{
    const char *funnel = "#~~~~~#\n"
                         ".#~~~#.\n"
                         "..#s#..\n"
                         "...#...\n"
                         ".......\n";
    assert_becomes(funnel, 200, funnel);
}

/* The wall runs from the top left corner to the bottom right. */
static void assert_one_side_holds(struct world *world, const char *material, bool is_above)
{
    const int size = world->grid.width;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            const uint8_t found = grid_material(&world->grid, x, y);
            const bool is_beyond = is_above ? y > x : y < x;
            if (x == y ? found != world->rules.wall : is_beyond && found != EMPTY) {
                fail_msg("%s got past the wall, or harmed it, at %d,%d", material, x, y);
            }
        }
    }
}

/* Heaps the material against a diagonal wall, with water and fire to bring out its reactions. */
static void try_diagonal_wall(const struct rules *rules, uint8_t material, bool is_above)
{
    enum { SIZE = 24 };
    struct world *world = world_allocate(SIZE, SIZE, material, rules);
    apply(world, "{'type':'set','fall':%d,'spread':8}", 1 + material % 3);
    const uint8_t others[] = {EMPTY, material, id_of(world, "water"), id_of(world, "fire")};
    for (int round = 0; round < 4; round++) {
        for (int y = 0; y < SIZE; y++) {
            world_put(world, y, y, rules->wall);
            for (int x = is_above ? y + 1 : 0; x < (is_above ? SIZE : y); x++) {
                const bool is_other = dice_below(dice_at(material, x, y), 4) == 0;
                world_put(world, x, y, is_other ? others[round] : material);
            }
        }
        for (int tick = 0; tick < 60; tick++) {
            world_step(world);
            assert_one_side_holds(world, rules->materials[material].name, is_above);
        }
    }
    world_destroy(world);
}

TEST(no_material_passes_or_harms_a_thin_diagonal_wall)
{
    struct rules *rules = rules_of(NULL);
    for (int id = 1; id < MATERIAL_IDS; id++) {
        if (rules_has(rules, id) && strncmp(rules->materials[id].name, "wall", 4) != 0) {
            try_diagonal_wall(rules, (uint8_t)id, true);
            try_diagonal_wall(rules, (uint8_t)id, false);
        }
    }
    free(rules);
}

TEST(a_mixture_settles_into_layers_by_density)
{
    static const char *const layers[] = {"oil", "water", "sand"};
    struct world *world = empty_world(48, 36, 1, NULL);
    for (int i = 0; i < 3; i++) {
        fill(world, layers[2 - i], 0, 12 * i, 48, 12);
    }
    settle(world, 900);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(count_in(world, layers[i], 0, 12 * i + 3, 48, 6), 48 * 6);
    }
    world_destroy(world);
}

static int highest_row_of(const struct world *world, const char *material)
{
    int y = 0;
    while (y < world->grid.height && count_in(world, material, 0, y, world->grid.width, 1) == 0) {
        y++;
    }
    return y;
}

TEST(a_gas_rises_a_cell_at_a_time_whatever_falls_past_it)
{
    static const char *const media[] = {"empty", "water", "sand"};
    for (int i = 0; i < 3 * 3; i++) {
        struct world *world = empty_world(16, 64, 1, NULL);
        apply(world, "{'type':'set','fall':%d}", 1 + i / 3);
        fill(world, media[i % 3], 0, 0, 12, 56);
        fill(world, "smoke", 0, 56, 16, 8);
        int top = 56;
        for (int tick = 0; tick < 20; tick++) {
            const int before = top;
            world_step(world);
            top = highest_row_of(world, "smoke");
            assert_true(top >= before - 1);
        }
        assert_true(top < 52);
        world_destroy(world);
    }
}

TEST(fall_is_the_cells_fallen_in_a_tick)
{
    for (int fall = 1; fall <= 3; fall++) {
        struct world *world = empty_world(1, 20, 1, NULL);
        apply(world, "{'type':'set','fall':%d}", fall);
        fill(world, "sand", 0, 0, 1, 1);
        step_times(world, 5);
        assert_int_equal(count_in(world, "sand", 0, 5 * fall, 1, 1), 1);
        world_destroy(world);
    }
}

TEST(a_paused_world_counts_ticks_and_takes_commands_but_does_not_move)
{
    struct world *world = world_of_art("s.\n..\n", NULL);
    apply(world, "{'type':'set','paused':true}");
    step_times(world, 3);
    fill(world, "water", 1, 0, 1, 1);
    step_times(world, 3);
    assert_art(world, "s~\n..\n");
    assert_int_equal(world_tick(world), 6);
    apply(world, "{'type':'set','paused':false}");
    world_step(world);
    assert_art(world, "..\ns~\n");
    world_destroy(world);
}

static int pile_height(int slide)
{
    struct world *world = box(1);
    apply(world, "{'type':'set','slide':%d}", slide);
    pour(world, "sand", 4, 100);
    settle(world, 2000);
    const int height = unevenness(world, "sand", 0, BOX_WIDTH);
    world_destroy(world);
    return height;
}

TEST(less_sliding_builds_a_steeper_pile)
{
    assert_in_range(pile_height(100), 15, 20);
    assert_in_range(pile_height(40), 26, 90);
    assert_int_equal(pile_height(0), 100);
}

TEST(water_stands_still_with_no_spread)
{
    struct world *world = world_of_art(".~.\n.~.\n", NULL);
    apply(world, "{'type':'set','spread':0}");
    settle(world, 10);
    assert_art(world, ".~.\n.~.\n");
    world_destroy(world);
}

/* The last column that holds the material, or -1. */
static int right_edge(const struct world *world, const char *material)
{
    const uint8_t id = id_of(world, material);
    int edge = -1;
    for (int y = 0; y < world->grid.height; y++) {
        for (int x = edge + 1; x < world->grid.width; x++) {
            edge = grid_material(&world->grid, x, y) == id ? x : edge;
        }
    }
    return edge;
}

/* The most that the edge of a breaking dam advances in a tick, over a ledge and then a floor. */
static int longest_advance(int spread, uint32_t seed)
{
    struct world *world = empty_world(200, 64, seed, classic);
    apply(world, "{'type':'set','spread':%d}", spread);
    fill(world, "wall", 0, 50, 60, 14);
    fill(world, "water", 0, 0, 30, 50);
    int longest = 0;
    for (int tick = 0, edge = right_edge(world, "water"); tick < 100; tick++) {
        const int before = edge;
        world_step(world);
        edge = right_edge(world, "water");
        longest = max_int(longest, edge - before);
    }
    world_destroy(world);
    return longest;
}

TEST(spread_is_the_most_that_a_classic_liquid_runs_in_a_tick)
{
    for (int spread = 0; spread <= 8; spread++) {
        int longest = 0;
        for (uint32_t seed = 1; seed <= 8; seed++) {
            longest = max_int(longest, longest_advance(spread, seed));
        }
        assert_int_equal(longest, spread);
    }
}

TEST(a_liquid_does_not_run_through_a_wall_or_a_falling_curtain)
{
    for (int is_falling = 0; is_falling <= 1; is_falling++) {
        struct world *world = empty_world(40, 200, 1, NULL);
        apply(world, "{'type':'set','spread':8,'slide':0}");
        fill(world, "wall", 0, 100, 20, 100);
        fill(world, "water", 0, 70, 20, 30);
        fill(world, is_falling ? "sand" : "wall", 20, 0, 1, 120);
        step_times(world, 60);
        assert_int_equal(count_in(world, "water", 0, 70, 20, 30), 20 * 30);
        world_destroy(world);
    }
}

static void assert_even_split(const char *material)
{
    int left = 0;
    int all = 0;
    for (uint32_t seed = 1; seed <= 40; seed++) {
        struct world *world = empty_world(128, 64, seed, NULL);
        fill(world, "wall", 63, 24, 2, 40);
        pour(world, material, 6, 120);
        step_times(world, 100);
        left += count_in(world, material, 0, 0, 64, 64);
        all += count_of(world, material);
        world_destroy(world);
    }
    assert_in_range(1000 * left / all, 490, 510);
}

static void assert_even_plume(void)
{
    int left = 0;
    int all = 0;
    for (uint32_t seed = 1; seed <= 40; seed++) {
        struct world *world = empty_world(128, 64, seed, NULL);
        for (int tick = 0; tick < 120; tick++) {
            fill(world, "smoke", 56, 63, 16, 1);
            world_step(world);
        }
        left += count_in(world, "smoke", 0, 0, 64, 64);
        all += count_of(world, "smoke");
        world_destroy(world);
    }
    assert_in_range(1000 * left / all, 490, 510);
}

TEST(no_side_is_favoured)
{
    assert_even_plume();
    assert_even_split("sand");
    assert_even_split("water");
}

TEST(a_heavily_fed_pile_leaves_no_cliff)
{
    struct world *world = box(1);
    pour(world, "sand", 16, 250);
    /* The last row takes as many ticks to land as it falls cells. */
    settle(world, BOX_HEIGHT + 60);
    assert_int_equal(steepest_step(world), 1);
    world_destroy(world);
}

TEST(poured_classic_water_does_not_stand_in_a_heap)
{
    struct world *world = classic_box();
    pour(world, "water", 12, 250);
    step_times(world, BOX_HEIGHT + 30);
    assert_in_range(unevenness(world, "water", 0, BOX_WIDTH), 0, 2);
    world_destroy(world);
}

TEST(a_ledge_sheds_a_stream_as_fast_as_it_comes)
{
    struct world *world = box(1);
    fill(world, "wall", 98, 70, 60, 2);
    fill(world, "pit", 0, BOX_HEIGHT - 1, BOX_WIDTH, 1);
    pour(world, "water", 8, 900);
    assert_int_equal(count_in(world, "water", 98, 0, 16, 50), 0);
    world_destroy(world);
}

TEST(a_classic_dam_break_levels_out_and_sleeps)
{
    struct world *world = classic_box();
    fill(world, "water", 0, BOX_HEIGHT - 100, 80, 100);
    settle(world, 600);
    assert_in_range(unevenness(world, "water", 0, BOX_WIDTH), 0, 1);
    assert_int_equal(count_of(world, "water"), 80 * 100);
    world_destroy(world);
}

TEST(classic_water_levels_in_a_u_tube_without_jumping)
{
    struct world *world = classic_box();
    fill(world, "wall", 0, 0, BOX_WIDTH, BOX_HEIGHT);
    fill(world, "empty", 160, 0, 30, 120);
    fill(world, "water", 60, 110, 130, 10);
    fill(world, "water", 60, 5, 30, 115);
    const int volume = count_of(world, "water");
    for (int tick = 0; tick < 1200; tick++) {
        const int before = depth_at(world, "water", 175);
        world_step(world);
        assert_in_range(abs(depth_at(world, "water", 175) - before), 0, 2);
    }
    assert_in_range(abs(depth_at(world, "water", 75) - depth_at(world, "water", 175)), 0, 1);
    assert_int_equal(count_of(world, "water"), volume);
    settle(world, 0);
    world_destroy(world);
}

TEST(a_settled_region_sleeps_while_another_is_busy)
{
    struct world *world = empty_world(8 * REGION_WIDTH, 64, 1, NULL);
    fill(world, "wall", 60, 0, 1, 64);
    fill(world, "water", 0, 0, 30, 30);
    fill(world, "sand", 30, 0, 20, 30);
    settle(world, 900);
    world_take_changed_rows(world);
    world_step(world);
    const struct row_range rows = world_take_changed_rows(world);
    assert_true(rows.first >= rows.end);

    pour(world, "sand", 2, 100);
    for (int y = 0; y < world->grid.height; y++) {
        assert_int_equal(grid_awake_regions(&world->grid, y) & region_of(0), 0);
    }
    assert_int_not_equal(grid_awake_regions(&world->grid, 9) & region_of(4 * REGION_WIDTH), 0);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_falls_as_one),
        cmocka_unit_test(sand_sinks_through_water),
        cmocka_unit_test(nothing_slips_through_a_thin_diagonal_wall),
        cmocka_unit_test(no_material_passes_or_harms_a_thin_diagonal_wall),
        cmocka_unit_test(a_mixture_settles_into_layers_by_density),
        cmocka_unit_test(a_gas_rises_a_cell_at_a_time_whatever_falls_past_it),
        cmocka_unit_test(fall_is_the_cells_fallen_in_a_tick),
        cmocka_unit_test(a_paused_world_counts_ticks_and_takes_commands_but_does_not_move),
        cmocka_unit_test(less_sliding_builds_a_steeper_pile),
        cmocka_unit_test(water_stands_still_with_no_spread),
        cmocka_unit_test(spread_is_the_most_that_a_classic_liquid_runs_in_a_tick),
        cmocka_unit_test(a_liquid_does_not_run_through_a_wall_or_a_falling_curtain),
        cmocka_unit_test(no_side_is_favoured),
        cmocka_unit_test(a_heavily_fed_pile_leaves_no_cliff),
        cmocka_unit_test(poured_classic_water_does_not_stand_in_a_heap),
        cmocka_unit_test(a_ledge_sheds_a_stream_as_fast_as_it_comes),
        cmocka_unit_test(a_classic_dam_break_levels_out_and_sleeps),
        cmocka_unit_test(classic_water_levels_in_a_u_tube_without_jumping),
        cmocka_unit_test(a_settled_region_sleeps_while_another_is_busy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
