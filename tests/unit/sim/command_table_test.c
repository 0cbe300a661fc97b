/* Every command's description, checked for what its author could leave out or get wrong. */
#include <string.h>

#include "codec/command_bytes.h"
#include "sim/commands/spec.h"
#include "sim/support.h"

/* As `assert_true`, naming the command. */
#define assert_of(type, condition) check_of(type, condition, #condition)

static void check_of(enum command_type type, bool is_true, const char *condition)
{
    if (!is_true) {
        fail_msg("command %d, \"%s\": expected %s", type, command_formats[type]->name, condition);
    }
}

static const struct command_spec *spec_of(enum command_type type)
{
    return command_spec(&(struct command){.type = type});
}

TEST(every_command_has_its_own_name_and_a_version_of_the_rules)
{
    for (enum command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command_format *format = command_formats[type];
        assert_non_null(format->name);
        assert_of(type,
                  format->rules_version >= RULES_CLASSIC && format->rules_version <= NEWEST_RULES);
        assert_of(type, type <= COMMAND_STAMP || format->rules_version > RULES_CLASSIC);
        assert_of(type, format->field_count <= MAX_FIELDS);
        for (enum command_type earlier = 0; earlier < type; earlier++) {
            assert_of(type, strcmp(format->name, command_formats[earlier]->name) != 0);
        }
    }
}

TEST(every_command_says_what_it_does_costs_and_covers_and_who_may_send_it)
{
    for (enum command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command_spec *spec = spec_of(type);
        assert_of(type, spec->apply != NULL && spec->cost != NULL && spec->cover != NULL);
        assert_of(type, (spec->sender == SENT_BY_HOSTS) == (spec->host_action != NULL));
        assert_of(type, spec->sender == SENT_BY_HOSTS || spec->tool != TOOL_UNSTATED);
        assert_of(type, spec->sender != SENT_BY_PAINTERS || spec->cover != covers_nothing ||
                            spec->cover_in_world != NULL);
        assert_of(type, spec->sender != SENT_BY_HOLDERS || spec->uses_hand);
        assert_of(type, (spec->cover_in_world == NULL) == (spec->may_have_reached == NULL));
    }
}

TEST(a_command_that_names_a_hand_has_the_room_choose_it)
{
    for (enum command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command_format *format = command_formats[type];
        bool has_hand = false;
        for (int i = 0; i < format->field_count; i++) {
            const struct field *field = &format->fields[i];
            if (field->key != NULL && strcmp(field->key, "hand") == 0) {
                assert_of(type, field->offset == offsetof(struct touch_command, hand));
                has_hand = true;
            }
        }
        assert_of(type, has_hand == spec_of(type)->uses_hand);
    }
}

static bool holds(const struct field *field, int number)
{
    struct command command = {0};
    field_set_number(field, &command, number);
    return field_number(field, &command) == number && field->size > 0 && field->size <= sizeof(int);
}

static bool has_sound_range(const struct field *field)
{
    const bool has_usual = !field->is_required && !field->is_optional && field->set_usual == NULL;
    return field->min < field->max && holds(field, field->min) && holds(field, field->max) &&
           (!has_usual || (field->usual >= field->min && field->usual <= field->max));
}

static int count_choices(const struct field *field)
{
    int count = 0;
    while (field->choices != NULL && field->choices[count] != NULL) {
        count++;
    }
    return count;
}

static bool suits_its_kind(const struct field *field)
{
    const bool has_key = field->key != NULL;
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_THOUSANDTHS:
        return has_key && has_sound_range(field);
    case FIELD_SWITCH:
        return has_key && field->size == sizeof(bool);
    case FIELD_CHOICE:
        return has_key && field->usual < count_choices(field) && holds(field, count_choices(field));
    case FIELD_PLACE:
        return !has_key && field->size == sizeof(struct point);
    case FIELD_POINT:
        return has_key && field->size == sizeof(struct point);
    case FIELD_PAIR:
        return has_key && field->size == sizeof(struct point) && field->min < field->max &&
               field->min >= INT16_MIN && field->max <= INT16_MAX;
    case FIELD_PATH:
        return has_key && field->size == MAX_BRUSH_POINTS * sizeof(struct point) &&
               field->count_offset + sizeof(int) == field->offset;
    case FIELD_MATERIAL:
        return has_key && field->size == sizeof(uint8_t);
    case FIELD_TEXT:
        return has_key && field->size > 1;
    case FIELD_PAINT:
        return !has_key && field->size == sizeof(struct paint);
    case FIELD_TILE:
    case FIELD_SETTINGS:
        return !has_key;
    }
    return false;
}

TEST(every_field_fits_its_member_and_its_kind)
{
    for (enum command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command_format *format = command_formats[type];
        for (int i = 0; i < format->field_count; i++) {
            const struct field *field = &format->fields[i];
            assert_of(type, field->offset + field->size <= sizeof((struct command){0}.bytes));
            assert_of(type, suits_its_kind(field));
            assert_of(type, field->is_optional == (field->rules_version > RULES_CLASSIC));
            assert_of(type, !field->is_optional || (field->key != NULL && !field->is_in_trail));
            assert_of(type, !field->is_in_trail || field->kind == FIELD_PAINT ||
                                field->kind == FIELD_NUMBER);
        }
    }
}

struct counter {
    struct run_visitor visitor;
    int cells;
};

static void count_run(struct run_visitor *visitor, int y UNUSED, int first, int last)
{
    ((struct counter *)visitor)->cells += last - first + 1;
}

/* A command with its points in a small world, and small numbers. */
static struct command sample_of(enum command_type type, uint8_t material)
{
    const struct command_format *format = command_formats[type];
    struct command command;
    memset(&command, 0, sizeof command);
    command.type = type;
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        const struct point point = {(int16_t)(3 + i), (int16_t)(4 + 2 * i)};
        if (field->is_optional) {
            field_set_given(field, &command);
        }
        switch (field->kind) {
        case FIELD_NUMBER:
        case FIELD_THOUSANDTHS:
            field_set_number(field, &command, field->min + 1);
            break;
        case FIELD_SWITCH:
        case FIELD_CHOICE:
            field_set_number(field, &command, 1);
            break;
        case FIELD_PATH:
            field_set_point_count(field, &command, 1);
            field_set_point(field, &command, 0, point);
            break;
        case FIELD_PLACE:
        case FIELD_POINT:
            field_set_point(field, &command, 0, point);
            break;
        case FIELD_PAIR:
            field_set_point(field, &command, 0, (struct point){field->min, field->max});
            break;
        case FIELD_MATERIAL:
            field_set_number(field, &command, material);
            break;
        case FIELD_TEXT:
            field_text_space(field, &command)[0] = 'a';
            break;
        case FIELD_PAINT:
            field_set_paint(field, &command, (struct paint){material, 100, true});
            break;
        case FIELD_TILE:
            command.stamp.width = command.stamp.height = command.stamp.material_count = 1;
            command.stamp.materials[0] = material;
            command.stamp.cells[0][0] = 1;
            break;
        case FIELD_SETTINGS:
            command.set.given = 1U << SETTING_WIND;
            break;
        }
    }
    return command;
}

TEST(every_command_reads_back_from_its_bytes)
{
    for (enum command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command written = sample_of(type, 7);
        struct buffer bytes = {0};
        command_write(&bytes, &written, &(struct trail){0});
        struct reader in = {.rest = buffer_bytes(&bytes)};
        struct command read;
        struct error error;
        assert_of(type, command_read(&in, &read, &(struct trail){0}, &error));
        assert_of(type, in.rest.size == 0 && read.type == type);
        assert_of(type, memcmp(read.bytes, written.bytes, sizeof read.bytes) == 0);
        buffer_free(&bytes);
    }
}

TEST(every_command_has_a_cost_and_every_painter_s_a_footprint)
{
    struct world *world = empty_world(32, 32, 1, NULL);
    for (enum command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command command = sample_of(type, id_of(world, "sand"));
        struct counter counter = {.visitor = {count_run}};
        command_footprint(&command, 32, 32, &counter.visitor);
        if (spec_of(type)->tool == TOOL_MEASURE) { /* only the world knows where instruments are */
            world_footprint(world, &command, &counter.visitor);
            assert_of(type, world_apply(world, &command, 0, &(struct error){0}));
        }
        assert_of(type, world_command_cost(world, &command) > 0);
        assert_of(type, spec_of(type)->sender != SENT_BY_PAINTERS || counter.cells > 0);
    }
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_its_own_name_and_a_version_of_the_rules),
        cmocka_unit_test(every_command_says_what_it_does_costs_and_covers_and_who_may_send_it),
        cmocka_unit_test(a_command_that_names_a_hand_has_the_room_choose_it),
        cmocka_unit_test(every_field_fits_its_member_and_its_kind),
        cmocka_unit_test(every_command_reads_back_from_its_bytes),
        cmocka_unit_test(every_command_has_a_cost_and_every_painter_s_a_footprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
