/* Wires, gates and sensors, drawn roughly. */
#include "sim/circuit_builds.h"
#include "sim/scenes/scene.h"

TEST(a_switch_lights_a_lamp_200_cells_away_within_two_ticks)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(260, 60, n);
        const int r = radius_of(n) - 1;
        stroke(it, "wire", r, 10, 30, 120, 41);
        stroke(it, "wire", r, 120, 41, 245, 17);
        dab(it, "battery", 4, 10, 30);
        dab(it, "switch", r + 3, 30, 32);
        dab(it, "lamp", 6, 245, 17);
        step_times(it.world, 5);
        const int lamp = count_of(it.world, "lamp");
        const int open = count_of(it.world, "switch");
        assert_true(lamp > 100 && shows(it, "wire_on", 20, 31) && shows(it, "wire", 120, 41));

        press(it, 31, 31);
        assert_int_equal(count_of(it.world, "switch_on"), open);
        step_times(it.world, 1);
        assert_int_equal(count_of(it.world, "lamp_on"), lamp);
        assert_int_equal(count_of(it.world, "wire"), 0);
        settle(it.world, 10);

        dab(it, "empty", 4, 120, 41);
        step_times(it.world, 1);
        assert_int_equal(count_of(it.world, "lamp"), lamp);
        dab(it, "wire", 5, 120, 41);
        assert_resumes(it.world, 1);
        assert_int_equal(count_of(it.world, "lamp_on"), lamp);
        press(it, 30, 32);
        step_times(it.world, 1);
        assert_int_equal(count_of(it.world, "lamp"), lamp);
        world_destroy(it.world);
    }
}

TEST(wires_cross_at_any_slant_without_joining)
{
    static const struct point ends[][2] = {
        {{10, 50}, {50, 10}}, {{20, 20}, {80, 20}}, {{10, 40}, {30, 12}}};
    for (size_t n = 0; n < BUILDS * COUNT_OF(ends); n++) {
        const struct build it = begin(100, 100, n);
        const int r = radius_of(n % BUILDS) - 1;
        const struct point *end = ends[n / BUILDS];
        for (int i = 0; i < 2; i++) {
            stroke(it, "wire", r, end[i].x, end[i].y, 100 - end[i].x, 100 - end[i].y);
            dab(it, "lamp", 3, 100 - end[i].x, 100 - end[i].y);
        }
        dab(it, "battery", 3, end[0].x, end[0].y);
        step_times(it.world, 1);
        assert_int_equal(count_of(it.world, "lamp"), 0);
        dab(it, "crossing", 3 * r + 5, 51, 50);
        step_times(it.world, 1);
        assert_true(shows(it, "lamp_on", 100 - end[0].x, 100 - end[0].y));
        assert_true(shows(it, "lamp", 100 - end[1].x, 100 - end[1].y));
        world_destroy(it.world);
    }
}

/* A gate whose answer goes rightwards, to a lamp. */
static void draw_gate(struct build it, const char *gate, int r, int x, int y)
{
    stroke(it, "wire", r, x, y, x + 40, y + 1);
    dab(it, gate, 4 * r + 4, x, y);
    dab(it, "output", r + 2, x + 4 * r + 5, y);
    dab(it, "lamp", 4, x + 40, y + 1);
}

static void draw_input(struct build it, int r, int y)
{
    stroke(it, "wire", r, 5, y, 60, y + 1);
    dab(it, "battery", 4, 5, y);
    dab(it, "switch", r + 3, 25, y);
}

TEST(a_half_adder_gives_its_four_answers)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(220, 160, n);
        const int r = radius_of(n);
        draw_input(it, r, 20);
        draw_input(it, r, 140);
        stroke(it, "wire", r, 60, 21, 160, 22);
        stroke(it, "wire", r, 60, 141, 160, 138);
        stroke(it, "wire", r, 60, 21, 142, 117);
        stroke(it, "wire", r, 142, 117, 160, 110);
        stroke(it, "wire", r, 60, 141, 142, 45);
        stroke(it, "wire", r, 142, 45, 160, 50);
        stroke(it, "wire", r, 160, 22, 161, 45);
        stroke(it, "wire", r, 160, 138, 161, 115);
        dab(it, "crossing", 3 * r + 4, 111, 81);
        draw_gate(it, "xor_gate", r, 160, 46);
        draw_gate(it, "and_gate", r, 160, 114);
        for (int turn = 0, a = 0, b = 0; turn < 4; turn++) {
            step_times(it.world, 2);
            assert_int_equal(shows(it, "lamp_on", 200, 47), (a + b) % 2);
            assert_int_equal(shows(it, "lamp_on", 200, 115), (a + b) / 2);
            press(it, 25, turn % 2 == 0 ? 20 : 140);
            *(turn % 2 == 0 ? &a : &b) ^= 1;
        }
        world_destroy(it.world);
    }
}

TEST(power_never_goes_back_through_a_gate_and_each_adds_its_delay)
{
    static const struct {
        const char *gate;
        int ticks;
    } cases[] = {{"or_gate", 1}, {"and_gate", 1}, {"delay", 30}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        const struct build it = begin(120, 40, n);
        draw_input(it, 1, 20);
        draw_gate(it, cases[n].gate, 1, 60, 21);
        press(it, 25, 20);
        step_times(it.world, 1);
        press(it, 25, 20);
        assert_resumes(it.world, cases[n].ticks - 1);
        assert_true(shows(it, "lamp", 100, 22));
        step_times(it.world, 1);
        assert_true(shows(it, "lamp_on", 100, 22));
        step_times(it.world, 1);
        assert_true(shows(it, "lamp", 100, 22));
        assert_int_equal(it.world->circuits.delays.count, 0);
        dab(it, "battery", 2, 90, 22);
        step_times(it.world, 40);
        assert_true(shows(it, "wire_on", 80, 21) && shows(it, "wire", 40, 21));
        world_destroy(it.world);
    }
}

TEST(a_blinker_blinks)
{
    for (size_t n = 0; n < BUILDS; n++) {
        const struct build it = begin(160, 80, n);
        const int r = radius_of(n);
        const struct point loop[] = {{40, 20}, {140, 22}, {138, 66}, {8, 64}, {10, 20}, {40, 20}};
        draw_path(it, "wire", loop, COUNT_OF(loop), r);
        draw_gate(it, "not_gate", r, 40, 20);
        dab(it, "delay", 2 * r + 4, 90, 65);
        dab(it, "output", r + 2, 85 - 2 * r, 65);
        int changes = 0;
        for (int tick = 0, was_lit = false; tick < 10 * 31; tick++) {
            step_times(it.world, 1);
            changes += shows(it, "lamp_on", 80, 21) != was_lit;
            was_lit = shows(it, "lamp_on", 80, 21);
        }
        assert_int_equal(changes, 10);
        world_destroy(it.world);
    }
}

TEST(a_thermostat_keeps_a_tank_between_two_temperatures)
{
    for (size_t n = 0; n < 2; n++) {
        const struct build it = begin(100, 70, n);
        const int width = 24 + 10 * (int)n;
        draw_vessel(it, "glass", 50, 30, width, 20, 2);
        draw(it, "water", 50, 34, width, 16);
        draw(it, "heating_coil", 56, 50, 8, 4);
        stroke(it, "heat_sensor", 1, 60, 24, 60, 42);
        const struct point wire[] = {{60, 22}, {60, 10}, {20, 10}, {20, 62}, {60, 62}, {60, 55}};
        draw_path(it, "wire", wire, COUNT_OF(wire), 1);
        dab(it, "not_gate", 5, 20, 30);
        dab(it, "output", 3, 20, 37);
        STEP_UNTIL(it, shows(it, "heat_sensor_on", 60, 30), 2 * MINUTE);
        int heatings = 0;
        for (int tick = 0, was_on = false; tick < MINUTE; tick += 10) {
            step_times(it.world, 10);
            assert_between(reading_of(it.world, "water").mean, 40, 75);
            heatings += shows(it, "heating_coil_on", 60, 52) && !was_on;
            was_on = shows(it, "heating_coil_on", 60, 52);
        }
        assert_true(heatings >= 2);
        world_destroy(it.world);
    }
}

TEST(sensors_feel_water_and_weight)
{
    const struct build it = begin(120, 60, 0);
    draw_vessel(it, "wall", 10, 30, 20, 10, 2);
    draw(it, "wet_sensor", 14, 40, 6, 3);
    draw(it, "lamp", 14, 43, 6, 3);
    draw(it, "weight_sensor", 60, 40, 40, 3);
    draw(it, "lamp", 70, 43, 6, 3);
    draw(it, "oil", 10, 34, 20, 6);
    draw(it, "sand", 80, 38, 2, 2);
    step_times(it.world, SECOND);
    assert_int_equal(count_of(it.world, "lamp_on"), 0);
    draw(it, "water", 10, 30, 20, 3);
    STEP_UNTIL(it, shows(it, "lamp_on", 15, 44), 10 * SECOND);
    draw(it, "stone", 64, 20, 6, 6);
    apply(it.world, "{'type':'loosen','x':66,'y':22}");
    STEP_UNTIL(it, shows(it, "lamp_on", 71, 44), 2 * SECOND);
    draw(it, "empty", 58, 20, 20, 20);
    step_times(it.world, 2);
    assert_true(shows(it, "lamp", 71, 44));
    draw(it, "sand", 80, 30, 6, 6);
    STEP_UNTIL(it, shows(it, "lamp_on", 71, 44), 2 * SECOND);
    world_destroy(it.world);
}

TEST(a_battery_still_sparks_along_metal)
{
    const struct build it = begin(80, 20, 0);
    draw(it, "metal", 10, 10, 60, 2);
    draw(it, "battery", 6, 9, 4, 4);
    STEP_UNTIL(it, count_within(it, "metal", 60, 10, 10, 2) < 20, 5 * SECOND);
    assert_true(count_of(it.world, "spark") > 0);
    world_destroy(it.world);
}

TEST(past_the_limit_circuits_stand_still_until_there_are_fewer_cells)
{
    const struct build it = begin(600, 500, 0);
    draw(it, "wire", 0, 0, 600, 490);
    draw(it, "battery", 0, 0, 2, 2);
    assert_resumes(it.world, 1);
    assert_int_equal(count_of(it.world, "wire_on"), 0);
    draw(it, "empty", 0, 20, 600, 480);
    assert_resumes(it.world, 1);
    assert_int_equal(count_of(it.world, "wire"), 0);
    world_destroy(it.world);
}

TEST(the_workshop_keeps_working_at_any_usual_size)
{
    static const int sizes[][2] = {{320, 180}, {640, 360}, {500, 700}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct error error;
        struct world *world = empty_world(sizes[i][0], sizes[i][1], 1, NULL);
        assert_true(scene_build(world, "workshop", &error));
        const int lamps = count_of(world, "lamp");
        int fewest = lamps;
        int most = 0;
        for (int second = 0; second < 8; second++) {
            step_times(world, SECOND);
            fewest = min_int(fewest, count_of(world, "lamp_on"));
            most = max_int(most, count_of(world, "lamp_on"));
        }
        assert_true(fewest > 0 && most - fewest > lamps / 4);
        assert_int_equal(count_of(world, "fan") + count_of(world, "pump") +
                             count_of(world, "conveyor") + count_of(world, "and_gate_on"),
                         0);
        assert_true(count_of(world, "xor_gate_on") > 0 && world->thrown.count > 0);
        assert_between(world->pieces.all[0]->turn, 600, 800);
        const int fountain_top = sizes[i][1] - sizes[i][0] / 8;
        assert_int_equal(count_in(world, "sand", 0, fountain_top, sizes[i][0], sizes[i][0] / 8), 0);
        world_destroy(world);
    }
}

static int roll_below(uint32_t *dice, int limit)
{
    *dice = dice_mix(*dice, 1);
    return dice_below(*dice, limit);
}

/* The index is mended where cells change, and a copy builds its own from nothing. */
TEST(scribbled_circuits_step_as_their_snapshots_do)
{
    static const char *const others[] = {"empty", "water", "sand", "acid", "wire", "wire"};
    for (uint32_t seed = 0; seed < 12; seed++) {
        const struct build it = begin(90, 60, seed);
        uint32_t dice = seed;
        for (int n = 0; n < 120; n++) {
            int id = 0;
            while (it.world->rules.part_of[id] == EMPTY) {
                id = roll_below(&dice, MATERIAL_IDS);
            }
            const char *material = n % 2 == 0 ? it.world->rules.materials[id].name
                                              : others[roll_below(&dice, COUNT_OF(others))];
            struct point path[2];
            for (int i = 0; i < 2; i++) {
                path[i].x = (int16_t)roll_below(&dice, 90);
                path[i].y = (int16_t)roll_below(&dice, 60);
            }
            path[1] = n % 2 == 0 ? (struct point){path[0].x, path[1].y / 4 + path[0].y} : path[1];
            draw_path(it, material, path, 2, roll_below(&dice, 4));
            apply(it.world, "{'type':'%s','x':%d,'y':%d}", n % 40 == 39 ? "loosen" : "poke",
                  path[0].y, path[1].y);
            step_times(it.world, n % 3);
            if (n % 10 == 0) {
                assert_resumes(it.world, 6);
            }
        }
        world_destroy(it.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_switch_lights_a_lamp_200_cells_away_within_two_ticks),
        cmocka_unit_test(wires_cross_at_any_slant_without_joining),
        cmocka_unit_test(a_half_adder_gives_its_four_answers),
        cmocka_unit_test(power_never_goes_back_through_a_gate_and_each_adds_its_delay),
        cmocka_unit_test(a_blinker_blinks),
        cmocka_unit_test(a_thermostat_keeps_a_tank_between_two_temperatures),
        cmocka_unit_test(sensors_feel_water_and_weight),
        cmocka_unit_test(a_battery_still_sparks_along_metal),
        cmocka_unit_test(past_the_limit_circuits_stand_still_until_there_are_fewer_cells),
        cmocka_unit_test(the_workshop_keeps_working_at_any_usual_size),
        cmocka_unit_test(scribbled_circuits_step_as_their_snapshots_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
