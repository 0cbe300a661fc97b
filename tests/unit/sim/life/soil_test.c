/* Dirt that gets damp and dries, and what grows on it. */
#include "sim/circuit_builds.h"

static int damp_within(struct build it, int y, int height)
{
    static const char *const stages[] = {"damp_dirt", "seeping_dirt", "sodden_dirt",
                                         "draining_dirt", "drying_dirt"};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        count += count_within(it, stages[i], 0, y, it.world->grid.width, height);
    }
    return count;
}

TEST(the_default_pack_keeps_the_fast_path_with_a_new_solid_and_its_melt)
{
    struct rules *rules = rules_of("{'base':'standard','materials':["
                                   "{'name':'fudge','colors':['#531'],'motion':'solid'},"
                                   "{'name':'syrup','colors':['#642'],'motion':'liquid'}]}");
    assert_false(rules->motions.has_mixed_classes);
    free(rules);
}

TEST(dirt_soaks_up_a_shower_grows_grass_and_dries_again)
{
    const struct build it = begin(64, 48, 0);
    draw(it, "dirt", 0, 24, 64, 24);
    draw(it, "water", 27, 10, 10, 10);
    STEP_UNTIL(it, count_of(it.world, "water") == 0, 20 * SECOND);
    assert_true(count_of(it.world, "damp_dirt") > 100);
    assert_int_equal(damp_within(it, 40, 8), 0);
    STEP_UNTIL(it, count_of(it.world, "grass") > 40, MINUTE);
    STEP_UNTIL(it, damp_within(it, 0, 48) < 20, 6 * MINUTE);
    STEP_UNTIL(it, count_of(it.world, "grass") + count_of(it.world, "flower") == 0, 6 * MINUTE);
    world_destroy(it.world);
}

TEST(a_lake_on_dirt_stops_sinking_and_sleeps_but_for_its_shores)
{
    const struct build it = begin(256, 48, 0);
    draw(it, "dirt", 0, 8, 256, 40);
    draw_path(it, "water", (struct point[]){{30, 10}, {226, 12}}, 2, 20);
    draw(it, "empty", 0, 0, 256, 8);
    const int poured = count_of(it.world, "water");
    step_times(it.world, MINUTE);
    const int water = count_of(it.world, "water");
    assert_true(water > poured * 4 / 5);
    step_times(it.world, 2 * MINUTE);
    assert_in_range(count_of(it.world, "water"), water - 5, water);
    for (int y = 24; y < 48; y++) {
        assert_int_equal(it.world->grid.restless[y], 0);
    }
    world_destroy(it.world);
}

TEST(frost_kills_grass_and_flowers)
{
    const struct build it = begin(32, 16, 0);
    draw(it, "damp_dirt", 0, 12, 32, 4);
    draw(it, "grass", 0, 9, 16, 3);
    draw(it, "flower", 16, 9, 16, 3);
    step_times(it.world, 5 * SECOND);
    assert_true(count_of(it.world, "grass") >= 48 && count_of(it.world, "flower") >= 48);
    apply(it.world, "{'type':'set','ambient':-15}");
    STEP_UNTIL(it, count_of(it.world, "grass") + count_of(it.world, "flower") == 0, MINUTE);
    world_destroy(it.world);
}

TEST(a_sensor_waters_a_garden_when_it_dries_and_stops)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(100, 64, n);
        const int r = radius_of(n) - 1;
        stroke(it, "wire", r, 44, 49, 36, 30);
        stroke(it, "wire", r, 36, 30, 10, 28);
        stroke(it, "wire", r, 10, 28, 14, 12);
        stroke(it, "wire", r, 14, 12, 54, 15);
        dab(it, "wet_sensor", r + 2, 44, 49);
        dab(it, "not_gate", r + 4, 14, 12);
        dab(it, "output", r + 2, 19 + r, 12);
        dab(it, "tap", r + 1, 54, 15);
        apply(it.world, "{'type':'rect','material':'dirt','x':0,'y':50,'w':100,'h':14,"
                        "'replace':false}");
        for (int round = 0; round < 2; round++) {
            STEP_UNTIL(it, count_of(it.world, "tap_on") > 0, 8 * MINUTE);
            STEP_UNTIL(it, count_of(it.world, "tap_on") == 0, 10 * SECOND);
            step_times(it.world, 5 * SECOND);
            assert_int_equal(count_of(it.world, "tap_on"), 0);
            assert_true(damp_within(it, 0, 64) > 50);
        }
        world_destroy(it.world);
    }
}

TEST(a_sensor_that_holds_a_puddle_or_is_buried_waters_again_and_stops_again)
{
    for (int depth = 0; depth <= 6; depth += 2) {
        const struct build it = begin(64, 48, 0);
        draw(it, "dirt", 0, 32, 64, 16);
        draw(it, "wet_sensor", 30, 32 + depth, 4, 4);
        draw(it, "wire", 33, 20, 1, 12 + depth);
        draw(it, "wire", 22, 20, 12, 1);
        draw(it, "not_gate", 27, 19, 3, 3);
        draw(it, "output", 26, 20, 1, 1);
        draw(it, "tap", 19, 19, 3, 3);
        for (int round = 0; round < 3; round++) {
            STEP_UNTIL(it, count_of(it.world, "tap_on") > 0, 10 * MINUTE);
            STEP_UNTIL(it, count_of(it.world, "tap_on") == 0, MINUTE);
            step_times(it.world, 5 * SECOND);
        }
        world_destroy(it.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_pack_keeps_the_fast_path_with_a_new_solid_and_its_melt),
        cmocka_unit_test(dirt_soaks_up_a_shower_grows_grass_and_dries_again),
        cmocka_unit_test(a_lake_on_dirt_stops_sinking_and_sleeps_but_for_its_shores),
        cmocka_unit_test(frost_kills_grass_and_flowers),
        cmocka_unit_test(a_sensor_waters_a_garden_when_it_dries_and_stops),
        cmocka_unit_test(a_sensor_that_holds_a_puddle_or_is_buried_waters_again_and_stops_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
