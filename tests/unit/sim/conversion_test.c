#include <stdlib.h>

#include "codec/snapshot/snapshot.h"
#include "sim/chaos.h"
#include "sim/conversion.h"

/* A liquid with a speed of its own moves the id of all that is heavier. */
static const char moved_ids[] = "{'base':'standard','materials':[{'name':'syrup',"
                                "'colors':['#fa0'],'motion':'liquid','density':5,'speed':90}]}";
static const char standard[] = "{'base':'standard'}";
static const char classic[] = "{'base':'classic'}";

static struct world *converted(const struct world *old, const char *pack)
{
    struct error error;
    struct rules *rules = rules_of(pack);
    struct world *world = world_convert(old, rules, &error);
    if (world == NULL) {
        fail_msg("%s", error.message);
    }
    free(rules);
    return world;
}

static void assert_resumes_from_its_snapshot(struct world *world)
{
    struct world *loaded = copy_of(world);
    assert_same_future(world, loaded, 20);
    world_destroy(loaded);
}

/* With actors, bodies, birds, heat, lives, flights, currents and a piece with a rope on it. */
static struct world *busy_world(void)
{
    struct error error;
    struct rules *rules = rules_of(standard);
    struct world *world = world_create(
        &(struct world_options){160, 90, .seed = 3, .scene = "ecosystem", .rules = rules}, &error);
    free(rules);
    apply(world, "{'type':'set','ambient':5,'wind':40}");
    fill(world, "empty", 0, 0, 160, 40);
    fill(world, "metal", 20, 5, 8, 8);
    apply(world, "{'type':'loosen','x':22,'y':7}");
    apply(world, "{'type':'rope','from':[10,2],'to':[22,7],'pinned':'start'}");
    apply(world, "{'type':'rect','material':'water','x':60,'y':5,'w':40,'h':25,'density':100}");
    step_times(world, 40);
    apply(world, "{'type':'rect','material':'lava','x':110,'y':2,'w':5,'h':5,'velocity':[60,0]}");
    fill(world, "fire", 140, 5, 4, 4);
    step_times(world, 3);
    assert_true(world->actors.count > 0 && world->pieces.count > 0 && world->thrown.count > 0 &&
                world->waves.currents.count > 0 && world->bodies.node_count > 0);
    return world;
}

static void other_ids_and_back_again_lose_nothing(void **state)
{
    (void)state;
    struct world *world = busy_world();
    struct world *there = converted(world, moved_ids);
    struct world *back = converted(there, standard);
    assert_int_not_equal(id_of(there, "water"), id_of(world, "water"));
    assert_int_equal(count_of(there, "water"), count_of(world, "water"));
    assert_int_equal(there->waves.currents.count, world->waves.currents.count);
    assert_int_equal(state_checksum(back), state_checksum(world));
    assert_same_future(world, back, 20);
    assert_resumes_from_its_snapshot(there);
    world_destroy(back);
    world_destroy(there);
    world_destroy(world);
}

static void classic_keeps_what_it_has_a_place_for(void **state)
{
    (void)state;
    struct world *world = busy_world();
    struct world *old = converted(world, classic);
    assert_int_equal(count_of(old, "metal"), count_of(world, "metal"));
    assert_int_equal(old->bodies.node_count, world->bodies.node_count);
    assert_int_equal(old->birds.count, world->birds.count);
    assert_int_equal(world_setting(old, SETTING_WIND), 40);
    assert_int_equal(world_setting(old, SETTING_AMBIENT), USUAL_AMBIENT);
    assert_resumes_from_its_snapshot(old);
    world_destroy(old);
    world_destroy(world);
}

static void an_upgrade_gives_each_cell_its_own_temperature(void **state)
{
    (void)state;
    struct world *old = empty_world(2, 1, 1, classic);
    fill(old, "lava", 0, 0, 1, 1);
    fill(old, "stone", 1, 0, 1, 1);
    struct world *world = converted(old, standard);
    int16_t tenths[2];
    world_temperatures(world, 0, 0, 2, tenths);
    assert_int_equal(tenths[0], 10 * world->rules.thermals[id_of(world, "lava")].temperature);
    assert_int_equal(tenths[1], 10 * USUAL_AMBIENT);
    world_destroy(world);
    world_destroy(old);
}

static void what_is_lacking_has_a_stand_in(void **state)
{
    (void)state;
    struct world *old = empty_world(3, 1, 1,
                                    "{'base':'standard','materials':["
                                    "{'name':'sand','variants':{'gold_sand':'#fd0'}}]}");
    fill(old, "gold_sand", 0, 0, 1, 1);
    fill(old, "molten_glass", 1, 0, 1, 1);
    fill(old, "copper", 2, 0, 1, 1);
    struct world *world = converted(old, classic);
    assert_int_equal(count_in(world, "sand", 0, 0, 1, 1), 1);
    assert_int_equal(count_in(world, "glass", 1, 0, 1, 1), 1);
    assert_int_equal(count_in(world, "empty", 2, 0, 1, 1), 1);
    world_destroy(world);
    world_destroy(old);
}

static void a_material_may_change_its_motion_in_mid_air(void **state)
{
    (void)state;
    struct world *old = busy_world();
    struct world *world = converted(old, "{'base':'standard','materials':["
                                         "{'name':'water','motion':'solid'},"
                                         "{'name':'lava','motion':'solid'},"
                                         "{'name':'metal','motion':'liquid','circuit':null}]}");
    assert_int_equal(world->waves.currents.count, 0);
    assert_resumes_from_its_snapshot(world);
    world_destroy(world);
    world_destroy(old);
}

static void any_world_goes_over_to_any_rules(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 24; seed++) {
        struct error error;
        struct world *old = random_world(seed, 70, 40);
        for (int tick = 0; tick < 60; tick++) {
            step_eventfully(old);
        }
        struct rules *rules = seed % 3 == 0 ? rules_of(classic) : random_rules(seed * 7 + seed / 2);
        struct world *world = world_convert(old, rules, &error);
        assert_non_null(world);
        assert_resumes_from_its_snapshot(world);
        world_destroy(world);
        world_destroy(old);
        free(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_ids_and_back_again_lose_nothing),
        cmocka_unit_test(classic_keeps_what_it_has_a_place_for),
        cmocka_unit_test(an_upgrade_gives_each_cell_its_own_temperature),
        cmocka_unit_test(what_is_lacking_has_a_stand_in),
        cmocka_unit_test(a_material_may_change_its_motion_in_mid_air),
        cmocka_unit_test(any_world_goes_over_to_any_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
