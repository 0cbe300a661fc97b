/* Powered devices, drawn roughly. */
#include "sim/circuit_builds.h"

/* A battery at the first place, a switch at it, and a wire to the second. */
static void draw_supply(struct build it, int r, int x, int y, int to_x, int to_y)
{
    stroke(it, "wire", r, x, y, to_x, to_y);
    dab(it, "switch", r + 3, x, y);
    dab(it, "battery", r + 1, x + (x > to_x ? 1 : -1) * (r + 4), y);
}

TEST(a_pump_lifts_water_to_a_fountain)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(120, 160, n);
        const int r = radius_of(n);
        draw_vessel(it, "wall", 20, 130, 90, 25, 2);
        draw(it, "water", 20, 135, 90, 20);
        const bool has_pipe = n >= 2;
        if (has_pipe) {
            draw(it, "wall", 60, 70, 1, 75);
            draw(it, "wall", 67, 70, 1, 75);
        }
        dab(it, "pump", 4 + r, 64, 146);
        stroke(it, "wire", 1, 58, 146, 40, 120);
        draw_supply(it, 1, 12, 118, 40, 120);
        const int water = count_of(it.world, "water");
        const int mouth = has_pipe ? 70 : 135;
        step_times(it.world, SECOND);
        assert_int_equal(count_within(it, "water", 0, 0, 120, mouth - 15), 0);
        press(it, 12, 118);
        STEP_UNTIL(it, count_within(it, "water", 0, 0, 120, mouth - 15) > 10, 10 * SECOND);
        assert_resumes(it.world, SECOND);
        press(it, 12, 118);
        STEP_UNTIL(it, count_within(it, "water", 0, 0, 120, mouth - 15) == 0, 3 * SECOND);
        assert_int_equal(count_of(it.world, "water"), water);
        world_destroy(it.world);
    }
}

TEST(a_fan_blows_smoke_and_sand_away_from_its_wire)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(200, 60, n);
        stroke(it, "fan", radius_of(n), 40, 35, 41, 58);
        draw_supply(it, radius_of(n), 12, 40, 40, 41);
        draw(it, "sand", 55, 52, 10, 8);
        step_times(it.world, SECOND);
        press(it, 12, 40);
        draw(it, "smoke", 48, 40, 6, 6);
        step_times(it.world, SECOND / 2);
        assert_true(count_within(it, "smoke", 70, 0, 130, 60) > count_of(it.world, "smoke") / 2);
        STEP_UNTIL(it, count_within(it, "sand", 80, 0, 120, 60) > 60, 10 * SECOND);
        assert_int_equal(count_of(it.world, "sand"), 80);
        world_destroy(it.world);
    }
}

TEST(a_conveyor_fills_a_boat)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(200, 100, n);
        stroke(it, "conveyor", radius_of(n), 30, 41, 70, 39);
        stroke(it, "conveyor", radius_of(n), 70, 39, 120, 41);
        draw_supply(it, 1, 12, 50, 30, 43);
        draw_vessel(it, "wall", 90, 66, 80, 32, 2);
        draw(it, "water", 90, 76, 80, 22);
        draw_vessel(it, "wood", 100, 62, 54, 11, 3);
        apply(it.world, "{'type':'loosen','x':%d,'y':74}", left_of(it, 120, 1));
        draw(it, "sand", 45, 25, 12, 8);
        step_times(it.world, SECOND);
        assert_int_equal(count_within(it, "sand", 90, 0, 110, 100), 0);
        press(it, 12, 50);
        STEP_UNTIL(it, count_within(it, "sand", 95, 55, 70, 30) == 96, 10 * SECOND);
        step_times(it.world, SECOND);
        assert_int_equal(count_within(it, "sand", 90, 90, 80, 10), 0);

        draw(it, "wood", 40, 26, 10, 6);
        apply(it.world, "{'type':'loosen','x':%d,'y':28}", left_of(it, 42, 1));
        STEP_UNTIL(it, count_within(it, "wood", 85, 20, 40, 25) == 60, 10 * SECOND);
        world_destroy(it.world);
    }
}

TEST(a_door_lets_water_out_and_shuts_it_in_again)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(120, 140, n);
        draw_vessel(it, "wall", 30, 5, 70, 55, 2);
        draw(it, "empty", 50, 60, 10, 2);
        stroke(it, "door", radius_of(n), 44, 62, 64, 63);
        draw_supply(it, 1, 12, 70, 42, 64);
        draw(it, "water", 30, 15, 70, 45);
        step_times(it.world, 3 * SECOND);
        const int door = count_of(it.world, "door");
        const int water = count_of(it.world, "water");
        const int held = count_within(it, "water", 30, 0, 70, 60);
        assert_int_equal(count_within(it, "water", 0, 70, 120, 70), 0);
        press(it, 12, 70);
        assert_resumes(it.world, 5);
        assert_resumes(it.world, SECOND);
        assert_true(count_of(it.world, "door_on") < door / 3);
        press(it, 12, 70);
        assert_resumes(it.world, SECOND);
        assert_int_equal(count_of(it.world, "door"), door);
        assert_int_equal(it.world->circuits.door_count, 0);
        const int left = count_within(it, "water", 30, 0, 70, 60);
        assert_between(left, 500, held - 200);
        step_times(it.world, SECOND);
        assert_between(count_within(it, "water", 30, 0, 70, 60), left - 10, left);
        assert_int_equal(count_of(it.world, "water"), water);
        world_destroy(it.world);
    }
}

TEST(a_motor_turns_a_pinned_piece_away_from_its_wire)
{
    for (size_t n = 0; n < 4; n++) {
        const struct build it = begin(160, 120, n);
        const int arm = 15 + 20 * (int)(n / 2);
        stroke(it, "metal", 2, 100 - arm, 50, 100 + arm, 51);
        stroke(it, "metal", 2, 100, 50 - arm, 101, 50 + arm);
        apply(it.world, "{'type':'loosen','x':%d,'y':50}", left_of(it, 100, 1));
        apply(it.world, "{'type':'pin','x':%d,'y':50}", left_of(it, 100, 1));
        dab(it, "motor", 4, 88 - arm, 52);
        draw_supply(it, 1, 12, 50, 86 - arm, 52);
        press(it, 12, 50);
        assert_resumes(it.world, 4 * SECOND);
        assert_between(it.world->pieces.all[0]->turn * (it.is_mirrored ? -1 : 1), 300, 400);
        world_destroy(it.world);
    }
}

TEST(a_tap_and_a_detonator_wait_for_power)
{
    const struct build it = begin(120, 60, 0);
    draw_supply(it, 1, 12, 10, 100, 10);
    dab(it, "tap", 4, 40, 10);
    dab(it, "detonator", 3, 100, 10);
    dab(it, "dynamite", 4, 105, 12);
    step_times(it.world, SECOND);
    assert_int_equal(count_of(it.world, "water"), 0);
    assert_true(count_of(it.world, "dynamite") > 0);
    press(it, 12, 10);
    step_times(it.world, SECOND / 2);
    assert_true(count_of(it.world, "water") > 0);
    assert_int_equal(count_of(it.world, "dynamite"), 0);
    world_destroy(it.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pump_lifts_water_to_a_fountain),
        cmocka_unit_test(a_fan_blows_smoke_and_sand_away_from_its_wire),
        cmocka_unit_test(a_conveyor_fills_a_boat),
        cmocka_unit_test(a_door_lets_water_out_and_shuts_it_in_again),
        cmocka_unit_test(a_motor_turns_a_pinned_piece_away_from_its_wire),
        cmocka_unit_test(a_tap_and_a_detonator_wait_for_power),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
