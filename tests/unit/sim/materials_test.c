/* What each material of the built-in packs is known for. */
#include <string.h>

#include "base/memory.h"
#include "sim/support.h"

enum { SIDE = 64, FLOOR = SIDE - 1, LAYER = 4 };

/* A layer of `upper` is laid on one of `lower`, and `result` soon appears. */
static const struct meeting {
    const char *upper;
    const char *lower;
    const char *result;
} meetings[] = {
    {"water", "lava", "stone"},     {"water", "lava", "steam"},
    {"lava", "sand", "glass"},      {"lava", "blue_sand", "glass"},
    {"lava", "wood", "fire"},       {"water", "molten_metal", "metal"},
    {"salt", "water", "brine"},     {"salt", "ice", "brine"},
    {"brine", "torch", "salt"},     {"brine", "plant", "ash"},
    {"water", "torch", "steam"},    {"ice", "torch", "water"},
    {"snow", "torch", "water"},     {"ice", "steam", "water"},
    {"nitrogen", "water", "ice"},   {"nitrogen", "lava", "stone"},
    {"water", "clay", "mud"},       {"mud", "torch", "brick"},
    {"seed", "mud", "plant"},       {"wax", "torch", "molten_wax"},
    {"coal", "fire", "ember"},      {"water", "ember", "coal"},
    {"gas", "torch", "flash"},      {"leaf", "torch", "fire"},
    {"gunpowder", "fire", "blast"}, {"fungus", "wood", "clay"},
};

/* With heat, lava is too cool to melt metal, rust takes minutes, and `blast` is only a fireball. */
static const struct meeting classic_meetings[] = {
    {"lava", "metal", "molten_metal"}, {"rust", "lava", "molten_metal"},
    {"water", "metal", "rust"},        {"nitrogen", "steam", "snow"},
    {"glass", "blast", "sand"},        {"stone", "blast", "gravel"},
};
static const struct meeting standard_meetings[] = {
    {"metal", "ember", "molten_metal"},
    {"rust", "ember", "molten_metal"},
    {"copper", "ember", "molten_copper"},
    {"gravel", "ember", "lava"},
    {"clay", "ember", "brick"},
    {"nitrogen", "steam", "water"},
    {"water", "cooler", "ice"},
    {"leaf", "heater", "flame"},
    {"vinegar", "baking_soda", "carbon_dioxide"},
    {"baking_soda", "heater", "carbon_dioxide"},
    {"vinegar", "rusty_metal", "metal"},
    {"lye", "acid", "brine"},
    {"indicator", "vinegar", "red_indicator"},
    {"indicator", "lye", "green_indicator"},
    {"acid", "limestone", "carbon_dioxide"},
    {"carbon_dioxide", "ember", "smothered_fire"},
    {"dry_ice", "water", "carbon_dioxide"},
    {"hydrogen", "torch", "steam"},
    {"oxygen", "torch", "coal_flame"},
    {"sodium", "water", "hydrogen"},
    {"sodium", "water", "lye"},
    {"water", "cement", "concrete"},
    {"water", "sponge", "wet_sponge"},
    {"wet_sponge", "heater", "sponge"},
};

/* Every test runs on both. */
static const char *pack;

static struct world *box(void)
{
    return empty_world(SIDE, SIDE, DEFAULT_SEED, pack);
}

static void step_until_there_is(struct world *world, const char *material, int most_ticks)
{
    for (int tick = 0; count_of(world, material) == 0; tick++) {
        if (tick == most_ticks) {
            fail_msg("no %s after %d ticks", material, most_ticks);
        }
        world_step(world);
    }
}

static struct world *layers(const char *upper, const char *lower)
{
    struct world *world = box();
    fill(world, upper, 0, SIDE - 2 * LAYER, SIDE, LAYER);
    fill(world, lower, 0, SIDE - LAYER, SIDE, LAYER);
    return world;
}

static bool is_classic(void)
{
    return strstr(pack, "classic") != NULL;
}

static void check_meetings(const struct meeting *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct world *world = layers(list[i].upper, list[i].lower);
        step_until_there_is(world, list[i].result, 400);
        world_destroy(world);
    }
}

TEST(materials_that_meet_make_what_people_expect)
{
    check_meetings(meetings, COUNT_OF(meetings));
    if (is_classic()) {
        check_meetings(classic_meetings, COUNT_OF(classic_meetings));
    } else {
        check_meetings(standard_meetings, COUNT_OF(standard_meetings));
    }
}

TEST(some_materials_take_over_all_that_they_lie_on)
{
    /* With heat, that takes a source of cold or warmth. */
    const char *const pairs[][2] = {
        {is_classic() ? "ice" : "cooler", "water"},
        {is_classic() ? "lava" : "heater", is_classic() ? "gravel" : "ice"},
        {"fungus", "wood"},
        {"water", "ash"},
        {"water", "snow"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct world *world = layers(pairs[i][0], pairs[i][1]);
        step_times(world, 3000);
        assert_int_equal(count_of(world, pairs[i][1]), 0);
        world_destroy(world);
    }
}

static struct world *dynamited(const char *material)
{
    struct world *world = layers("dynamite", material);
    fill(world, "fire", 0, SIDE - 2 * LAYER - 1, SIDE, 1);
    return world;
}

TEST(dynamite_shatters_glass_and_breaks_stone_to_gravel)
{
    static const char *const ends[][2] = {{"glass", "sand"}, {"stone", "gravel"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct world *world = dynamited(ends[i][0]);
        step_until_there_is(world, ends[i][1], 100);
        world_destroy(world);
    }
}

TEST(brick_stands_up_to_lava_thermite_and_blasts)
{
    struct world *blasted = dynamited("brick");
    step_times(blasted, 300);
    assert_int_equal(count_of(blasted, "dynamite"), 0);
    assert_int_equal(count_of(blasted, "brick"), LAYER * SIDE);
    world_destroy(blasted);
    static const char *const threats[] = {"lava", "burning_thermite", "blast"};
    for (size_t i = 0; i < COUNT_OF(threats); i++) {
        struct world *world = layers(threats[i], "brick");
        step_times(world, 300);
        assert_int_equal(count_of(world, "brick"), LAYER * SIDE);
        world_destroy(world);
    }
}

TEST(oil_floats_on_water_and_brine_sinks_under_it)
{
    struct world *world = layers("water", "oil");
    fill(world, "brine", 0, SIDE - 3 * LAYER, SIDE, LAYER);
    settle(world, 1000);
    assert_int_equal(count_in(world, "oil", 0, SIDE - 3 * LAYER, SIDE, LAYER), LAYER * SIDE);
    assert_int_equal(count_in(world, "brine", 0, SIDE - LAYER, SIDE, LAYER), LAYER * SIDE);
    world_destroy(world);
}

TEST(left_alone_steam_rains_back_mud_dries_and_the_rest_fade)
{
    static const char *const ends[][2] = {
        {"steam", "water"}, {"mud", "dirt"},    {"molten_wax", "wax"}, {"molten_metal", "metal"},
        {"smoke", "empty"}, {"flame", "empty"}, {"gas", "empty"},      {"nitrogen", "empty"},
    };
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct world *world = box();
        fill(world, ends[i][0], 20, 40, 10, 10);
        const int before = count_of(world, ends[i][1]);
        let_finish(world, 5000);
        assert_int_equal(count_of(world, ends[i][1]), before + 100);
        world_destroy(world);
    }
}

TEST(dynamite_blows_a_crater_of_bounded_size)
{
    struct world *world = empty_world(128, 128, DEFAULT_SEED, pack);
    fill(world, "dirt", 0, 0, 128, 128);
    fill(world, "dynamite", 63, 63, 2, 2);
    fill(world, "fire", 63, 62, 1, 1);
    let_finish(world, 1000);
    const int crater = 128 * 128 - count_of(world, "dirt");
    if (is_classic()) {
        assert_in_range(crater, 20 * 20, 45 * 45);
    } else { /* each cell of the charge fills 40 */
        assert_in_range(crater, 4 * 30, 4 * 45);
    }
    world_destroy(world);
}

TEST(a_fuse_burns_to_its_end_at_a_steady_pace_even_under_water)
{
    struct world *world = box();
    fill(world, "water", 0, 40, SIDE, 24);
    fill(world, "fuse", 30, 10, 1, 50);
    fill(world, "fire", 30, 9, 1, 1);
    step_times(world, 100);
    assert_in_range(count_of(world, "fuse"), 20, 30);
    step_times(world, 120);
    assert_int_equal(count_of(world, "fuse"), 0);
    world_destroy(world);
}

TEST(thermite_burns_through_a_plate_of_metal)
{
    struct world *world = box();
    fill(world, "metal", 0, 30, SIDE, 8);
    fill(world, "thermite", 28, 26, 8, 4);
    fill(world, "fire", 30, 29, 4, 1);
    step_times(world, 300);
    assert_true(count_in(world, "empty", 0, 37, SIDE, 1) > 4);
    world_destroy(world);
}

TEST(fireworks_burst_high_above_the_ground)
{
    struct world *world = empty_world(SIDE, 200, DEFAULT_SEED, pack);
    fill(world, "firework", 20, 197, 20, 3);
    fill(world, "fire", 30, 197, 1, 1);
    step_until_there_is(world, "glitter", 300);
    assert_int_equal(count_in(world, "glitter", 0, 170, SIDE, 30), 0);
    world_destroy(world);
}

TEST(a_battery_lights_gunpowder_at_the_end_of_a_wire_and_the_wire_lasts)
{
    struct world *world = box();
    fill(world, "battery", 0, FLOOR, 1, 1);
    fill(world, "metal", 1, FLOOR, 50, 1);
    fill(world, "gunpowder", 51, FLOOR, 4, 1);
    step_until_there_is(world, "blast", 100);
    fill(world, "empty", 0, FLOOR, 1, 1);
    let_finish(world, 600);
    assert_int_equal(count_of(world, "metal"), 50);
    world_destroy(world);
}

TEST(an_acorn_grows_into_a_tree_on_soil_but_not_on_stone)
{
    struct world *world = empty_world(SIDE, 128, DEFAULT_SEED, pack);
    fill(world, "dirt", 0, 127, 40, 1);
    fill(world, "stone", 40, 127, 24, 1);
    fill(world, "acorn", 20, 126, 1, 1);
    fill(world, "acorn", 60, 126, 1, 1);
    settle(world, 1000);
    assert_true(count_in(world, "wood", 19, 0, 3, 128) > 30);
    assert_true(count_of(world, "leaf") > 50);
    assert_int_equal(count_of(world, "acorn"), 1);
    world_destroy(world);
}

TEST(carbon_dioxide_puts_out_a_fire_that_has_burnt_in_under_its_ash)
{
    static const char *const fuels[] = {"wood", "coal"};
    for (size_t i = 0; i < COUNT_OF(fuels) && !is_classic(); i++) {
        struct world *world = empty_world(32, 160, DEFAULT_SEED, pack);
        fill(world, fuels[i], 0, 40, 32, 120);
        fill(world, "fire", 0, 38, 32, 2);
        step_times(world, 100);
        assert_true(count_of(world, fuels[i]) < 32 * 120);
        fill(world, "carbon_dioxide", 0, 20, 32, 15);
        step_times(world, 900);
        assert_true(count_of(world, fuels[i]) > 32 * 60);
        assert_int_equal(count_of(world, "fire") + count_of(world, "ember"), 0);
        world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(materials_that_meet_make_what_people_expect),
        cmocka_unit_test(some_materials_take_over_all_that_they_lie_on),
        cmocka_unit_test(dynamite_shatters_glass_and_breaks_stone_to_gravel),
        cmocka_unit_test(brick_stands_up_to_lava_thermite_and_blasts),
        cmocka_unit_test(oil_floats_on_water_and_brine_sinks_under_it),
        cmocka_unit_test(left_alone_steam_rains_back_mud_dries_and_the_rest_fade),
        cmocka_unit_test(dynamite_blows_a_crater_of_bounded_size),
        cmocka_unit_test(a_fuse_burns_to_its_end_at_a_steady_pace_even_under_water),
        cmocka_unit_test(thermite_burns_through_a_plate_of_metal),
        cmocka_unit_test(fireworks_burst_high_above_the_ground),
        cmocka_unit_test(a_battery_lights_gunpowder_at_the_end_of_a_wire_and_the_wire_lasts),
        cmocka_unit_test(an_acorn_grows_into_a_tree_on_soil_but_not_on_stone),
        cmocka_unit_test(carbon_dioxide_puts_out_a_fire_that_has_burnt_in_under_its_ash),
    };
    pack = "{'base':'classic'}";
    const int failures = cmocka_run_group_tests_name("classic", tests, NULL, NULL);
    pack = "{'base':'standard'}";
    return failures + cmocka_run_group_tests_name("standard", tests, NULL, NULL);
}
