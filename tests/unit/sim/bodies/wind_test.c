#include <math.h>
#include <stdlib.h>

#include "sim/chaos.h"

static struct wind wind_of(uint32_t seed, uint64_t age, int strength)
{
    struct wind wind = {0};
    wind_prepare(&wind, seed, age, strength);
    return wind;
}

static double distance(struct wind_velocity a, struct wind_velocity b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

/* Boxes of any size, also across the seams where the field repeats, and left of the world. */
TEST(as_much_air_leaves_a_box_as_enters_it)
{
    struct chaos chaos = {.seed = 1};
    for (uint32_t seed = 0; seed < 200; seed++) {
        const struct wind wind = wind_of(seed, (uint64_t)draw(&chaos, 0, 1000000), 100);
        const float left = (float)draw(&chaos, -200, 2000);
        const float top = (float)draw(&chaos, -200, 2000);
        const int side = draw(&chaos, 4, 150);
        double outflow = 0;
        for (int i = 0; i < side; i++) {
            const float along = (float)i + 0.5F;
            outflow += wind_at(&wind, left + (float)side, top + along).x -
                       wind_at(&wind, left, top + along).x +
                       wind_at(&wind, left + along, top + (float)side).y -
                       wind_at(&wind, left + along, top).y;
        }
        /* On average over the edge, less than half of the last place of a speed. */
        assert_true(fabs(outflow) / (4 * side) < 0.5 / WIND_GRAIN);
    }
}

TEST(the_wind_is_smooth_and_slow_but_not_even_or_still)
{
    struct chaos chaos = {.seed = 2};
    enum { SAMPLES = 2000 };
    double elsewhere = 0;
    double later = 0;
    double reseeded = 0;
    for (int i = 0; i < SAMPLES; i++) {
        /* The ages pass 2³², where the clock that the wind reads wraps round. */
        const uint64_t age = UINT32_MAX + (uint64_t)(i - SAMPLES / 2) * 7;
        const float x = (float)draw(&chaos, 0, MAX_SIDE);
        const float y = (float)draw(&chaos, 0, MAX_SIDE);
        const struct wind now = wind_of(1, age, 100);
        const struct wind next = wind_of(1, age + 1, 100);
        const struct wind distant = wind_of(1, age + 300, 100);
        const struct wind other = wind_of(2, age, 100);
        const struct wind_velocity here = wind_at(&now, x, y);
        assert_true(fmaxf(fabsf(here.x), fabsf(here.y)) <= WIND_TOP_SPEED);
        assert_true(distance(here, wind_at(&now, x + 1, y)) < 6);
        assert_true(distance(here, wind_at(&next, x, y)) < 3);
        elsewhere += distance(here, wind_at(&now, x + 100, y));
        later += distance(here, wind_at(&distant, x, y));
        reseeded += distance(here, wind_at(&other, x, y));
    }
    assert_true(fmin(elsewhere, fmin(later, reseeded)) / SAMPLES > 15);
}

TEST(strength_scales_the_wind)
{
    const struct wind full = wind_of(3, 500, 100);
    const struct wind quarter = wind_of(3, 500, 25);
    const struct wind calm = wind_of(3, 500, 0);
    const struct wind_velocity speed = wind_at(&full, 70, 40);
    const struct wind_velocity expected = {speed.x / 4, speed.y / 4};
    assert_true(distance(speed, (struct wind_velocity){0}) > 10);
    assert_true(distance(wind_at(&quarter, 70, 40), expected) < 0.2);
    assert_true(distance(wind_at(&calm, 70, 40), (struct wind_velocity){0}) == 0);
}

TEST(the_breeze_turns_round)
{
    assert_int_equal(abs(wind_of(1, 0, 100).breeze), WIND_BREEZE_SPEED * WIND_GRAIN);
    assert_int_equal(wind_of(1, 0, 100).breeze, -wind_of(1, 3600, 100).breeze);
}

/* How many cells downwind a scattering of `material` moves in `ticks`, on average. */
static double carried(const char *material, const char *pack, int strength, int ticks)
{
    struct world *world = empty_world(400, 400, 1, pack);
    apply(world, "{'type':'set','wind':%d}", strength);
    apply(world, "{'type':'rect','material':'%s','x':100,'y':100,'w':201,'h':200,'density':4}",
          material);
    step_times(world, ticks);
    double moment = 0;
    for (int x = 0; x < 400; x++) {
        moment += (x - 200) * count_in(world, material, x, 0, 1, 400);
    }
    const double mean = moment / count_of(world, material);
    world_destroy(world);
    return wind_of(1, 0, 100).breeze > 0 ? mean : -mean;
}

TEST(the_wind_carries_smoke_steam_snow_and_flames)
{
    static const char *const materials[] = {"smoke", "steam", "snow"};
    for (int i = 0; i < 3; i++) {
        assert_in_range(carried(materials[i], NULL, 100, 60), 25, 45);
        assert_in_range(carried(materials[i], NULL, 50, 60), 11, 24);
        assert_true(fabs(carried(materials[i], NULL, 0, 60)) < 4);
    }
    assert_true(carried("flame", NULL, 100, 6) - carried("flame", NULL, 0, 6) > 2);
}

TEST(a_material_without_a_sail_ignores_the_wind)
{
    const char *furled = "{\"materials\":[{\"name\":\"snow\",\"sail\":0}]}";
    assert_true(carried("snow", furled, 100, 30) == carried("snow", furled, 0, 30));
    assert_true(carried("sand", NULL, 100, 30) == carried("sand", NULL, 0, 30));
    assert_true(carried("water", NULL, 100, 30) == carried("water", NULL, 0, 30));
}

TEST(snow_settles_and_sleeps_in_a_gale)
{
    struct world *world = empty_world(200, 80, 1, NULL);
    apply(world, "{'type':'set','wind':100,'ambient':-10}");
    apply(world, "{'type':'rect','material':'snow','x':40,'y':0,'w':120,'h':50,'density':30}");
    const int flakes = count_of(world, "snow");
    settle(world, 2000);
    for (int tick = 0; tick < 600; tick++) {
        world_step(world);
        const struct row_range restless = grid_restless_rows(&world->grid);
        assert_true(restless.first >= restless.end);
    }
    assert_int_equal(count_of(world, "snow"), flakes);
    world_destroy(world);
}

TEST(nothing_is_blown_through_a_diagonal_wall)
{
    enum { SIDE = 81, MIDDLE = 40, REACH = 30 };
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct world *world = empty_world(SIDE, SIDE, seed, NULL);
        const uint8_t inside[] = {id_of(world, "gas"), id_of(world, "snow"), EMPTY, EMPTY, EMPTY};
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int away = abs(i % SIDE - MIDDLE) + abs(i / SIDE - MIDDLE);
            if (away <= REACH) {
                world_put(world, i % SIDE, i / SIDE,
                          away == REACH ? world->rules.wall : inside[i % 5]);
            }
        }
        apply(world, "{'type':'set','wind':100}");
        step_times(world, 400);
        assert_true(count_of(world, "gas") > 100);
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (abs(i % SIDE - MIDDLE) + abs(i / SIDE - MIDDLE) > REACH) {
                assert_int_equal(grid_material(&world->grid, i % SIDE, i / SIDE), EMPTY);
            }
        }
        world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_much_air_leaves_a_box_as_enters_it),
        cmocka_unit_test(the_wind_is_smooth_and_slow_but_not_even_or_still),
        cmocka_unit_test(strength_scales_the_wind),
        cmocka_unit_test(the_breeze_turns_round),
        cmocka_unit_test(the_wind_carries_smoke_steam_snow_and_flames),
        cmocka_unit_test(a_material_without_a_sail_ignores_the_wind),
        cmocka_unit_test(snow_settles_and_sleeps_in_a_gale),
        cmocka_unit_test(nothing_is_blown_through_a_diagonal_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
