/* How sand and water behave. */
#include <stdlib.h>

#include "base/numbers.h"
#include "sim/support.h"

enum { BOX_WIDTH = 256, BOX_HEIGHT = 128 };

static struct world *box(uint32_t seed)
{
    return empty_world(BOX_WIDTH, BOX_HEIGHT, seed, NULL);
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

TEST(no_side_is_favoured)
{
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

TEST(poured_water_does_not_stand_in_a_heap)
{
    struct world *world = box(1);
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

TEST(a_dam_break_levels_out_and_sleeps)
{
    struct world *world = box(1);
    fill(world, "water", 0, BOX_HEIGHT - 100, 80, 100);
    settle(world, 600);
    assert_in_range(unevenness(world, "water", 0, BOX_WIDTH), 0, 1);
    assert_int_equal(count_of(world, "water"), 80 * 100);
    world_destroy(world);
}

TEST(water_levels_in_a_u_tube_without_jumping)
{
    struct world *world = box(1);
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
        cmocka_unit_test(fall_is_the_cells_fallen_in_a_tick),
        cmocka_unit_test(a_paused_world_counts_ticks_and_takes_commands_but_does_not_move),
        cmocka_unit_test(less_sliding_builds_a_steeper_pile),
        cmocka_unit_test(water_stands_still_with_no_spread),
        cmocka_unit_test(no_side_is_favoured),
        cmocka_unit_test(a_heavily_fed_pile_leaves_no_cliff),
        cmocka_unit_test(poured_water_does_not_stand_in_a_heap),
        cmocka_unit_test(a_ledge_sheds_a_stream_as_fast_as_it_comes),
        cmocka_unit_test(a_dam_break_levels_out_and_sleeps),
        cmocka_unit_test(water_levels_in_a_u_tube_without_jumping),
        cmocka_unit_test(a_settled_region_sleeps_while_another_is_busy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
