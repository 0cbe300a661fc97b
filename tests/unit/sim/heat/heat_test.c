/* The laws of heat, one at a time. */
#include "base/memory.h"
#include "sim/heat/heat_picture.h"
#include "sim/thermometer.h"

enum { SIDE = 32 };

static struct world *box(const char *pack)
{
    return empty_world(SIDE, SIDE, DEFAULT_SEED, pack);
}

static struct world *walled(const char *pack)
{
    struct world *world = box(pack);
    fill(world, "wall", 0, 0, SIDE, SIDE);
    return world;
}

static void add_heat(struct world *world, int degrees)
{
    apply(world, "{'type':'heat','points':[[16,16]],'radius':30,'amount':%d}", degrees);
}

static int64_t total_heat(struct world *world)
{
    const struct heat_field field = world_heat(world);
    int64_t total = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            total += heat_at(&field, x, y);
        }
    }
    return total;
}

TEST(heat_is_conserved_exactly_inside_wall)
{
    struct world *world = walled(NULL);
    fill_at(world, "water", 2, 2, 28, 28, 5);
    fill_at(world, "copper", 2, 20, 9, 10, 95);
    fill_at(world, "sand", 12, 2, 6, 6, 90);
    fill_at(world, "oil", 20, 22, 8, 8, 70);
    fill_at(world, "glass", 22, 8, 5, 5, 1);
    const int64_t total = total_heat(world);
    for (int tick = 0; tick < 600; tick++) {
        world_step(world);
        assert_int_equal(total_heat(world), total);
    }
    assert_between(reading_of(world, "copper").most, 5, 60);
    world_destroy(world);
}

TEST(melting_takes_its_latent_heat_and_no_more)
{
    struct world *world = walled(NULL);
    fill_at(world, "water", 2, 2, 20, 20, 70);
    fill_at(world, "ice", 8, 8, 5, 5, -10);
    const int64_t total = total_heat(world);
    step_times(world, 900);
    assert_int_equal(count_of(world, "water"), 400);
    assert_int_equal(total_heat(world), total - (int64_t)25 * 80 * HEAT_PER_DEGREE);
    world_destroy(world);
}

TEST(heat_travels_with_matter)
{
    struct world *world = box("{'base':'standard','materials':[{'name':'sand','cooling':0}]}");
    fill_at(world, "sand", 14, 0, 4, 4, 500);
    step_times(world, 100);
    const struct reading fallen = reading_in(world, "sand", 0, SIDE - 4, SIDE, 4);
    assert_int_equal(fallen.count, 16);
    assert_between(fallen.least, 500, 500);
    assert_between(temperature_of_cell(world, 15, 1), 20, 20);
    world_destroy(world);
}

TEST(temperature_stops_at_0_and_at_100_while_latent_heat_is_paid)
{
    static const struct {
        int added;
        int temperature;
        const char *material;
    } stages[] = {{5, -5, "ice"},     {10, 0, "ice"},      {70, 0, "ice"},     {15, 10, "water"},
                  {95, 100, "water"}, {530, 100, "water"}, {25, 120, "steam"}, {-500, 100, "steam"},
                  {-90, 70, "water"}, {-140, 0, "water"},  {-20, -10, "ice"}};
    struct world *world = walled(NULL);
    fill(world, "ice", 10, 10, 4, 4);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        add_heat(world, stages[i].added);
        step_times(world, 3);
        const struct reading it = reading_of(world, stages[i].material);
        assert_int_equal(it.count, 16);
        assert_between(it.mean, stages[i].temperature, stages[i].temperature);
    }
    world_destroy(world);
}

TEST(a_warm_world_drifts_to_the_ambient_and_sleeps)
{
    struct world *world = box(NULL);
    fill_at(world, "stone", 2, 10, 4, 4, 600);
    fill_at(world, "water", 0, 28, SIDE, 4, 80);
    settle(world, 8000);
    assert_between(reading_of(world, "stone").most, 20, 20.5);
    assert_between(reading_of(world, "water").most, 20, 20.5);
    world_destroy(world);
}

TEST(the_ashes_of_a_fire_cool_and_sleep)
{
    struct world *world = box(NULL);
    fill(world, "wood", 4, 22, 24, 10);
    fill(world, "fire", 4, 21, 4, 1);
    settle(world, 2 * 60 * TICKS_PER_SECOND);
    assert_int_equal(count_of(world, "wood"), 0);
    assert_between(reading_of(world, "ash").most, 20, 22);
    world_destroy(world);
}

TEST(matter_keeps_its_temperature_when_the_ambient_changes_and_then_follows)
{
    struct world *world = box(NULL);
    fill(world, "stone", 2, 2, 2, 2);
    fill_at(world, "glass", 10, 2, 2, 2, 300);
    apply(world, "{'type':'set','ambient':-30}");
    assert_between(reading_of(world, "stone").mean, 20, 20);
    assert_between(reading_of(world, "glass").mean, 300, 300);
    assert_between(temperature_of_cell(world, 20, 20), -30, -30);
    settle(world, 5000);
    assert_between(reading_of(world, "stone").mean, -30, -30);
    world_destroy(world);
}

TEST(heaters_and_coolers_hold_what_they_were_painted_at)
{
    struct world *world = box(NULL);
    fill_at(world, "heater", 2, 10, 3, 3, 777);
    fill(world, "copper", 5, 10, 6, 3);
    fill_at(world, "cooler", 11, 10, 3, 3, -99);
    add_heat(world, 100);
    apply(world, "{'type':'set','ambient':50}");
    step_times(world, 300);
    assert_between(reading_of(world, "heater").mean, 777, 777);
    assert_between(reading_of(world, "cooler").mean, -99, -99);
    assert_between(reading_of(world, "copper").mean, 300, 380);
    world_destroy(world);
}

TEST(a_stroke_of_heat_adds_once_where_its_path_overlaps)
{
    struct world *world = box(NULL);
    fill(world, "stone", 0, 0, SIDE, SIDE);
    apply(world, "{'type':'heat','points':[[5,5],[25,5],[5,6],[15,0]],'radius':3,'amount':50}");
    assert_between(temperature_of_cell(world, 15, 5), 70, 70);
    assert_between(reading_of(world, "stone").most, 70, 70);
    assert_between(temperature_of_cell(world, 15, 20), 20, 20);
    world_destroy(world);
}

TEST(fuel_catches_fire_by_heat_alone_and_at_once_from_a_flame)
{
    struct world *world = walled(NULL);
    fill_at(world, "wood", 2, 2, 2, 2, 290);
    fill_at(world, "wood", 8, 2, 2, 2, 310);
    step_times(world, 2);
    assert_int_equal(count_of(world, "wood"), 4);
    assert_int_equal(count_of(world, "fire"), 4);
    fill(world, "wood", 2, 20, 20, 1);
    fill(world, "flame", 2, 21, 20, 1);
    step_times(world, 3);
    assert_true(count_in(world, "fire", 2, 20, 20, 1) > 10);
    world_destroy(world);
}

TEST(a_drop_sets_only_once_it_has_landed)
{
    struct world *world = box(NULL);
    fill(world, "water", 10, 0, 3, 3);
    add_heat(world, -200);
    step_times(world, 100);
    assert_int_equal(count_in(world, "ice", 0, SIDE - 4, SIDE, 4), 9);
    world_destroy(world);
}

TEST(a_pack_of_chocolate_melts_and_sets)
{
    struct world *world =
        box("{'base':'standard','materials':["
            "{'name':'chocolate','colors':['#5a3218'],'motion':'solid','density':1300,"
            " 'conductivity':20,'when_above':{'temperature':35,'becomes':'molten_chocolate'}},"
            "{'name':'molten_chocolate','colors':['#6b3d1e'],'motion':'liquid','density':1300,"
            " 'temperature':45,'when_below':{'temperature':30,'becomes':'chocolate'}}]}");
    fill(world, "chocolate", 10, 28, 4, 4);
    step_times(world, 60);
    assert_int_equal(count_of(world, "chocolate"), 16);
    apply(world, "{'type':'set','ambient':50}");
    step_times(world, 1500);
    assert_int_equal(count_of(world, "molten_chocolate"), 16);
    apply(world, "{'type':'set','ambient':20}");
    step_times(world, 1500);
    assert_int_equal(count_of(world, "chocolate"), 16);
    world_destroy(world);
}

TEST(what_is_tagged_hot_or_molten_is_hot_unless_its_pack_says_otherwise)
{
    struct world *world =
        box("{'base':'standard','materials':["
            "{'name':'stove','colors':['#f00'],'motion':'solid','tags':'hot'},"
            "{'name':'slag','colors':['#f80'],'motion':'solid','tags':'molten'},"
            "{'name':'chilli','colors':['#c00'],'motion':'solid','tags':'hot','temperature':20}]}");
    fill(world, "stove", 2, 10, 4, 2);
    fill(world, "ice", 2, 9, 4, 1);
    fill(world, "slag", 20, 10, 8, 2);
    fill(world, "sand", 22, 9, 4, 1);
    fill(world, "chilli", 14, 2, 1, 1);
    step_times(world, 100);
    assert_between(reading_of(world, "stove").mean, 900, 900);
    assert_between(reading_of(world, "slag").mean, 1200, 1200);
    assert_between(reading_of(world, "chilli").mean, 20, 20);
    assert_int_equal(count_of(world, "ice"), 0);
    assert_int_equal(count_of(world, "glass"), 4);
    world_destroy(world);
}

TEST(a_heat_picture_has_the_temperatures_of_its_world)
{
    enum { WIDTH = 75, HEIGHT = 12 };
    struct world *world = empty_world(WIDTH, HEIGHT, 1, NULL);
    apply(world, "{'type':'set','ambient':-15}");
    fill(world, "ice", 0, 0, 30, HEIGHT);
    fill(world, "lava", 30, 0, 13, HEIGHT);
    fill(world, "copper", 43, 0, 32, HEIGHT);
    step_times(world, TICKS_PER_SECOND);
    struct heat_picture heat = {0};
    world_heat_picture(world, &heat);
    for (int y = 0; y < HEIGHT; y++) {
        int16_t tenths[WIDTH];
        world_temperatures(world, 0, y, WIDTH, tenths);
        const int16_t *shown = heat_picture_row(&heat, world_picture(world), y);
        assert_non_null(shown);
        assert_memory_equal(shown, tenths, sizeof tenths);
    }
    heat_picture_free(&heat);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heat_is_conserved_exactly_inside_wall),
        cmocka_unit_test(melting_takes_its_latent_heat_and_no_more),
        cmocka_unit_test(heat_travels_with_matter),
        cmocka_unit_test(temperature_stops_at_0_and_at_100_while_latent_heat_is_paid),
        cmocka_unit_test(a_warm_world_drifts_to_the_ambient_and_sleeps),
        cmocka_unit_test(the_ashes_of_a_fire_cool_and_sleep),
        cmocka_unit_test(matter_keeps_its_temperature_when_the_ambient_changes_and_then_follows),
        cmocka_unit_test(heaters_and_coolers_hold_what_they_were_painted_at),
        cmocka_unit_test(a_stroke_of_heat_adds_once_where_its_path_overlaps),
        cmocka_unit_test(fuel_catches_fire_by_heat_alone_and_at_once_from_a_flame),
        cmocka_unit_test(a_drop_sets_only_once_it_has_landed),
        cmocka_unit_test(a_pack_of_chocolate_melts_and_sets),
        cmocka_unit_test(what_is_tagged_hot_or_molten_is_hot_unless_its_pack_says_otherwise),
        cmocka_unit_test(a_heat_picture_has_the_temperatures_of_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
