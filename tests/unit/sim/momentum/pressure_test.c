/* Boilers. Each is drawn with the brush in several shapes, and every other one mirrored. */
#include <string.h>

#include "base/memory.h"
#include "sim/builds.h"
#include "sim/state_bytes.h"

enum { WIDTH = 160, HEIGHT = 150, FLOOR = HEIGHT - 3, MIDDLE = 50 };

enum spout { SEALED, ON_TOP, AT_THE_SIDE, DIP_TUBE };

struct boiler {
    const char *material;
    enum spout spout;
    int radius;
    int thickness;
};

static int roof_of(struct boiler boiler)
{
    return FLOOR - 2 * boiler.radius - 12;
}

/* A leaning flask on a heater, over half full of water that is nearly on the boil. */
static struct build draw_boiler(struct boiler boiler, size_t number)
{
    const struct build it = begin(WIDTH, HEIGHT, number);
    const int16_t roof = (int16_t)roof_of(boiler);
    const int16_t centre = (int16_t)(roof + boiler.radius);
    const int16_t side = (int16_t)(MIDDLE + boiler.radius);
    const struct point body[] = {{MIDDLE, centre}, {MIDDLE - 3, HEIGHT - 1}};
    const struct point spouts[][2] = {
        [ON_TOP] = {{MIDDLE, (int16_t)(roof + 3)}, {MIDDLE + 2, (int16_t)(roof - 12)}},
        [AT_THE_SIDE] = {{MIDDLE, (int16_t)(roof + 10)},
                         {(int16_t)(side + 12), (int16_t)(roof + 5)}},
        [DIP_TUBE] = {{MIDDLE, FLOOR - 9}, {MIDDLE, (int16_t)(roof - 8)}},
    };
    const struct point *spout = spouts[boiler.spout];
    draw_path(it, boiler.material, body, 2, boiler.radius + boiler.thickness);
    draw_path(it, boiler.material, spout, boiler.spout == SEALED ? 0 : 2, 4);
    draw_path(it, "empty", body, 2, boiler.radius);
    if (boiler.spout == DIP_TUBE) {
        draw(it, boiler.material, MIDDLE - 3, roof - 8, 7, FLOOR - roof + 2);
        draw(it, "empty", MIDDLE - 1, roof - 14, 3, FLOOR - roof + 8);
    } else if (boiler.spout != SEALED) {
        const struct point bore[] = {
            spout[0],
            {(int16_t)(2 * spout[1].x - spout[0].x), (int16_t)(2 * spout[1].y - spout[0].y)}};
        draw_path(it, "empty", bore, 2, 1);
    }
    draw(it, "wall", 0, FLOOR, WIDTH, 3);
    draw(it, "heater", MIDDLE - boiler.radius + 2, FLOOR, 2 * boiler.radius - 10, 1);
    for (int y = centre; y < FLOOR; y++) {
        for (int way = -1; way <= 1; way += 2) {
            for (int x = MIDDLE + (way > 0); abs(x - MIDDLE) <= boiler.radius + 3; x += way) {
                const int at = left_of(it, x, 1);
                if (grid_material(&it.world->grid, at, y) == EMPTY) {
                    fill_at(it.world, "water", at, y, 1, 1, 99);
                } else if (abs(x - MIDDLE) > 4) {
                    break;
                }
            }
        }
    }
    return it;
}

static int water_in_all(struct build it)
{
    return count_of(it.world, "water") + count_of(it.world, "steam");
}

/* The cells of a material that fly faster than 40 cells a second along an axis, above a row. */
static int flying(struct build it, const char *material, int axis, int way, int under)
{
    const struct thrown *thrown = &it.world->thrown;
    int count = 0;
    for (int nth = 0; nth < thrown->count; nth++) {
        const struct flight *f = &thrown->flights[nth];
        count +=
            grid_material(&it.world->grid, f->cell[0], f->cell[1]) == id_of(it.world, material) &&
            f->speed[axis] * way > 40 * SPEED_UNITS && f->cell[1] < under;
    }
    return count;
}

TEST(a_spout_on_top_blows_a_jet_of_steam_and_spares_the_vessel)
{
    static const struct boiler boilers[] = {
        {"wall", ON_TOP, 16, 2}, {"copper", ON_TOP, 22, 3}, {"glass", ON_TOP, 19, 2}};
    for (size_t i = 0; i < COUNT_OF(boilers); i++) {
        const struct build it = draw_boiler(boilers[i], i);
        const int walls = count_of(it.world, boilers[i].material);
        const int water = water_in_all(it);
        STEP_UNTIL(it, flying(it, "steam", 1, -1, roof_of(boilers[i]) - 16) >= 6, 20 * SECOND);
        step_times(it.world, 5 * SECOND);
        assert_int_equal(count_of(it.world, boilers[i].material), walls);
        assert_int_equal(water_in_all(it), water);
        world_destroy(it.world);
    }
}

TEST(a_spout_at_the_side_blows_its_jet_sideways)
{
    static const struct boiler boilers[] = {{"metal", AT_THE_SIDE, 18, 2},
                                            {"wall", AT_THE_SIDE, 22, 3}};
    for (size_t i = 0; i < COUNT_OF(boilers); i++) {
        const struct build it = draw_boiler(boilers[i], i);
        const int far = MIDDLE + boilers[i].radius + 30;
        STEP_UNTIL(it, count_within(it, "steam", far, roof_of(boilers[i]) - 15, 40, 30) >= 8,
                   20 * SECOND);
        assert_true(flying(it, "steam", 0, it.is_mirrored ? -1 : 1, HEIGHT) >= 3);
        world_destroy(it.world);
    }
}

TEST(a_dip_tube_makes_a_geyser)
{
    static const struct boiler boilers[] = {
        {"wall", DIP_TUBE, 18, 2}, {"metal", DIP_TUBE, 24, 2}, {"glass", DIP_TUBE, 20, 3}};
    for (size_t i = 0; i < COUNT_OF(boilers); i++) {
        const struct build it = draw_boiler(boilers[i], i);
        STEP_UNTIL(it, flying(it, "water", 1, -1, roof_of(boilers[i]) - 18) >= 6, 20 * SECOND);
        world_destroy(it.world);
    }
}

/* The steps that it holds, or `most`. A few cells of metal may rust. */
static int time_to_burst(struct boiler boiler, size_t number, int most)
{
    const struct build it = draw_boiler(boiler, number);
    const int walls = count_of(it.world, boiler.material);
    int time = 0;
    for (; time < most && count_of(it.world, boiler.material) > walls - 20; time += 10) {
        assert_int_equal(count_in(it.world, "steam", 0, 0, WIDTH, roof_of(boiler) - 5), 0);
        step_times(it.world, 10);
    }
    assert_int_equal(it.world->thrown.count > 20, time < most);
    world_destroy(it.world);
    return time;
}

TEST(sealed_vessels_burst_in_order_of_strength_and_wall_never)
{
    enum { LONG = 40 * SECOND };
    for (size_t i = 0; i < 2; i++) {
        const int radius = 14 + 4 * (int)i;
        const int glass = time_to_burst((struct boiler){"glass", SEALED, radius, 2}, i, LONG);
        const int stone = time_to_burst((struct boiler){"stone", SEALED, radius, 2}, i, LONG);
        const int metal = time_to_burst((struct boiler){"metal", SEALED, radius, 2}, i, LONG);
        assert_between(stone, glass + 1, metal - 1);
        assert_int_equal(time_to_burst((struct boiler){"wall", SEALED, radius, 2}, i, LONG), LONG);
    }
}

TEST(a_vessel_bursts_where_it_is_thinnest)
{
    for (size_t i = 0; i < 2; i++) {
        const struct build it = begin(WIDTH, 64, i);
        draw(it, "stone", 20, 20, 50, 44);
        draw(it, "empty", 26, 26, 42, 36);
        draw(it, "water", 26, 40, 42, 22);
        draw(it, "heater", 26, 62, 42, 2);
        STEP_UNTIL(it, count_of(it.world, "gravel") > 0, MINUTE);
        assert_int_equal(count_within(it, "stone", 20, 20, 30, 42), 6 * 42 + 24 * 6);
        assert_true(count_within(it, "stone", 68, 26, 2, 36) < 2 * 36);
        world_destroy(it.world);
    }
}

TEST(open_pots_and_cooled_boilers_hold_no_pocket)
{
    const struct build pot = begin(64, 64, 0);
    draw_vessel(pot, "glass", 10, 20, 40, 40, 1);
    fill_at(pot.world, "water", 10, 45, 40, 14, 99);
    draw(pot, "heater", 10, 59, 40, 1);
    for (int i = 0; i < 5 * SECOND; i++) {
        world_step(pot.world);
        assert_int_equal(pot.world->pressure.count, 0);
    }
    assert_true(count_of(pot.world, "steam") > 50);
    world_destroy(pot.world);

    const struct build it = draw_boiler((struct boiler){"copper", SEALED, 14, 2}, 0);
    STEP_UNTIL(it, it.world->pressure.count > 0, 20 * SECOND);
    draw(it, "wall", 0, FLOOR, WIDTH, 3);
    STEP_UNTIL(it, it.world->pressure.count == 0, 2 * MINUTE);
    world_destroy(it.world);
}

TEST(a_snapshot_goes_on_exactly_and_so_does_the_reference)
{
    static const struct boiler boilers[] = {
        {"wall", DIP_TUBE, 16, 2}, {"metal", AT_THE_SIDE, 16, 2}, {"glass", SEALED, 14, 2}};
    for (size_t i = 0; i < COUNT_OF(boilers); i++) {
        const struct build it = draw_boiler(boilers[i], i);
        STEP_UNTIL(it, it.world->pressure.count > 0, 20 * SECOND);
        for (int round = 0; round < 8; round++) {
            struct world *copy = copy_of(it.world);
            copy->kernel = round % 2 == 0 ? &reference_kernel : copy->kernel;
            step_times(copy, 37);
            step_times(it.world, 37);
            assert_int_equal(state_checksum(copy), state_checksum(it.world));
            world_destroy(copy);
        }
        world_destroy(it.world);
    }
}

TEST(a_section_that_no_world_could_write_is_refused)
{
    static const uint8_t sound[] = {0, 5, 5, 9, 4, 1, 1, 5, 2, 8, 9, 5, 1, 6, 5, 1};
    static const uint8_t faults[][2] = {{1, 64}, {2, 64}, {3, 0},   {4, 0},   {5, 0},   {7, 64},
                                        {9, 2},  {10, 7}, {10, 65}, {12, 64}, {13, 13}, {15, 2}};
    for (size_t i = 0; i <= COUNT_OF(faults); i++) {
        uint8_t bytes[sizeof sound];
        memcpy(bytes, sound, sizeof sound);
        if (i < COUNT_OF(faults)) {
            bytes[faults[i][0]] = faults[i][1];
        }
        struct world *world = empty_world(64, 64, 1, NULL);
        struct reader in = {.rest = {bytes, sizeof bytes}};
        pressure_section.read(&in, world);
        assert_int_equal(in.failed, i < COUNT_OF(faults));
        world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spout_on_top_blows_a_jet_of_steam_and_spares_the_vessel),
        cmocka_unit_test(a_spout_at_the_side_blows_its_jet_sideways),
        cmocka_unit_test(a_dip_tube_makes_a_geyser),
        cmocka_unit_test(sealed_vessels_burst_in_order_of_strength_and_wall_never),
        cmocka_unit_test(a_vessel_bursts_where_it_is_thinnest),
        cmocka_unit_test(open_pots_and_cooled_boilers_hold_no_pocket),
        cmocka_unit_test(a_snapshot_goes_on_exactly_and_so_does_the_reference),
        cmocka_unit_test(a_section_that_no_world_could_write_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
