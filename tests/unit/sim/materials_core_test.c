/* The reactions of the built-in packs that scripts and bots count on, cell for cell. */
#include <string.h>

#include "base/memory.h"
#include "sim/support.h"

enum { SIDE = 64, FLOOR = SIDE - 1 };

/* Every test runs on both. */
static const char *pack;

static const char *with_lasting_smoke(void)
{
    return strstr(pack, "classic") != NULL
               ? "{'base':'classic','materials':[{'name':'smoke','life':0}]}"
               : "{'base':'standard','materials':[{'name':'smoke','life':0}]}";
}

static struct world *box(void)
{
    return empty_world(SIDE, SIDE, DEFAULT_SEED, pack);
}

TEST(fire_spreads_through_wood_oil_and_plants_and_leaves_ash)
{
    static const char *const fuels[] = {"wood", "oil", "plant"};
    for (size_t i = 0; i < COUNT_OF(fuels); i++) {
        struct world *world = box();
        fill(world, fuels[i], 0, 54, SIDE, 10);
        fill(world, "fire", 30, 53, 4, 1);
        step_times(world, 5);
        assert_true(count_of(world, fuels[i]) > 600);
        let_finish(world, 2000);
        assert_in_range(count_of(world, fuels[i]), 0, 30);
        assert_true(count_of(world, "ash") > 30);
        world_destroy(world);
    }
}

TEST(each_cell_of_wood_leaves_one_of_ash)
{
    struct world *world = box();
    fill(world, "wood", 20, 44, 20, 20);
    fill(world, "fire", 20, FLOOR, 20, 1);
    let_finish(world, 2000);
    assert_int_equal(count_of(world, "ash"), 400);
    world_destroy(world);
}

TEST(fire_climbs_a_trunk_one_cell_thin)
{
    for (uint32_t seed = 1; seed <= 10; seed++) {
        struct world *world = empty_world(9, SIDE, seed, pack);
        fill(world, "wood", 4, 10, 1, SIDE);
        fill(world, "fire", 4, FLOOR, 1, 1);
        let_finish(world, 2000);
        assert_int_equal(count_of(world, "wood"), 0);
        world_destroy(world);
    }
}

TEST(a_lone_fire_lives_46_ticks_then_leaves_ash_and_half_the_time_smoke)
{
    enum { FIRES = 500 };
    struct world *world = empty_world(4 * FIRES, 24, DEFAULT_SEED, with_lasting_smoke());
    for (int i = 0; i < FIRES; i++) {
        fill(world, "fire", 4 * i, 23, 1, 1);
    }
    int lived = 0;
    for (int tick = 0; tick < 150; tick++) {
        world_step(world);
        lived += count_in(world, "fire", 0, 23, 4 * FIRES, 1);
    }
    assert_in_range(lived / FIRES, 43, 49);
    assert_int_equal(count_of(world, "ash"), FIRES);
    assert_in_range(count_of(world, "smoke"), FIRES * 43 / 100, FIRES * 57 / 100);
    world_destroy(world);
}

TEST(water_puts_out_fire_and_none_is_lost)
{
    struct world *world = box();
    fill(world, "wood", 0, 54, SIDE, 10);
    fill(world, "fire", 0, 53, SIDE, 1);
    fill(world, "water", 0, 48, SIDE, 5);
    step_times(world, 20);
    assert_int_equal(count_of(world, "fire"), 0);
    assert_true(count_of(world, "wood") > 9 * SIDE - 10);
    assert_int_equal(count_of(world, "water"), 5 * SIDE);
    world_destroy(world);
}

TEST(seeds_and_plants_drink_one_water_cell_for_each_that_they_grow_upward)
{
    static const char *const starts[] = {"seed", "plant"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        struct world *world = box();
        fill(world, "water", 0, 60, SIDE, 4);
        fill(world, starts[i], 30, FLOOR, 1, 1);
        const int cells = count_of(world, "water") + count_of(world, "plant");
        for (int tick = 0; tick < 600; tick++) {
            world_step(world);
            assert_int_equal(count_of(world, "water") + count_of(world, "plant"), cells);
        }
        assert_true(count_of(world, "plant") >= 8);
        assert_int_equal(count_in(world, "plant", 30, 0, 1, SIDE), count_of(world, "plant"));
        world_destroy(world);
    }
}

TEST(nothing_grows_without_water_below_or_beside_it)
{
    struct world *world = box();
    fill(world, "seed", 10, FLOOR, 1, 1);
    fill(world, "wall", 29, 50, 3, 14);
    fill(world, "water", 30, 55, 1, 8);
    fill(world, "plant", 30, FLOOR, 1, 1);
    step_times(world, 600);
    assert_int_equal(count_of(world, "plant"), 1);
    world_destroy(world);
}

TEST(acid_dissolves_dirt_stone_and_sand_and_is_used_up)
{
    static const char *const grounds[] = {"dirt", "stone", "sand"};
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        struct world *world = box();
        fill(world, grounds[i], 0, 24, SIDE, 40);
        fill(world, "acid", 0, 21, SIDE, 3);
        settle(world, 2000);
        assert_int_equal(count_of(world, "acid"), 0);
        assert_in_range(40 * SIDE - count_of(world, grounds[i]), 2 * 3 * SIDE, 4 * 3 * SIDE);
        world_destroy(world);
    }
}

TEST(acid_spares_what_is_above_it_and_glass_and_wall)
{
    struct world *world = box();
    fill(world, "stone", 0, 50, SIDE, 1);
    fill(world, "acid", 0, 51, SIDE, 12);
    fill(world, "glass", 0, FLOOR, 32, 1);
    fill(world, "wall", 32, FLOOR, 32, 1);
    step_times(world, 200);
    assert_int_equal(count_of(world, "stone"), SIDE);
    assert_int_equal(count_of(world, "acid"), 12 * SIDE);
    assert_int_equal(count_of(world, "glass"), 32);
    assert_int_equal(count_of(world, "wall"), 32);
    world_destroy(world);
}

TEST(a_pit_swallows_powders_liquids_and_gases_but_no_solid)
{
    struct world *world = empty_world(SIDE, SIDE, DEFAULT_SEED, with_lasting_smoke());
    fill(world, "pit", 0, 30, SIDE, 1);
    fill(world, "sand", 0, 10, 10, 10);
    fill(world, "water", 20, 10, 10, 10);
    fill(world, "smoke", 20, 40, 10, 10);
    fill(world, "wood", 50, 31, 2, 2);
    settle(world, 600);
    assert_int_equal(count_of(world, "wood"), 4);
    assert_int_equal(count_of(world, "empty"), SIDE * SIDE - SIDE - 4);
    world_destroy(world);
}

TEST(spouts_pour_without_end)
{
    static const char *const spouts[][2] = {
        {"sand_spout", "sand"}, {"water_spout", "water"}, {"oil_spout", "oil"},
        {"acid_spout", "acid"}, {"lava_spout", "lava"},   {"smoke_spout", "smoke"},
        {"cloud", "water"},     {"torch", "flame"},
    };
    for (size_t i = 0; i < COUNT_OF(spouts); i++) {
        struct world *world = box();
        fill(world, "pit", 0, FLOOR, SIDE, 1);
        fill(world, spouts[i][0], 16, 20, 32, 1);
        step_times(world, 500);
        assert_true(count_of(world, spouts[i][1]) > 0);
        assert_int_equal(count_of(world, spouts[i][0]), 32);
        world_destroy(world);
    }
}

/* A world of these then costs the kernel no look at any neighbour. */
TEST(the_commonest_materials_never_act_themselves)
{
    static const char *const names[] = {"sand", "red_sand", "water", "wood", "oil", "stone"};
    struct world *world = box();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(world->rules.hidden[id_of(world, names[i])], 0);
    }
    /* Standard dirt looks for water to soak up, so that water need not look for dirt. */
    assert_int_equal(world->rules.hidden[id_of(world, "dirt")] != 0, world_has_heat(world));
    world_destroy(world);
}

TEST(the_palette_has_32_materials_or_more_and_12_colours_of_sand_and_wall)
{
    struct rules *rules = rules_of(pack);
    int listed = 0;
    int sands = 0;
    int walls = 0;
    for (const struct material *it = rules->materials; it < rules->materials + MATERIAL_IDS; it++) {
        listed += it->group[0] != '\0' && it->variant_of[0] == '\0';
        sands += strcmp(it->variant_of, "sand") == 0;
        walls += strcmp(it->variant_of, "wall") == 0;
        assert_true(it->name[0] == '\0' || it->description[0] != '\0');
    }
    assert_true(listed > 32);
    assert_int_equal(sands, 12);
    assert_int_equal(walls, 12);
    free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_spreads_through_wood_oil_and_plants_and_leaves_ash),
        cmocka_unit_test(each_cell_of_wood_leaves_one_of_ash),
        cmocka_unit_test(fire_climbs_a_trunk_one_cell_thin),
        cmocka_unit_test(a_lone_fire_lives_46_ticks_then_leaves_ash_and_half_the_time_smoke),
        cmocka_unit_test(water_puts_out_fire_and_none_is_lost),
        cmocka_unit_test(seeds_and_plants_drink_one_water_cell_for_each_that_they_grow_upward),
        cmocka_unit_test(nothing_grows_without_water_below_or_beside_it),
        cmocka_unit_test(acid_dissolves_dirt_stone_and_sand_and_is_used_up),
        cmocka_unit_test(acid_spares_what_is_above_it_and_glass_and_wall),
        cmocka_unit_test(a_pit_swallows_powders_liquids_and_gases_but_no_solid),
        cmocka_unit_test(spouts_pour_without_end),
        cmocka_unit_test(the_commonest_materials_never_act_themselves),
        cmocka_unit_test(the_palette_has_32_materials_or_more_and_12_colours_of_sand_and_wall),
    };
    pack = "{'base':'classic'}";
    const int failures = cmocka_run_group_tests_name("classic", tests, NULL, NULL);
    pack = "{'base':'standard'}";
    return failures + cmocka_run_group_tests_name("standard", tests, NULL, NULL);
}
