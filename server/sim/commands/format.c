#include "sim/commands/format.h"

#include <string.h>

int field_number(const struct field *field, const struct command *command)
{
    const uint8_t *member = &command->bytes[field->offset];
    if (field->size == sizeof(int)) {
        int wide = 0;
        memcpy(&wide, member, sizeof wide);
        return wide;
    }
    if (field->size == sizeof(int16_t)) {
        int16_t narrow = 0;
        memcpy(&narrow, member, sizeof narrow);
        return narrow;
    }
    return *member;
}

void field_set_number(const struct field *field, struct command *command, int number)
{
    uint8_t *member = &command->bytes[field->offset];
    if (field->size == sizeof(int)) {
        memcpy(member, &number, sizeof number);
    } else if (field->size == sizeof(int16_t)) {
        memcpy(member, &(int16_t){(int16_t)number}, sizeof(int16_t));
    } else {
        *member = (uint8_t)number;
    }
}

struct point field_point(const struct field *field, const struct command *command, int index)
{
    struct point point;
    memcpy(&point, &command->bytes[field->offset + index * sizeof point], sizeof point);
    return point;
}

void field_set_point(const struct field *field, struct command *command, int index,
                     struct point point)
{
    memcpy(&command->bytes[field->offset + index * sizeof point], &point, sizeof point);
}

int field_point_count(const struct field *field, const struct command *command)
{
    int count = 0;
    memcpy(&count, &command->bytes[field->count_offset], sizeof count);
    return count;
}

void field_set_point_count(const struct field *field, struct command *command, int count)
{
    memcpy(&command->bytes[field->count_offset], &count, sizeof count);
}

struct paint field_paint(const struct field *field, const struct command *command)
{
    struct paint paint;
    memcpy(&paint, &command->bytes[field->offset], sizeof paint);
    return paint;
}

void field_set_paint(const struct field *field, struct command *command, struct paint paint)
{
    memcpy(&command->bytes[field->offset], &paint, sizeof paint);
}

const char *field_text(const struct field *field, const struct command *command)
{
    return (const char *)&command->bytes[field->offset];
}

char *field_text_space(const struct field *field, struct command *command)
{
    return (char *)&command->bytes[field->offset];
}

bool field_is_given(const struct field *field, const struct command *command)
{
    return !field->is_optional || command->bytes[field->given_offset] != 0;
}

void field_set_given(const struct field *field, struct command *command)
{
    command->bytes[field->given_offset] = true;
}

struct material_list command_materials(const struct command *command)
{
    const struct command_format *format = command_formats[command->type];
    struct material_list list = {0};
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        if (!field_is_given(field, command)) {
            continue;
        }
        if (field->kind == FIELD_MATERIAL) {
            list.ids[list.count++] = (uint8_t)field_number(field, command);
        } else if (field->kind == FIELD_PAINT) {
            list.ids[list.count++] = field_paint(field, command).material;
        } else if (field->kind == FIELD_TILE) {
            memcpy(&list.ids[list.count], command->stamp.materials, command->stamp.material_count);
            list.count += command->stamp.material_count;
        }
    }
    return list;
}

static bool check_version(const char *name, int needed, int rules_version, struct error *error)
{
    return needed <= rules_version ||
           FAIL(error, "old_rules",
                "\"%s\" needs the standard materials, and this world has the classic ones. A host "
                "can upgrade a room: PUT {\"base\":\"standard\"} to /api/rooms/{room}/materials. "
                "For a new world, give no pack, or one with that base",
                name);
}

static bool check_settings(const struct set_command *set, int rules_version, struct error *error)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting_spec *spec = &setting_specs[i];
        if ((set->given >> i & 1U) != 0 &&
            !check_version(spec->name, spec->rules_version, rules_version, error)) {
            return false;
        }
    }
    return true;
}

bool command_check_version(const struct command *command, int rules_version, struct error *error)
{
    const struct command_format *format = command_formats[command->type];
    bool is_known = check_version(format->name, format->rules_version, rules_version, error);
    for (int i = 0; is_known && i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        if (field->kind == FIELD_SETTINGS) {
            is_known = check_settings(&command->set, rules_version, error);
        } else if (field_is_given(field, command)) {
            is_known = check_version(field->key, field->rules_version, rules_version, error);
        }
    }
    return is_known;
}
