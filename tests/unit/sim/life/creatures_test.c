/* Fish, ants, worms and bees, in homes that are drawn roughly. */
#include <stdio.h>

#include "sim/circuit_builds.h"
#include "sim/conversion.h"
#include "sim/scenes/scene.h"
#include "text/pack.h"

static int living(const struct world *world, const char *material)
{
    return creatures_count(&world->creatures, id_of(world, material));
}

static int soil_of(const struct world *world)
{
    int count = count_of(world, "dirt");
    for (int i = 0; i < world->creatures.count; i++) {
        count += world->creatures.all[i].load;
    }
    return count;
}

static struct build pond(const char *bed, size_t number)
{
    const struct build it = begin(64, 48, number);
    draw(it, bed, 0, 14, 64, 34);
    draw_path(it, "water", (struct point[]){{20, 20}, {43, 22}}, 2, 16);
    draw(it, "empty", 0, 0, 64, 14);
    return it;
}

TEST(fish_live_ten_minutes_in_a_pond)
{
    const struct build it = pond("dirt", 1);
    stroke(it, "fish", 3, 16, 26, 46, 29);
    step_times(it.world, 20 * SECOND);
    const int fish = living(it.world, "fish");
    const int water = count_of(it.world, "water");
    assert_in_range(fish, 2, 6);
    int left = 64;
    int right = 0;
    for (int second = 20; second < 600; second++) {
        step_times(it.world, SECOND);
        left = min_int(left, it.world->creatures.all->at.x);
        right = max_int(right, it.world->creatures.all->at.x);
    }
    assert_int_equal(living(it.world, "fish"), fish);
    assert_int_equal(count_of(it.world, "fish"), 14 * fish);
    assert_true(right - left > 25);
    assert_true(count_of(it.world, "water") > water * 9 / 10);
    world_destroy(it.world);
}

TEST(swimming_makes_and_loses_no_water)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = pond("stone", n);
        const int water = count_of(it.world, "water");
        stroke(it, "fish", radius_of(n), 16, 24, 46, 29);
        step_times(it.world, 1);
        assert_resumes(it.world, 300);
        assert_in_range(living(it.world, "fish"), 2, 6);
        assert_int_equal(count_of(it.world, "water") + count_of(it.world, "fish"), water);
        world_destroy(it.world);
    }
}

TEST(a_fish_out_of_water_flops_and_dies)
{
    const struct build it = begin(64, 32, 0);
    draw(it, "fish", 30, 5, 1, 1);
    step_times(it.world, SECOND);
    int steps_aloft = 0;
    for (int step = 0; step < 5 * SECOND; step++) {
        world_step(it.world);
        steps_aloft += count_within(it, "fish", 0, 31, 64, 1) == 0;
    }
    assert_int_equal(living(it.world, "fish"), 1);
    assert_in_range(steps_aloft, 10, 4 * SECOND);
    step_times(it.world, 3 * SECOND);
    assert_int_equal(count_of(it.world, "fish"), 0);
    assert_int_equal(count_of(it.world, "bone"), 14);
    world_destroy(it.world);
}

TEST(boiling_freezing_acid_and_the_eraser_kill_whole_fish)
{
    static const char *const ends[] = {
        "{'type':'set','ambient':90}",
        "{'type':'set','ambient':-60}",
        "{'type':'rect','material':'acid','x':4,'y':0,'w':56,'h':14,'density':100}",
        "{'type':'rect','material':'empty','x':0,'y':26,'w':64,'h':1}",
    };
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const struct build it = pond("glass", 0);
        draw(it, "fish", 30, 26, 1, 1);
        step_times(it.world, 1);
        assert_int_equal(living(it.world, "fish"), 1);
        apply(it.world, "%s", ends[i]);
        STEP_UNTIL(it, count_of(it.world, "fish") == 0, 2 * MINUTE);
        step_times(it.world, 1);
        assert_int_equal(it.world->creatures.count, 0);
        world_destroy(it.world);
    }
}

TEST(a_stone_sinks_through_a_school_and_takes_no_fish_along)
{
    const struct build it = pond("wall", 0);
    stroke(it, "fish", 3, 16, 20, 46, 22);
    draw(it, "stone", 24, 4, 14, 4);
    step_times(it.world, 1);
    apply(it.world, "{'type':'loosen','x':30,'y':5}");
    STEP_UNTIL(it, count_within(it, "stone", 0, 30, 64, 18) == 14 * 4, 10 * SECOND);
    assert_int_equal(count_of(it.world, "fish"), 14 * living(it.world, "fish"));
    world_destroy(it.world);
}

TEST(ants_dig_a_nest_and_heap_the_soil_outside)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(96, 80, n);
        draw(it, "dirt", 0, 30, 96, 50);
        stroke(it, "dirt", 6, 10, 33, 50, 28);
        const int soil = soil_of(it.world);
        const int above = count_within(it, "dirt", 0, 0, 96, 30);
        stroke(it, "ant", radius_of(n), 20, 12, 70, 15);
        step_times(it.world, 1);
        const int ants = living(it.world, "ant");
        assert_in_range(ants, 4, 12);
        STEP_UNTIL(it, count_within(it, "empty", 0, 40, 96, 40) > 150, 3 * MINUTE);
        assert_resumes(it.world, 10 * SECOND);
        assert_true(count_within(it, "empty", 0, 40, 96, 40) > 130);
        assert_true(count_within(it, "dirt", 0, 0, 96, 30) > above);
        assert_int_equal(living(it.world, "ant"), ants);
        assert_int_equal(soil_of(it.world), soil);
        assert_int_equal(it.world->pieces.count, 0);
        world_destroy(it.world);
    }
}

TEST(an_ant_climbs_a_wall_but_never_passes_a_thin_one)
{
    const struct build it = begin(64, 48, 0);
    draw(it, "stone", 10, 20, 3, 28);
    for (int i = 0; i < 48; i++) {
        draw(it, "wall", 16 + i, 47 - i, 1, 1);
    }
    draw(it, "ant", 3, 47, 1, 1);
    STEP_UNTIL(it, count_within(it, "ant", 0, 0, 15, 21) > 0, MINUTE);
    for (int step = 0; step < MINUTE; step++) {
        world_step(it.world);
        assert_true(it.world->creatures.all->at.x + it.world->creatures.all->at.y < 63);
    }
    world_destroy(it.world);
}

TEST(worms_burrow_and_leave_no_holes)
{
    const struct build it = begin(64, 48, 0);
    draw(it, "dirt", 0, 20, 64, 28);
    draw(it, "worm", 10, 5, 1, 1);
    dab(it, "worm", 2, 50, 24);
    STEP_UNTIL(it, count_within(it, "worm", 0, 30, 64, 18) == 16, 3 * MINUTE);
    assert_int_equal(count_within(it, "dirt", 0, 20, 64, 28), 64 * 28 - 16);
    world_destroy(it.world);
}

TEST(bees_spread_flowers)
{
    int flowers[2] = {0};
    for (int has_bees = 0; has_bees <= 1; has_bees++) {
        const struct build it = begin(64, 48, 0);
        draw(it, "brick", 0, 44, 64, 4);
        draw(it, "grass", 0, 41, 64, 3);
        draw(it, "flower", 30, 40, 2, 1);
        if (has_bees) {
            stroke(it, "bee", 2, 10, 10, 50, 10);
        }
        step_times(it.world, 40 * SECOND);
        flowers[has_bees] = count_of(it.world, "flower");
        world_destroy(it.world);
    }
    assert_true(flowers[1] > 2 * flowers[0] && flowers[1] > 15);
}

TEST(past_the_limit_no_more_hatch)
{
    const struct build it = begin(320, 240, 0);
    draw(it, "bee", 0, 0, 320, 240);
    assert_resumes(it.world, 3);
    assert_int_equal(it.world->creatures.count, MAX_CREATURES);
    assert_int_equal(count_of(it.world, "bee"), 4 * MAX_CREATURES);
    world_destroy(it.world);
}

TEST(a_snapshot_with_a_creature_that_is_not_valid_is_refused)
{
    const struct build it = begin(32, 32, 0);
    draw(it, "fish", 16, 16, 1, 1);
    step_times(it.world, 1);
    struct creature *fish = it.world->creatures.all;
    struct creature wrong[] = {*fish, *fish, *fish, *fish, *fish};
    wrong[0].material = id_of(it.world, "stone");
    wrong[1].cell_count--;
    wrong[2].cells[3].x = 32;
    wrong[3].heading = 64;
    wrong[4].load_material = SPARE_ID;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        struct error error;
        struct buffer bytes = {0};
        *fish = wrong[i];
        snapshot_write(&bytes, it.world);
        assert_null(snapshot_read(buffer_bytes(&bytes), &error));
        assert_error(&error, "bad_snapshot", "creatures");
        buffer_free(&bytes);
    }
    world_destroy(it.world);
}

static const char *pack_with(const char *creature)
{
    static char pack[300];
    snprintf(pack, sizeof pack,
             "{'base':'standard','materials':[{'name':'eel','colors':['#888'],'motion':'solid',"
             "'creature':%s}]}",
             creature);
    return pack;
}

TEST(a_pack_makes_a_creature_of_its_own)
{
    struct world *world = empty_world(48, 32, 1, pack_with("{'moves_through':'oil','length':9}"));
    fill(world, "oil", 0, 12, 48, 20);
    fill(world, "eel", 20, 2, 2, 2);
    step_times(world, 20 * SECOND);
    assert_int_equal(count_in(world, "eel", 0, 11, 48, 21), 9);
    world_destroy(world);
}

TEST(creatures_survive_a_change_of_materials)
{
    static const char *const packs[] = {
        "{'base':'standard','materials':[{'name':'goo','colors':['#888'],'motion':'liquid'}]}",
        "{'base':'standard','materials':[{'name':'fish','creature':{'moves_through':'water'}}]}",
        "{'base':'classic'}",
    };
    const struct build it = pond("damp_dirt", 0);
    stroke(it, "fish", 3, 16, 26, 46, 29);
    step_times(it.world, 30);
    const int fish = living(it.world, "fish");
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        struct error error;
        struct rules *rules = rules_of(packs[i]);
        struct world *world = world_convert(it.world, rules, &error);
        assert_non_null(world);
        assert_resumes(world, 60);
        if (world_has_heat(world)) {
            assert_in_range(living(world, "fish"), i == 0 ? fish : 1, fish + (int)i);
        } else {
            assert_int_equal(count_in(world, "dirt", 0, 40, 64, 8), 64 * 8);
        }
        world_destroy(world);
        free(rules);
    }
    world_destroy(it.world);
}

TEST(a_mistake_in_a_creature_is_explained)
{
    static const char *const mistakes[][2] = {
        {"{}", "moves_through"},
        {"true", "must be like"},
        {"{'moves_through':'watr'}", "did you mean \"water\""},
        {"{'moves_through':'water','length':17}", "length"},
        {"{'moves_through':'water','poses':['##','#x']}", "pose 2"},
        {"{'moves_through':'water','poses':['##','#']}", "as the first has"},
        {"{'moves_through':'water','digs':'dirt'}", "needs \"gait\": \"walk\""},
        {"{'moves_through':'water','dies_into':'ant'}", "must not be a creature"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        struct error error;
        char *text = with_double_quotes(pack_with(mistakes[i][0]));
        cJSON *json = cJSON_Parse(text);
        assert_null(pack_compile(json, &error));
        assert_error(&error, "bad_pack", mistakes[i][1]);
        cJSON_Delete(json);
        free(text);
    }
}

TEST(the_scenes_keep_every_kind_alive)
{
    static const char *const names[] = {"ecosystem", "aquarium"};
    static const char *const kinds[] = {"fish", "ant", "worm", "bee"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct error error;
        struct world *world = empty_world(192, 108, 1, NULL);
        assert_true(scene_build(world, names[i], &error));
        for (int look = 0; look < 4; look++) {
            step_times(world, 20 * SECOND);
            for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
                assert_in_range(living(world, kinds[kind]), 1, 8);
            }
        }
        world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fish_live_ten_minutes_in_a_pond),
        cmocka_unit_test(swimming_makes_and_loses_no_water),
        cmocka_unit_test(a_fish_out_of_water_flops_and_dies),
        cmocka_unit_test(boiling_freezing_acid_and_the_eraser_kill_whole_fish),
        cmocka_unit_test(a_stone_sinks_through_a_school_and_takes_no_fish_along),
        cmocka_unit_test(ants_dig_a_nest_and_heap_the_soil_outside),
        cmocka_unit_test(an_ant_climbs_a_wall_but_never_passes_a_thin_one),
        cmocka_unit_test(worms_burrow_and_leave_no_holes),
        cmocka_unit_test(bees_spread_flowers),
        cmocka_unit_test(past_the_limit_no_more_hatch),
        cmocka_unit_test(a_snapshot_with_a_creature_that_is_not_valid_is_refused),
        cmocka_unit_test(a_pack_makes_a_creature_of_its_own),
        cmocka_unit_test(creatures_survive_a_change_of_materials),
        cmocka_unit_test(a_mistake_in_a_creature_is_explained),
        cmocka_unit_test(the_scenes_keep_every_kind_alive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
