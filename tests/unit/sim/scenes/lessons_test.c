/* What docs/lessons tells a teacher to expect, as the lessons' own instruments read it. */
#include "base/memory.h"
#include "sim/scenes/scene.h"
#include "sim/support.h"

/* The lobby's Small and Medium. */
static const struct point sizes[] = {{320, 180}, {640, 360}};

static void at_each_size(const char *scene, int seconds, void (*check)(struct world *world))
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct world *world = empty_world(sizes[i].x, sizes[i].y, i, NULL);
        assert_true(scene_build(world, scene, &(struct error){0}));
        assert_string_not_equal(world->instruments.question, "");
        step_times(world, seconds * TICKS_PER_SECOND);
        check(world);
        world_destroy(world);
    }
}

static int reading(const struct world *world, int slot, int index)
{
    assert_in_range(index, 0, reading_count(&world->instruments) - 1);
    return world->instruments.slots[slot].readings[index];
}

static int latest(const struct world *world, int slot)
{
    return reading(world, slot, reading_count(&world->instruments) - 1);
}

/* The index of the first reading of at least `value`. */
static int first_at(const struct world *world, int slot, int value)
{
    int index = 0;
    while (reading(world, slot, index) < value) {
        index++;
    }
    return index;
}

static void check_heating_curve(struct world *world)
{
    enum { POT, ICE, WATER };
    const int melting = first_at(world, POT, -5);
    const int melted = first_at(world, POT, 5);
    const int boiling = first_at(world, POT, 1000);
    const int all_ice = reading(world, ICE, 0);
    assert_int_equal(reading(world, POT, 0), -400);
    assert_in_range(melting, 2 * 3, 2 * 15);
    assert_in_range(melted - melting, 2 * 6, 2 * 20);
    assert_true(reading(world, ICE, melting) - reading(world, ICE, melted) > all_ice * 2 / 3);
    assert_int_equal(reading(world, WATER, first_at(world, POT, 600)), all_ice);
    assert_in_range(boiling, 2 * 50, 2 * 80);
    for (int i = boiling + 2 * 5; i < reading_count(&world->instruments); i++) {
        assert_in_range(reading(world, POT, i), 990, 1000);
    }
}

TEST(heated_ice_stays_at_0_while_it_melts_and_its_water_stays_at_100)
{
    at_each_size("heating", 90, check_heating_curve);
}

static void check_conductors(struct world *world)
{
    enum { COPPER, STEEL, BRICK, WOOD };
    assert_in_range(latest(world, COPPER), 850, 1000);
    assert_in_range(latest(world, STEEL), 600, 750);
    assert_in_range(latest(world, BRICK), 400, 550);
    assert_in_range(latest(world, WOOD), 200, 220);
}

TEST(copper_warms_first_then_steel_and_brick_and_wood_hardly_at_all)
{
    at_each_size("conductors", 30, check_conductors);
}

static void check_floating(struct world *world)
{
    static const int percents[] = {10, 60, 90, 100};
    for (int slot = 0; slot < (int)COUNT_OF(percents); slot++) {
        const char *material = world->rules.materials[world->instruments.slots[slot].material].name;
        const int under_water = 100 * latest(world, slot) / count_of(world, material);
        assert_in_range(under_water, percents[slot] - 10, percents[slot] + 10);
    }
    const struct area tank = world->instruments.slots[3].area;
    assert_true(count_in(world, "stone", tank.x, tank.y + tank.height - 2, tank.width, 2) > 0);
}

TEST(the_share_of_a_block_under_water_is_its_density_over_the_waters)
{
    at_each_size("floating", 12, check_floating);
}

static void check_pressure(struct world *world)
{
    enum { SHALLOW, MIDDLE, DEEP };
    assert_true(latest(world, SHALLOW) > 500);
    assert_in_range(100 * latest(world, MIDDLE) / latest(world, SHALLOW), 115, 150);
    assert_in_range(100 * latest(world, DEEP) / latest(world, SHALLOW), 155, 210);
}

TEST(the_deeper_a_hole_the_faster_its_beaker_fills)
{
    at_each_size("pressure", 10, check_pressure);
}

/* The `nth` open or closed switch of the lower two circuits, in reading order. */
static void press_switch(struct world *world, int nth)
{
    const struct grid *grid = &world->grid;
    const struct area first_lamp = world->instruments.slots[0].area;
    for (int y = first_lamp.y + first_lamp.height; y < grid->height; y++) {
        for (int x = 1; x < grid->width; x++) {
            const uint8_t here = grid_material(grid, x, y);
            if ((here == id_of(world, "switch") || here == id_of(world, "switch_on")) &&
                grid_material(grid, x - 1, y) == EMPTY && grid_material(grid, x, y - 1) == EMPTY &&
                nth-- == 0) {
                apply(world, "{'type':'poke','x':%d,'y':%d}", x, y);
                return;
            }
        }
    }
    fail();
}

static void check_circuit(struct world *world)
{
    enum { SINGLE, SERIES, PARALLEL };
    bool is_closed[2] = {false, false};
    for (int turn = 0; turn < 4; turn++) {
        const int which = turn % 2;
        is_closed[which] = !is_closed[which];
        press_switch(world, which);
        press_switch(world, 2 + which);
        step_times(world, FIRST_READING_INTERVAL);
        assert_true(latest(world, SINGLE) > 0);
        assert_int_equal(latest(world, SERIES) > 0, is_closed[0] && is_closed[1]);
        assert_int_equal(latest(world, PARALLEL) > 0, is_closed[0] || is_closed[1]);
    }
}

TEST(switches_in_series_must_both_be_closed_and_in_parallel_either_will_do)
{
    at_each_size("circuit", 0, check_circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heated_ice_stays_at_0_while_it_melts_and_its_water_stays_at_100),
        cmocka_unit_test(copper_warms_first_then_steel_and_brick_and_wood_hardly_at_all),
        cmocka_unit_test(the_share_of_a_block_under_water_is_its_density_over_the_waters),
        cmocka_unit_test(the_deeper_a_hole_the_faster_its_beaker_fills),
        cmocka_unit_test(switches_in_series_must_both_be_closed_and_in_parallel_either_will_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
