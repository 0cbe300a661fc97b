#include <string.h>

#include "base/plain_text.h"
#include "codec/readings/readings.h"
#include "codec/snapshot/snapshot.h"
#include "sim/conversion.h"
#include "sim/support.h"

#define BOM "\xEF\xBB\xBF"

static void assert_csv(const struct world *world, const char *expected)
{
    struct buffer text = {0};
    readings_write_csv(&text, world);
    put_u8(&text, 0);
    assert_string_equal((const char *)text.data, expected);
    buffer_free(&text);
}

static void assert_refused(struct world *world, struct command command, const char *code,
                           const char *part_of_message)
{
    struct error error;
    const uint64_t before = state_checksum(world);
    assert_false(world_apply(world, &command, 0, &error));
    assert_error(&error, code, part_of_message);
    assert_int_equal(state_checksum(world), before);
}

TEST(readings_go_by_the_worlds_own_time_and_start_when_an_instrument_is_placed)
{
    struct world *world = empty_world(16, 16, 1, NULL);
    step_times(world, 7);
    apply(world, "{'type':'counter','material':'wall','x':-4,'y':0,'w':8,'h':99}");
    fill(world, "wall", 0, 0, 16, 2);
    step_times(world, 45);
    apply(world, "{'type':'set','paused':true}");
    apply(world, "{'type':'thermometer','x':8,'y':8}");
    fill(world, "cooler", 0, 1, 16, 15);
    step_times(world, 500);
    apply(world, "{'type':'set','paused':false,'slow':4}");
    step_times(world, 4 * 15);
    assert_csv(world, BOM "Time (s),\"wall (cells)\",\"Thermometer 2 (°C)\"\r\n"
                          "0.0,8,\r\n0.5,8,\r\n1.0,4,-40.0\r\n");

    apply(world, "{'type':'clear_readings'}");
    apply(world, "{'type':'remove_instrument','instrument':1}");
    apply(world, "{'type':'rename_instrument','instrument':2,'name':'氷'}");
    step_times(world, 4);
    assert_csv(world, BOM "Time (s),\"氷 (°C)\"\r\n0.0,-40.0\r\n");
    world_destroy(world);
}

TEST(a_name_stays_text_in_a_spreadsheet)
{
    struct world *world = empty_world(8, 8, 1, NULL);
    static const char *const names[] = {"=1+1", "+a", " -a", "@a", "＝a", "a,\\'b\\'", "a=b", NULL};
    for (const char *const *name = names; *name != NULL; name++) {
        apply(world, "{'type':'thermometer','x':1,'y':1,'name':'%s'}", *name);
    }
    assert_csv(world, BOM "Time (s),\"'=1+1 (°C)\",\"'+a (°C)\",\"' -a (°C)\",\"'@a (°C)\","
                          "\"'＝a (°C)\",\"a,\"\"b\"\" (°C)\",\"a=b (°C)\"\r\n");
    world_destroy(world);
}

TEST(a_long_experiment_keeps_its_start_and_goes_on_from_its_snapshot)
{
    struct world *world = empty_world(64, 64, 1, NULL);
    apply(world, "{'type':'counter','material':'wall','x':0,'y':0,'w':64,'h':64}");
    apply(world, "{'type':'question','text':'Why?'}");
    for (int half_second = 0; half_second < 2 * MAX_READINGS + 8; half_second++) {
        step_times(world, FIRST_READING_INTERVAL - 1);
        fill(world, "wall", half_second % 64, half_second / 64, 1, 1);
        world_step(world);
        if (half_second % 341 == 0) {
            struct world *loaded = copy_of(world);
            assert_int_equal(state_checksum(loaded), state_checksum(world));
            world_destroy(world);
            world = loaded;
        }
    }
    assert_string_equal(world->instruments.question, "Why?");
    assert_int_equal(reading_interval(&world->instruments), 4 * FIRST_READING_INTERVAL);
    assert_int_equal(reading_count(&world->instruments), MAX_READINGS / 2 + 3);
    for (int i = 0; i < reading_count(&world->instruments); i++) {
        assert_int_equal(world->instruments.slots[0].readings[i], 4 * i);
    }
    world_destroy(world);
}

TEST(what_does_not_fit_is_refused_and_changes_nothing)
{
    struct world *world = empty_world(600, 500, 1, NULL);
    assert_refused(world, command_of(world, "{'type':'thermometer','x':600,'y':0}"), "out_of_range",
                   "within the world");
    assert_refused(
        world, command_of(world, "{'type':'counter','material':'ice','x':0,'y':0,'w':900,'h':900}"),
        "out_of_range", "has 300000 cells");
    assert_refused(world, command_of(world, "{'type':'remove_instrument','instrument':3}"),
                   "unknown_instrument", "no instrument 3");
    for (int i = 0; i < MAX_INSTRUMENTS; i++) {
        apply(world, "{'type':'thermometer','x':%d,'y':0}", i);
    }
    assert_refused(world, command_of(world, "{'type':'thermometer','x':0,'y':0}"),
                   "too_many_instruments", "at most 8");

    world->instruments.slots[0].name[0] = '\xC3'; /* half a character */
    assert_null(reloaded(world, &(struct error){0}));
    world_destroy(world);
}

TEST(plain_text_is_one_line_of_utf8)
{
    assert_true(text_is_plain("aé氷🧊"));
    static const char *const others[] = {"a\n",      "\x7F",     "\x80",         "\xC2\x85",
                                         "\xC0\xA2", "\xE6\xB0", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                         NULL};
    for (const char *const *text = others; *text != NULL; text++) {
        assert_false(text_is_plain(*text));
    }
}

TEST(a_change_of_materials_keeps_all_but_a_counter_of_what_is_gone)
{
    struct world *old = empty_world(
        16, 16, 1,
        "{'base':'standard','materials':[{'name':'goo','motion':'liquid','colors':['#123456']},"
        "{'name':'tile','motion':'solid','colors':['#123456']}]}");
    fill(old, "tile", 0, 0, 3, 1);
    apply(old, "{'type':'counter','material':'goo','x':0,'y':0,'w':9,'h':9}");
    apply(old, "{'type':'counter','material':'tile','x':0,'y':0,'w':9,'h':9}");
    step_times(old, 1);
    struct rules *rules = rules_of(
        "{'base':'standard','materials':[{'name':'tile','motion':'solid','colors':['#123456']}]}");
    struct world *world = world_convert(old, rules, &(struct error){0});
    world_destroy(old);
    step_times(world, 29);
    assert_csv(world, BOM "Time (s),\"tile (cells)\"\r\n0.0,3\r\n0.5,3\r\n");
    world_destroy(world);
    free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readings_go_by_the_worlds_own_time_and_start_when_an_instrument_is_placed),
        cmocka_unit_test(a_name_stays_text_in_a_spreadsheet),
        cmocka_unit_test(a_long_experiment_keeps_its_start_and_goes_on_from_its_snapshot),
        cmocka_unit_test(what_does_not_fit_is_refused_and_changes_nothing),
        cmocka_unit_test(plain_text_is_one_line_of_utf8),
        cmocka_unit_test(a_change_of_materials_keeps_all_but_a_counter_of_what_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
