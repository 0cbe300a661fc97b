/* What later rules add to commands. This program links a table of its own, in which `birds` has
   gained two optional fields and `cut` needs the standard rules. */
#include "codec/command_bytes.h"
#include "sim/commands/spec.h"
#include "sim/support.h"
#include "text/command_json.h"

struct later_birds {
    struct point at;
    bool has_lift;
    bool has_heading;
    int16_t lift;
    struct point heading;
};

static const struct field fields[] = {
    {NULL, FIELD_PLACE, MEMBER(struct later_birds, at)},
    {"lift", FIELD_NUMBER, MEMBER(struct later_birds, lift), .min = -273, .max = 3000,
     GIVEN_IF(struct later_birds, has_lift), .rules_version = RULES_STANDARD},
    {"heading", FIELD_PAIR, MEMBER(struct later_birds, heading), .min = -600, .max = 600,
     GIVEN_IF(struct later_birds, has_heading), .rules_version = RULES_STANDARD},
};

static const struct command_format later_birds_format = {"birds", RULES_CLASSIC, FIELDS(fields)};
static const struct command_format later_cut_format = {.name = "cut",
                                                       .rules_version = RULES_STANDARD};

#define FORMAT(type, name)                        \
    (type) == COMMAND_BIRDS ? &later_birds_format \
    : (type) == COMMAND_CUT ? &later_cut_format   \
                            : &name##_format,
const struct command_format *const command_formats[COMMAND_TYPE_COUNT] = {EACH_COMMAND(FORMAT)};

static const char *const standard = "{'base':'standard'}";
static const char *const classic = "{'base':'classic'}";
static const char *const with_both = "{'type':'birds','x':1,'y':2,'lift':-3,'heading':[4,-5]}";

static bool read_json(const char *text, const char *pack, struct command *command,
                      struct error *error)
{
    struct rules *rules = rules_of(pack);
    char *quoted = with_double_quotes(text);
    cJSON *json = json_parse_object(bytes_of_string(quoted), error);
    const bool is_read = command_from_json(json, rules, command, error);
    cJSON_Delete(json);
    free(quoted);
    free(rules);
    return is_read;
}

#define BYTES(...) \
    ((struct bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

static void assert_bytes(const char *text, const char *pack, struct bytes expected)
{
    struct error error;
    struct command written;
    struct command read;
    struct buffer bytes = {0};
    assert_true(read_json(text, pack, &written, &error));
    command_write(&bytes, &written, &(struct trail){0});
    assert_int_equal(bytes.size, expected.size);
    assert_memory_equal(bytes.data, expected.data, expected.size);
    assert_true(
        command_read(&(struct reader){.rest = expected}, &read, &(struct trail){0}, &error));
    assert_memory_equal(&read, &written, sizeof read);
    buffer_free(&bytes);
}

TEST(an_optional_field_takes_bytes_only_when_it_is_given)
{
    assert_bytes("{'type':'birds','x':1,'y':2}", standard, BYTES(3, 2, 4));
    assert_bytes("{'type':'birds','x':1,'y':2,'lift':0}", standard, BYTES(62, 1, 3, 2, 4, 0));
    assert_bytes("{'type':'birds','x':1,'y':2,'heading':[4,-5]}", standard,
                 BYTES(62, 2, 3, 2, 4, 8, 9));
    assert_bytes(with_both, standard, BYTES(62, 3, 3, 2, 4, 5, 8, 9));
}

TEST(classic_rules_ignore_a_later_key)
{
    assert_bytes(with_both, classic, BYTES(3, 2, 4));
}

TEST(an_optional_field_keeps_to_its_range)
{
    struct error error;
    struct command command;
    assert_false(
        read_json("{'type':'birds','x':1,'y':2,'heading':[0,601]}", standard, &command, &error));
    assert_error(&error, "out_of_range",
                 "\"heading\": x and y must be whole numbers from -600 to 600");
    struct reader in = {.rest = BYTES(62, 1, 3, 2, 4, 0xA3, 4)}; /* a lift of -274 */
    assert_false(command_read(&in, &command, &(struct trail){0}, &error));
    assert_error(&error, "bad_log", "out of range");
}

TEST(an_option_from_a_later_release_asks_for_an_upgrade)
{
    struct error error;
    struct command command;
    struct reader in = {.rest = BYTES(62, 4, 3, 2, 4, 0)};
    assert_false(command_read(&in, &command, &(struct trail){0}, &error));
    assert_error(&error, "too_new", "upgrade");
}

TEST(a_classic_world_refuses_what_only_later_rules_have)
{
    struct error error;
    struct command command;
    assert_true(read_json("{'type':'cut'}", standard, &command, &error));
    assert_false(read_json("{'type':'cut'}", classic, &command, &error));
    assert_error(&error, "old_rules", "{\"base\":\"standard\"}");

    struct world *world = empty_world(8, 8, 1, classic);
    assert_true(read_json(with_both, standard, &command, &error));
    assert_false(world_apply(world, &command, 0, &error));
    assert_error(&error, "old_rules", "\"lift\"");
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_optional_field_takes_bytes_only_when_it_is_given),
        cmocka_unit_test(classic_rules_ignore_a_later_key),
        cmocka_unit_test(an_optional_field_keeps_to_its_range),
        cmocka_unit_test(an_option_from_a_later_release_asks_for_an_upgrade),
        cmocka_unit_test(a_classic_world_refuses_what_only_later_rules_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
