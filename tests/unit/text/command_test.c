/* Commands and scripts, and the strict JSON under them. */
#include <string.h>

#include "base/memory.h"
#include "sim/support.h"
#include "text/command_json.h"
#include "text/script.h"

static bool read_command(const char *text, struct command *command, struct error *error)
{
    struct rules *rules = rules_of(NULL);
    char *quoted = with_double_quotes(text);
    cJSON *json = json_parse_object(bytes_of_string(quoted), error);
    const bool is_read = json != NULL && command_from_json(json, rules, command, error);
    cJSON_Delete(json);
    free(quoted);
    free(rules);
    return is_read;
}

static struct command parse_command(const char *text)
{
    struct error error;
    struct command command = {0};
    assert_true(read_command(text, &command, &error));
    return command;
}

TEST(density_is_100_but_for_brushes_of_what_pours)
{
    static const struct {
        const char *text;
        int density;
    } brushes[] = {
        {"{'type':'brush','material':'Sand','points':[[0,0]]}", 15},
        {"{'type':'brush','material':'sand','density':7,'points':[[0,0]]}", 7},
        {"{'type':'brush','material':'wall','points':[[0,0]]}", 100},
        {"{'type':'brush','material':'empty','points':[[0,0]]}", 100},
    };
    for (size_t i = 0; i < COUNT_OF(brushes); i++) {
        assert_int_equal(parse_command(brushes[i].text).brush.paint.density, brushes[i].density);
    }
    const char *rect = "{'type':'rect','material':'sand','x':0,'y':0,'w':1,'h':1}";
    assert_int_equal(parse_command(rect).rect.paint.density, 100);
}

TEST(set_changes_only_the_keys_given)
{
    struct world *world = empty_world(1, 1, 1, NULL);
    apply(world, "{'type':'set','slide':40,'fall':2}");
    apply(world, "{'type':'set','fall':3,'seq':4,'wind':null}");
    assert_int_equal(world_setting(world, SETTING_FALL), 3);
    assert_int_equal(world_setting(world, SETTING_SLIDE), 40);
    assert_int_equal(world_setting(world, SETTING_SPREAD), 3);
    world_destroy(world);
}

TEST(a_bad_command_is_refused_with_its_cause)
{
    static const char *const cases[][3] = {
        {"", "bad_json", "it is empty"},
        {"[1]", "bad_json", "must be a JSON object"},
        {"{} x", "bad_json", "not valid JSON at column 4"},
        {"{\n'a':?}", "bad_json", "line 2: not valid JSON at column 5"},
        {"{'a':'\xC3'}", "bad_json", "not UTF-8 text at column 7"},
        {"{'a':'b\\u0000'}", "bad_json", "a NUL character at column 8"},
        {"{'a':'b\\\\u0000'}", "missing_field", "\"type\" is missing"},
        {"{'TYPE':'brush'}", "missing_field", "\"type\" is missing"},
        {"{'type':'bursh'}", "unknown_type", "did you mean \"brush\"?"},
        {"{'type':'brush'}", "missing_field", "\"material\" is missing"},
        {"{'type':'brush','material':7}", "wrong_type", "\"material\" must be text"},
        {"{'type':'brush','material':'snad'}", "unknown_material", "did you mean \"sand\"?"},
        {"{'type':'brush','material':''}", "unknown_material", "unknown material \"\""},
        {"{'type':'brush','material':'sand','radius':129}", "out_of_range", "from 0 to 128"},
        {"{'type':'brush','material':'sand','radius':1e999}", "out_of_range", "\"radius\" is inf"},
        {"{'type':'brush','material':'sand','radius':1.5}", "wrong_type", "a whole number"},
        {"{'type':'brush','material':'sand','density':0}", "out_of_range", "\"density\" is 0"},
        {"{'type':'brush','material':'sand','replace':1}", "wrong_type", "true or false"},
        {"{'type':'brush','material':'sand','points':[]}", "out_of_range", "1 to 256"},
        {"{'type':'brush','material':'sand','points':[1,2]}", "wrong_type", "as [x, y]"},
        {"{'type':'brush','material':'sand','points':[[0,0],[0,32768]]}", "out_of_range",
         "point 2: x and y must be whole numbers"},
        {"{'type':'rect','material':'sand','x':0,'y':0,'w':1}", "missing_field", "\"h\""},
        {"{'type':'rect','material':'sand','x':0,'y':0,'w':-1}", "out_of_range", "\"w\" is -1"},
        {"{'type':'set','fall':4}", "out_of_range", "\"fall\" is 4, and must be from 1 to 3"},
        {"{'type':'set','paused':'yes'}", "wrong_type", "\"paused\" must be true or false"},
        {"{'type':'set','slid':4}", "unknown_field", "did you mean \"slide\"?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        struct command command;
        assert_false(read_command(cases[i][0], &command, &error));
        assert_error(&error, cases[i][1], cases[i][2]);
    }
}

TEST(large_integers_and_checksums_keep_every_digit)
{
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "n", INT64_C(5000000000000001));
    json_add_checksum(json, "c", 0xABU);
    struct buffer text = {0};
    json_put(&text, json);
    put_u8(&text, '\0');
    assert_string_equal((char *)text.data, "{\"n\":5000000000000001,\"c\":\"00000000000000ab\"}");
    buffer_free(&text);
}

TEST(a_script_runs_by_tick_and_then_by_line_however_it_was_saved)
{
    struct rules *rules = rules_of(NULL);
    char *text = with_double_quotes("\xEF\xBB\xBF{'type':'set','wind':1,'tick':5}\r\n"
                                    " \r\n"
                                    "{'Type':'SET','Wind':3,'seq':9,'stroke':1}\r\n"
                                    "{'type':'set','wind':4,'TICK':5}");
    struct error error;
    struct script script;
    struct command command;
    assert_true(script_parse(&script, bytes_of_string(text), rules, &error));
    assert_int_equal(script_next(&script, 0, rules, &command), 3);
    assert_int_equal(command.set.values[SETTING_WIND], 3);
    assert_false(script_has_next(&script, 4));
    assert_int_equal(script_next(&script, 5, rules, &command), 1);
    assert_int_equal(script_next(&script, 5, rules, &command), 4);
    assert_int_equal(script_next(&script, 5, rules, &command), 0);
    script_free(&script);
    free(text);
    free(rules);
}

TEST(a_bad_script_names_the_line)
{
    struct rules *rules = rules_of(NULL);
    const char *text = "{\"type\":\"set\"}\n\n{\"type\":\"set\",\"tick\":-1}\n";
    struct error error;
    struct script script;
    assert_false(script_parse(&script, bytes_of_string(text), rules, &error));
    assert_error(&error, "out_of_range", "line 3: \"tick\" is -1");
    script_free(&script);
    free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_is_100_but_for_brushes_of_what_pours),
        cmocka_unit_test(set_changes_only_the_keys_given),
        cmocka_unit_test(a_bad_command_is_refused_with_its_cause),
        cmocka_unit_test(large_integers_and_checksums_keep_every_digit),
        cmocka_unit_test(a_script_runs_by_tick_and_then_by_line_however_it_was_saved),
        cmocka_unit_test(a_bad_script_names_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
