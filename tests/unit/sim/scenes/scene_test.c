#include "sim/scenes/scene.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/snapshot/snapshot.h"
#include "sim/chaos.h"

static struct world *scene_world(const char *name, int width, int height, uint32_t seed,
                                 const char *pack)
{
    struct error error;
    struct world *world = empty_world(width, height, seed, pack);
    if (!scene_build(world, name, &error)) {
        fail_msg("%s at %dx%d: %s", name, width, height, error.message);
    }
    return world;
}

static uint64_t checksum_of(struct world *world)
{
    return picture_checksum(world_picture(world));
}

TEST(every_scene_builds_moves_and_loads_at_any_shape)
{
    static const int sizes[][2] = {{64, 64}, {4096, 64}, {64, 4096}, {333, 187}};
    for (const struct scene *scene = &scenes[1]; scene->name != NULL; scene++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            struct error error;
            struct world *world = scene_world(scene->name, sizes[i][0], sizes[i][1], i, NULL);
            const uint64_t before = checksum_of(world);
            step_times(world, 20);
            /* In some lessons only the heat moves at first. */
            assert_true(scene->group == SCENES_LESSONS ? reading_count(&world->instruments) > 0
                                                       : checksum_of(world) != before);
            struct world *loaded = reloaded(world, &error);
            assert_non_null(loaded);
            world_destroy(loaded);
            world_destroy(world);
        }
    }
}

TEST(a_loaded_scene_goes_on_under_the_reference_as_the_original_does)
{
    for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
        struct error error;
        struct world *world = scene_world(scene->name, 72, 64, 3, NULL);
        step_times(world, 900);
        struct world *loaded = reloaded(world, &error);
        assert_non_null(loaded);
        loaded->kernel = &reference_kernel;
        for (int i = 0; i < 6; i++) {
            step_times(world, 50);
            step_times(loaded, 50);
            assert_int_equal(state_checksum(loaded), state_checksum(world));
        }
        assert_same_future(world, loaded, 50);
        world_destroy(loaded);
        world_destroy(world);
    }
}

TEST(scenes_differ_by_seed_and_bear_a_pack_that_changes_their_materials)
{
    for (const struct scene *scene = &scenes[1]; scene->name != NULL; scene++) {
        char pack[200];
        snprintf(pack, sizeof pack,
                 "{'base':'%s','materials':[{'name':'water','motion':'solid','colors':['#123456']},"
                 "{'name':'stone','motion':'liquid','colors':['#654321']}]}",
                 scene->needs_heat ? "standard" : "classic");
        struct world *one = scene_world(scene->name, 160, 90, 1, pack);
        struct world *other = scene_world(scene->name, 160, 90, 2, pack);
        step_times(one, 60);
        step_times(other, 60);
        /* An experiment is laid out in one way for every class. */
        assert_true(scene->group == SCENES_LESSONS || checksum_of(one) != checksum_of(other));
        world_destroy(one);
        world_destroy(other);
    }
}

TEST(a_wrong_name_or_too_small_a_world_is_explained)
{
    struct error error;
    struct world *world = empty_world(63, 64, 1, NULL);
    assert_false(scene_build(world, "hourglas", &error));
    assert_error(&error, "unknown_scene", "did you mean \"hourglass\"?");
    assert_false(scene_build(world, "nowhere", &error));
    assert_error(&error, "unknown_scene", "empty, ecosystem");
    assert_false(scene_build(world, "Fall", &error));
    assert_error(&error, "out_of_range", "scene \"fall\" needs at least 64x64 cells, not 63x64");
    assert_true(scene_build(world, "EMPTY", &error));
    world_destroy(world);
}

TEST(a_classic_world_refuses_just_the_scenes_that_need_heat)
{
    for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
        struct error error;
        struct world *world = empty_world(64, 64, 1, "{'base':'classic'}");
        assert_int_equal(scene_build(world, scene->name, &error), !scene->needs_heat);
        if (scene->needs_heat) {
            assert_error(&error, "unknown_material", "needs heat");
        }
        world_destroy(world);
    }
}

TEST(the_hourglass_runs_empty_and_refills_after_twelve_still_ticks)
{
    static const int sizes[][2] = {{64, 64}, {90, 200}, {240, 135}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const int width = sizes[i][0];
        const int height = sizes[i][1];
        struct world *world = scene_world("hourglass", width, height, 1, NULL);
        const int sand = count_of(world, "sand");
        for (int cycle = 0; cycle < 2; cycle++) {
            for (int still = 0; still < 12;) {
                const uint64_t before = checksum_of(world);
                world_step(world);
                still = checksum_of(world) == before ? still + 1 : 0;
                assert_in_range(world_tick(world), 0, 9000);
            }
            assert_int_equal(count_in(world, "sand", 0, height / 2, width, height / 2), sand);
            world_step(world);
            assert_int_equal(count_of(world, "sand"), sand);
            assert_in_range(count_in(world, "sand", 0, height / 2, width, height / 2), 0, 10);
        }
        world_destroy(world);
    }
}

TEST(an_emptied_hourglass_waits_until_its_cycle_is_over_forty_ticks_old)
{
    struct world *world = scene_world("hourglass", 64, 64, 1, NULL);
    fill(world, "empty", 0, 0, 64, 64);
    step_times(world, 41);
    assert_int_equal(count_of(world, "sand"), 0);
    world_step(world);
    assert_true(count_of(world, "sand") > 0);
    world_destroy(world);
}

TEST(the_brush_yields_while_anyone_draws)
{
    struct world *world = scene_world("brush", 160, 90, 1, NULL);
    step_times(world, 30);
    const int sand = count_of(world, "sand");
    assert_true(sand > 0);
    for (int stroke = 0; stroke < 2; stroke++) {
        apply(world, "{'type':'brush','material':'wall','radius':0,'points':[[0,0]]}");
        step_times(world, YIELD_STEPS);
    }
    assert_int_equal(count_of(world, "sand"), sand);
    step_times(world, 30);
    assert_true(count_of(world, "sand") > sand);
    world_destroy(world);
}

TEST(lightning_lights_one_flammable_cell_each_period)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    fill(world, "wax", 0, 60, 64, 4);
    fill(world, "stone", 30, 60, 34, 4);
    fill(world, "wood", 50, 60, 4, 4);
    world->actors = (struct actors){1,
                                    {{.kind = ACTOR_LIGHTNING,
                                      .area = {0, 0, 64, 64},
                                      .duty = {100, 30, 1},
                                      .material = id_of(world, "lightning"),
                                      .target = id_of(world, "fire")}}};
    for (world->age = 0; world->age < 300; world->age++) {
        fill(world, "empty", 0, 0, 64, 60); /* with no steps, the last bolt would stay */
        actors_system.step(world);
        assert_int_equal(count_of(world, "wood"), 16 - ((int)world->age + 70) / 100);
    }
    assert_int_equal(count_of(world, "fire"), 3);
    assert_int_equal(count_of(world, "wax"), 30 * 4);
    world_destroy(world);
}

TEST(a_snapshot_with_an_actor_that_is_not_valid_is_refused)
{
    const struct area area = {0, 0, 8, 8};
    const struct actor wrong[] = {
        {.area = {1, 0, 8, 8}},
        {.area = {0, 0, 8, 0}},
        {.area = area, .material = SPARE_ID},
        {.area = area, .target = ANYTHING_LOOSE + 1},
        {.area = area, .chance = CERTAIN + 1},
        {.area = area, .duty = {5, 6, 1}},
        {.kind = ACTOR_KIND_COUNT, .area = area},
        {.kind = ACTOR_REFILL, .area = area},
        {.kind = ACTOR_LIGHTNING, .area = area, .target = ANYTHING_LOOSE},
        {.kind = ACTOR_BRUSH, .area = area, .size = MAX_BRUSH_RADIUS + 1},
    };
    struct world *world = empty_world(8, 8, 1, NULL);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        struct error error;
        world->actors = (struct actors){1, {wrong[i]}};
        assert_null(reloaded(world, &error));
        assert_error(&error, "bad_snapshot", "actors");
    }
    world_destroy(world);
}

/* Ten minutes at a sixteenth of the cells. docs/performance.md has the whole hour. */
TEST(the_ecosystem_burns_and_grows_back_and_is_never_flooded)
{
    for (uint32_t seed = 1; seed <= 2; seed += SEED_STRIDE) {
        struct world *world = scene_world("ecosystem", 160, 90, seed, NULL);
        const int water = count_of(world, "water");
        const int leaves = count_of(world, "leaf");
        const int mist = count_of(world, "mist");
        const int lava = count_of(world, "lava");
        int fewest_leaves = leaves;
        int most_late_leaves = 0;
        for (int second = 0; second < 600; second++) {
            step_times(world, TICKS_PER_SECOND);
            assert_in_range(count_of(world, "water"), water * 3 / 4, water * 3 / 2);
            assert_in_range(count_of(world, "mist"), mist / 4, mist);
            const int now = count_of(world, "leaf");
            fewest_leaves = min_int(fewest_leaves, now);
            most_late_leaves = second < 500 ? 0 : max_int(most_late_leaves, now);
        }
        assert_true(fewest_leaves < leaves * 9 / 10);
        assert_true(most_late_leaves > leaves * 9 / 10);
        assert_int_equal(count_of(world, "lava"), lava);
        world_destroy(world);
    }
}

/* Water that is two deep on a leaf with air under it, which turf never has. One drop that has
   landed on another, with none beside it, is no pond. */
static int ponds_in_crowns(const struct world *world)
{
    const struct grid *grid = &world->grid;
    const uint8_t water = id_of(world, "water");
    const uint8_t leaf = id_of(world, "leaf");
    int count = 0;
    for (int x = 0; x < grid->width; x++) {
        for (int y = 2; y < grid->height; y++) {
            int under = y;
            while (grid_material(grid, x, under) == leaf) {
                under++;
            }
            count += under > y && grid_material(grid, x, under) == EMPTY &&
                     grid_material(grid, x, y - 1) == water &&
                     grid_material(grid, x, y - 2) == water &&
                     (grid_material(grid, x - 1, y - 2) != EMPTY ||
                      grid_material(grid, x + 1, y - 2) != EMPTY);
        }
    }
    return count;
}

TEST(rain_does_not_pool_on_the_treetops)
{
    struct world *world = scene_world("ecosystem", 640, 360, 1, NULL);
    for (int second = 0; second < 16; second++) {
        step_times(world, TICKS_PER_SECOND);
        assert_in_range(ponds_in_crowns(world), 0, 2);
    }
    world_destroy(world);
}

/* In a box given as percentages of the world's sides. */
static int count_within(const struct world *world, const char *material, int left, int top,
                        int right, int bottom)
{
    const int width = world->grid.width;
    const int height = world->grid.height;
    return count_in(world, material, width * left / 100, height * top / 100,
                    width * (right - left) / 100, height * (bottom - top) / 100);
}

TEST(the_kitchens_kettle_steams_and_its_still_parts_salt_from_water)
{
    struct world *world = scene_world("kitchen", 240, 135, 1, NULL);
    const int in_kettle = count_within(world, "water", 0, 60, 25, 76);
    const int in_beaker = count_within(world, "water", 54, 65, 65, 83);
    int steam_over_spout = 0;
    for (int second = 0; second < 90; second++) {
        step_times(world, TICKS_PER_SECOND);
        steam_over_spout += count_within(world, "steam", 24, 15, 35, 47);
        assert_true(count_within(world, "water", 0, 60, 25, 76) > in_kettle / 2);
    }
    assert_true(steam_over_spout > 90);
    assert_true(count_within(world, "salt", 35, 57, 51, 76) > 0);
    assert_true(count_within(world, "water", 54, 65, 65, 83) > 3 * in_beaker);
    assert_int_equal(count_within(world, "brine", 54, 65, 65, 83), 0);
    world_destroy(world);
}

static void step_until_wax_is(struct world *world, int left, int right, int count)
{
    while (count_within(world, "wax", left, 58, right, 64) != count) {
        world_step(world);
        assert_in_range(world->age, 0, 90 * TICKS_PER_SECOND);
    }
}

TEST(the_kitchens_wax_drips_off_from_the_hot_end_and_is_put_back)
{
    struct world *world = scene_world("kitchen", 320, 180, 1, NULL);
    const int near = count_within(world, "wax", 76, 58, 80, 64);
    const int far = count_within(world, "wax", 90, 58, 95, 64);
    assert_true(near > 0 && far > 0);
    for (int round = 0; round < 2; round++) {
        step_until_wax_is(world, 76, 80, 0);
        assert_int_equal(count_within(world, "wax", 90, 58, 95, 64), far);
        step_until_wax_is(world, 90, 95, 0);
        step_times(world, 2 * TICKS_PER_SECOND);
        assert_int_equal(count_within(world, "wax", 76, 58, 95, 74), 0); /* none set in mid-air */
        step_until_wax_is(world, 76, 80, near);
    }
    world_destroy(world);
}

TEST(the_volcano_erupts_again_and_again_and_never_buries_the_sea)
{
    struct world *world = scene_world("volcano", 192, 108, 1, NULL);
    const int water = count_of(world, "water");
    const int bedrock = count_of(world, "stone");
    for (int eruption = 0; eruption < 4; eruption++) {
        step_times(world, 20 * TICKS_PER_SECOND);
        assert_true(count_within(world, "lava", 58, 45, 80, 72) > 0);
        step_times(world, 10 * TICKS_PER_SECOND);
        assert_true(count_within(world, "stone", 58, 45, 80, 72) > 0);
        step_times(world, 10 * TICKS_PER_SECOND);
        assert_int_equal(count_within(world, "lava", 58, 45, 80, 72), 0);
        assert_in_range(count_of(world, "stone"), bedrock, bedrock * 21 / 20);
        assert_in_range(count_of(world, "water"), water * 3 / 4, water * 5 / 4);
    }
    world_destroy(world);
}

TEST(the_fire_is_rebuilt_whole_and_cold_enough_to_wait_for_its_fuse)
{
    struct world *world = scene_world("fire", 160, 90, 1, NULL);
    const int wood = count_of(world, "wood");
    const int cabin = count_within(world, "wood", 40, 40, 100, 90);
    for (int left = wood; left > wood / 10 || count_of(world, "wood") < wood / 2;) {
        world_step(world);
        left = min_int(left, count_of(world, "wood"));
        assert_in_range(world->age, 0, 90 * TICKS_PER_SECOND);
    }
    step_times(world, TICKS_PER_SECOND / 2);
    assert_int_equal(count_within(world, "wood", 40, 40, 100, 90), cabin);
    world_destroy(world);
}

TEST(the_cannon_and_both_mines_go_off_in_every_round)
{
    static const int sizes[][2] = {{160, 90}, {300, 200}};
    static const char *const thrown[] = {"red_sand", "sand", "water"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const int width = sizes[i][0];
        struct world *world = scene_world("cannon", width, sizes[i][1], 1, NULL);
        for (int round = 0; round < 4; round++) {
            int most[COUNT_OF(thrown)] = {0};
            for (int tick = 0; tick < world->actors.all[0].duty.period; tick += 10) {
                step_times(world, 10);
                for (size_t n = 0; n < COUNT_OF(thrown); n++) {
                    most[n] = max_int(most[n], count_in(world, thrown[n], width / 4, 0,
                                                        width * 3 / 4, sizes[i][1] * 7 / 10));
                }
            }
            assert_true(most[0] >= 3 && most[1] > 30 && most[2] > 30);
        }
        world_destroy(world);
    }
}

TEST(the_lock_fills_and_sends_a_wave_across_the_bay_in_every_round)
{
    struct world *world = scene_world("waves", 192, 108, 1, NULL);
    for (int round = 0; round < 3; round++) {
        int least = 108;
        int most = 0;
        for (int tick = 0; tick < world->actors.all[0].duty.period; tick++) {
            world_step(world);
            least = min_int(least, count_in(world, "water", 70, 0, 1, 108));
            most = max_int(most, count_in(world, "water", 70, 0, 1, 108));
        }
        assert_true(most - least > 8);
        assert_in_range(least, 1, 25);
    }
    world_destroy(world);
}

/* Whether a piece of some size is dropping. */
static bool is_timber_falling(const struct world *world)
{
    for (int i = 0; i < world->pieces.count; i++) {
        if (world->pieces.all[i]->cell_count >= 40 && world->pieces.all[i]->velocity.y > 20) {
            return true;
        }
    }
    return false;
}

TEST(burnt_trees_fall_in_the_fire_and_in_the_ecosystem)
{
    static const char *const names[] = {"fire", "ecosystem"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct world *world = scene_world(names[i], 320, 180, 1, NULL);
        const int most_steps =
            (i == 0 ? 6 : 180) * TICKS_PER_SECOND; /* before the cabin; five storms */
        while (!is_timber_falling(world)) {
            world_step(world);
            assert_in_range(world->age, 0, most_steps);
        }
        world_destroy(world);
    }
}

TEST(the_harbours_boats_stay_afloat_and_the_crane_loads_the_barge)
{
    struct world *world = scene_world("harbour", 256, 144, 1, NULL);
    const int at_first = world->pieces.count;
    const struct piece *barge = world->pieces.all[2];
    const float empty_level = barge->pose.at.y;
    step_times(world, 35 * TICKS_PER_SECOND);
    assert_int_equal(world->pieces.count, at_first + 5);
    for (int i = 0; i < 3; i++) {
        const struct piece *boat = world->pieces.all[i];
        assert_true(boat->box.y < 144 * 72 / 100 && boat->pose.cos > 0.9F);
    }
    assert_true(barge->pose.at.y > empty_level);
    assert_true(world->pieces.all[1]->box.x >
                256 * 22 / 100); /* the dinghy is clear of the jetty */
    world_destroy(world);
}

static void assert_flattened_and_rebuilt(int width, int height)
{
    static const char *const materials[] = {"stone", "brick", "copper", "dynamite"};
    struct world *world = scene_world("demolition", width, height, 1, NULL);
    const int period = world->actors.all[0].duty.period;
    int at_first[COUNT_OF(materials)];
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        at_first[i] = count_of(world, materials[i]);
    }
    for (int round = 0; round < 2; round++) {
        step_times(world, period * 95 / 100);
        for (size_t i = 0; i < COUNT_OF(materials); i++) {
            assert_int_equal(count_within(world, materials[i], 0, 0, 100, 62), 0);
        }
        if (width >= 320) { /* in a narrower world the chimney may fall short of the slabs */
            assert_int_equal(count_within(world, "stone", 70, 77, 100, 81), 0);
        }
        step_times(world, period - period * 95 / 100);
        assert_true(count_within(world, "stone", 70, 77, 100, 81) > 0); /* the slabs' tops */
        assert_int_equal(world->pieces.count, 0);
        assert_int_equal(count_of(world, "gravel"), 0);
        for (size_t i = 0; i < COUNT_OF(materials); i++) {
            assert_int_equal(count_of(world, materials[i]), at_first[i]);
        }
    }
    world_destroy(world);
}

TEST(the_demolition_site_is_flattened_and_rebuilt_in_every_round)
{
    assert_flattened_and_rebuilt(256, 144);
    assert_flattened_and_rebuilt(320, 180);
}

TEST(the_ecosystems_stalks_wilt_on_rock_and_its_trees_grow_from_damp_soil)
{
    struct world *world = scene_world("ecosystem", 160, 90, 1, NULL);
    const int wood = count_of(world, "wood");
    const struct grid *grid = &world->grid;
    for (int i = 0; i < 160 * 90; i++) {
        const uint8_t material = grid_material(grid, i % 160, i / 160);
        if (material == id_of(world, "dirt")) {
            fill(world, "damp_dirt", i % 160, i / 160, 1, 1);
        } else if (material == id_of(world, "wood") || material == id_of(world, "leaf") ||
                   material == id_of(world, "plant")) {
            fill(world, "empty", i % 160, i / 160, 1, 1);
        }
    }
    fill(world, "plant", 140, 20, 1, 20);
    step_times(world, 12 * TICKS_PER_SECOND);
    assert_true(count_of(world, "wood") > wood / 2);
    assert_true(count_in(world, "plant", 140, 20, 1, 20) < 15);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_builds_moves_and_loads_at_any_shape),
        cmocka_unit_test(a_loaded_scene_goes_on_under_the_reference_as_the_original_does),
        cmocka_unit_test(scenes_differ_by_seed_and_bear_a_pack_that_changes_their_materials),
        cmocka_unit_test(a_wrong_name_or_too_small_a_world_is_explained),
        cmocka_unit_test(a_classic_world_refuses_just_the_scenes_that_need_heat),
        cmocka_unit_test(the_hourglass_runs_empty_and_refills_after_twelve_still_ticks),
        cmocka_unit_test(an_emptied_hourglass_waits_until_its_cycle_is_over_forty_ticks_old),
        cmocka_unit_test(the_brush_yields_while_anyone_draws),
        cmocka_unit_test(lightning_lights_one_flammable_cell_each_period),
        cmocka_unit_test(a_snapshot_with_an_actor_that_is_not_valid_is_refused),
        cmocka_unit_test(rain_does_not_pool_on_the_treetops),
        cmocka_unit_test(the_ecosystem_burns_and_grows_back_and_is_never_flooded),
        cmocka_unit_test(the_kitchens_kettle_steams_and_its_still_parts_salt_from_water),
        cmocka_unit_test(the_kitchens_wax_drips_off_from_the_hot_end_and_is_put_back),
        cmocka_unit_test(the_cannon_and_both_mines_go_off_in_every_round),
        cmocka_unit_test(the_lock_fills_and_sends_a_wave_across_the_bay_in_every_round),
        cmocka_unit_test(the_volcano_erupts_again_and_again_and_never_buries_the_sea),
        cmocka_unit_test(the_fire_is_rebuilt_whole_and_cold_enough_to_wait_for_its_fuse),
        cmocka_unit_test(burnt_trees_fall_in_the_fire_and_in_the_ecosystem),
        cmocka_unit_test(the_harbours_boats_stay_afloat_and_the_crane_loads_the_barge),
        cmocka_unit_test(the_demolition_site_is_flattened_and_rebuilt_in_every_round),
        cmocka_unit_test(the_ecosystems_stalks_wilt_on_rock_and_its_trees_grow_from_damp_soil),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
