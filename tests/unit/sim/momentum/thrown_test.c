/* Powders and liquids in flight. */
#include "base/memory.h"
#include "sim/chaos.h"
#include "sim/thermometer.h"

static void hurl(struct world *world, const char *material, struct area area, int vx, int vy)
{
    apply(world, "{'type':'rect','material':'%s','x':%d,'y':%d,'w':%d,'h':%d,'velocity':[%d,%d]}",
          material, area.x, area.y, area.width, area.height, vx, vy);
}

static double mean_column(const struct world *world, const char *material)
{
    double sum = 0;
    for (int x = 0; x < world->grid.width; x++) {
        sum += x * count_in(world, material, x, 0, 1, world->grid.height);
    }
    return sum / count_of(world, material);
}

static void check_range(const char *material, int part, int gravity, int side)
{
    const int range = 2 * part * part / gravity;
    const int floor = range / 4 + 8;
    const int start = side > 0 ? range / 4 : range * 5 / 4;
    struct world *world = empty_world(range * 3 / 2, floor + 1, (uint32_t)(part + side), NULL);
    apply(world, "{'type':'set','gravity':%d}", gravity);
    hurl(world, material, (struct area){start, floor, 1, 1}, side * part, -part);
    step_times(world, 5);
    while (count_in(world, material, 0, floor, world->grid.width, 1) == 0 &&
           world->thrown.flights[0].speed[0] == side * part * SPEED_UNITS) {
        world_step(world);
    }
    assert_between((mean_column(world, material) - start) * side / range, 0.95, 1.05);
    settle(world, 600);
    assert_between((mean_column(world, material) - start) * side / range, 0.9, 1.1);
    world_destroy(world);
}

TEST(a_cell_thrown_at_45_degrees_lands_and_rests_at_v_squared_over_g)
{
    static const int throws[][2] = {{85, 300},  {120, 300}, {200, 300},
                                    {300, 300}, {100, 100}, {400, 1500}};
    for (size_t i = 0; i < COUNT_OF(throws); i++) {
        for (int side = -1; side <= 1; side += 2) {
            check_range("sand", throws[i][0], throws[i][1], side);
            check_range("water", throws[i][0], throws[i][1], side);
        }
    }
}

TEST(a_thrown_cell_takes_its_heat_along)
{
    struct world *world = empty_world(200, 64, 1, NULL);
    apply(world, "{'type':'rect','material':'sand','x':5,'y':50,'w':1,'h':1,'temperature':500,"
                 "'velocity':[400,-100]}");
    step_times(world, 20);
    assert_between(mean_column(world, "sand"), 130, 145);
    assert_between(reading_of(world, "sand").mean, 400, 500);
    assert_between(reading_of(world, "empty").most, 20, 20);
    world_destroy(world);
}

TEST(nothing_passes_a_thin_wall_or_is_lost_and_all_comes_to_sleep)
{
    static const char *const outlines[] = {"[20,20],[80,20],[80,80],[20,80],[20,20]",
                                           "[50,5],[95,50],[50,95],[5,50],[50,5]",
                                           "[30,8],[92,33],[71,90],[9,68],[30,8]"};
    for (uint32_t seed = 0; seed < 2 * COUNT_OF(outlines); seed++) {
        struct chaos chaos = {seed, 0};
        struct world *world = empty_world(100, 100, seed, NULL);
        apply(world, "{'type':'set','gravity':%d}", seed % 2 == 0 ? 300 : 2000);
        apply(world, "{'type':'brush','material':'wall','radius':0,'points':[%s]}",
              outlines[seed / 2]);
        for (int i = 0; i < 60; i++) {
            const int vx = 600 * draw(&chaos, -1, 1);
            const int vy = 600 * draw(&chaos, -1, 1);
            hurl(world, i % 2 == 0 ? "sand" : "water", (struct area){47, 40, 4, 4}, vx, vy);
            world_step(world);
        }
        const int sand = count_of(world, "sand");
        const int water = count_of(world, "water");
        assert_true(sand > 200 && water > 200);
        settle(world, 3600);
        assert_int_equal(world->thrown.count, 0);
        assert_int_equal(count_of(world, "sand"), sand);
        assert_int_equal(count_of(world, "water"), water);
        /* Whatever had got out would lie on the floor. */
        assert_int_equal(count_in(world, "empty", 0, 99, 100, 1), 100);
        world_destroy(world);
    }
}

/* Two lumps meet in the air, and are still falling at the end. */
TEST(no_side_is_favoured)
{
    static const char *const materials[] = {"sand", "water"};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        double sum = 0;
        for (uint32_t seed = 0; seed < 60; seed++) {
            struct world *world = empty_world(200, 160, seed, NULL);
            hurl(world, materials[i], (struct area){70, 20, 15, 15}, 200, 100);
            hurl(world, materials[i], (struct area){115, 20, 15, 15}, -200, 100);
            step_times(world, 30);
            sum += mean_column(world, materials[i]);
            world_destroy(world);
        }
        assert_between(sum / 60, 98.5, 100.5);
    }
}

TEST(a_lump_hands_its_momentum_to_what_it_hits)
{
    struct world *world = empty_world(300, 20, 1, NULL);
    apply(world, "{'type':'set','gravity':0}");
    fill(world, "wall", 0, 15, 60, 1);
    fill(world, "red_sand", 40, 16, 10, 4);
    hurl(world, "sand", (struct area){20, 16, 10, 4}, 500, 0);
    step_times(world, 15);
    assert_between(mean_column(world, "red_sand"), 70, 160);
    assert_true(mean_column(world, "sand") < mean_column(world, "red_sand"));
    world_destroy(world);
}

TEST(past_the_bound_a_cell_just_falls)
{
    struct world *world = empty_world(256, 256, 1, NULL);
    hurl(world, "sand", (struct area){20, 20, 200, 200}, 50, -50);
    assert_int_equal(world->thrown.count, MAX_THROWN);
    settle(world, 3000);
    assert_int_equal(world->thrown.count, 0);
    assert_int_equal(count_of(world, "sand"), 200 * 200);
    world_destroy(world);
}

TEST(a_snapshot_taken_in_mid_air_goes_on_the_same_under_the_reference)
{
    struct world *world = empty_world(100, 80, 1, NULL);
    hurl(world, "sand", (struct area){5, 50, 12, 12}, 120, -150);
    hurl(world, "water", (struct area){80, 50, 12, 12}, -120, -150);
    step_times(world, 18);
    assert_true(world->thrown.count > 200);
    struct world *loaded = copy_of(world);
    loaded->kernel = &reference_kernel;
    assert_same_future(world, loaded, 200);
    world_destroy(loaded);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_thrown_at_45_degrees_lands_and_rests_at_v_squared_over_g),
        cmocka_unit_test(a_thrown_cell_takes_its_heat_along),
        cmocka_unit_test(nothing_passes_a_thin_wall_or_is_lost_and_all_comes_to_sleep),
        cmocka_unit_test(no_side_is_favoured),
        cmocka_unit_test(a_lump_hands_its_momentum_to_what_it_hits),
        cmocka_unit_test(past_the_bound_a_cell_just_falls),
        cmocka_unit_test(a_snapshot_taken_in_mid_air_goes_on_the_same_under_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
