#include "text/command_json.h"

#include <string.h>

#include "base/plain_text.h"
#include "base/suggest.h"
#include "sim/commands/spec.h"
#include "sim/rules/rules.h"
#include "text/material_json.h"
#include "text/stamp_json.h"

static bool read_material(const cJSON *json, const struct rules *rules, const struct field *field,
                          struct command *command, struct error *error)
{
    uint8_t id = 0;
    const bool is_read = material_from_json(json, field->key, rules, &id, error);
    field_set_number(field, command, id);
    return is_read;
}

static bool read_paint(const cJSON *json, const struct rules *rules, const struct field *field,
                       struct command *command, struct error *error)
{
    struct paint paint = {0};
    if (!material_from_json(json, "material", rules, &paint.material, error)) {
        return false;
    }
    int density = field->usual == POURED ? rules->behaviours[paint.material].pour : field->usual;
    const bool is_read = json_int(json, "density", 1, 100, &density, error) &&
                         json_bool(json, "replace", &paint.replace, error);
    paint.density = (uint8_t)density;
    field_set_paint(field, command, paint);
    return is_read;
}

static bool read_axis(const cJSON *json, int min, int max, int16_t *coordinate)
{
    const double value = json->valuedouble;
    if (!cJSON_IsNumber(json) || !(value >= min && value <= max)) {
        return false;
    }
    *coordinate = (int16_t)value;
    return *coordinate == value;
}

/* Reads [x, y] as point `index` of the field. */
static bool read_pair(const cJSON *json, const struct field *field, int index,
                      struct command *command, struct error *error)
{
    const bool is_cell = field->kind != FIELD_PAIR;
    const int min = is_cell ? -MAX_COORDINATE : field->min;
    const int max = is_cell ? MAX_COORDINATE : field->max;
    struct point point;
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 2) {
        return FAIL(error, "wrong_type", "%s must be written as [x, y]",
                    is_cell ? "a point" : "it");
    }
    if (!read_axis(json->child, min, max, &point.x) ||
        !read_axis(json->child->next, min, max, &point.y)) {
        return FAIL(
            error, "out_of_range", "x and y must be whole numbers from %d to %d%s", min, max,
            json_quotes_advice(cJSON_IsString(json->child) ? json->child : json->child->next));
    }
    field_set_point(field, command, index, point);
    return true;
}

static bool read_point(const cJSON *json, const struct field *field, struct command *command,
                       struct error *error)
{
    return json_require(json, field->key, error) &&
           (read_pair(json_member(json, field->key), field, 0, command, error) ||
            FAIL_AT(error, "\"%s\"", field->key));
}

static bool read_path(const cJSON *json, const struct field *field, struct command *command,
                      struct error *error)
{
    if (!json_require(json, field->key, error)) {
        return false;
    }
    const cJSON *points = json_member(json, field->key);
    if (!cJSON_IsArray(points)) {
        return FAIL(error, "wrong_type", "\"%s\" must be a list, like [[10, 12], [40, 15]]",
                    field->key);
    }
    const int count = cJSON_GetArraySize(points);
    if (count < 1 || count > MAX_BRUSH_POINTS) {
        return FAIL(error, "out_of_range", "\"%s\" has %d points, and must have 1 to %d",
                    field->key, count, MAX_BRUSH_POINTS);
    }
    field_set_point_count(field, command, count);
    int index = 0;
    for (const cJSON *point = points->child; point != NULL; point = point->next, index++) {
        if (!read_pair(point, field, index, command, error)) {
            return FAIL_AT(error, "\"%s\": point %d", field->key, index + 1);
        }
    }
    return true;
}

static bool read_coordinate(const cJSON *json, const char *key, int *value, struct error *error)
{
    return json_require(json, key, error) &&
           json_int(json, key, -MAX_COORDINATE, MAX_COORDINATE, value, error);
}

static bool read_place(const cJSON *json, const struct field *field, struct command *command,
                       struct error *error)
{
    int x = 0;
    int y = 0;
    const bool is_read =
        read_coordinate(json, "x", &x, error) && read_coordinate(json, "y", &y, error);
    field_set_point(field, command, 0, (struct point){(int16_t)x, (int16_t)y});
    return is_read;
}

/* These leave `*value` alone if the key is absent. */
static bool read_thousandths(const cJSON *json, const struct field *field, int *value,
                             struct error *error)
{
    double number = (double)*value / ONE;
    const bool is_read = json_number(json, field->key, (double)field->min / ONE,
                                     (double)field->max / ONE, &number, error);
    *value = (int)(number * ONE + (number < 0 ? -0.5 : 0.5));
    return is_read;
}

static bool read_switch(const cJSON *json, const char *key, int *value, struct error *error)
{
    bool is_on = *value != 0;
    const bool is_read = json_bool(json, key, &is_on, error);
    *value = is_on;
    return is_read;
}

/* For the kinds that are kept as one number, and may have a usual value. */
static bool read_number(const cJSON *json, const struct field *field, struct command *command,
                        struct error *error)
{
    field_set_number(field, command, field->usual);
    if ((field->set_usual != NULL && !field->set_usual(command, error)) ||
        (field->is_required && !json_require(json, field->key, error))) {
        return false;
    }
    int value = field_number(field, command);
    const bool is_read =
        field->kind == FIELD_THOUSANDTHS ? read_thousandths(json, field, &value, error)
        : field->kind == FIELD_SWITCH    ? read_switch(json, field->key, &value, error)
        : field->kind == FIELD_CHOICE
            ? json_choice(json, field->key, field->choices, &value, error)
            : json_int(json, field->key, field->min, field->max, &value, error);
    field_set_number(field, command, value);
    return is_read;
}

static bool read_text(const cJSON *json, const struct field *field, struct command *command,
                      struct error *error)
{
    const char *text = "";
    if ((field->is_required && !json_require(json, field->key, error)) ||
        !json_string(json, field->key, field->size - 1U, &text, error)) {
        return false;
    }
    memcpy(field_text_space(field, command), text, strlen(text) + 1);
    return text_is_plain(text) ||
           FAIL(error, "out_of_range", "\"%s\" must be one line, with no control characters",
                field->key);
}

static bool read_setting(const cJSON *json, const struct setting_spec *spec, int *value,
                         struct error *error)
{
    return spec->is_switch ? read_switch(json, spec->name, value, error)
                           : json_int(json, spec->name, spec->min, spec->max, value, error);
}

/* Every key of `set` is optional, so a misspelt one would do nothing, silently. It is refused. */
static bool read_set(const cJSON *json, struct set_command *set, struct error *error)
{
    const char *keys[SETTING_COUNT + 6] = {
        [SETTING_COUNT] = "type", "seq", "stroke", "tick", "more"};
    for (int i = 0; i < SETTING_COUNT; i++) {
        keys[i] = setting_specs[i].name;
        set->given |= json_member(json, keys[i]) != NULL ? 1U << i : 0;
        if (!read_setting(json, &setting_specs[i], &set->values[i], error)) {
            return false;
        }
    }
    return json_only_keys(json, keys, error);
}

static bool read_field(const cJSON *json, const struct rules *rules, const struct field *field,
                       struct command *command, struct error *error)
{
    if (field->is_optional) {
        if (field->rules_version > rules->version || json_member(json, field->key) == NULL) {
            return true;
        }
        field_set_given(field, command);
    }
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_THOUSANDTHS:
    case FIELD_SWITCH:
    case FIELD_CHOICE:
        return read_number(json, field, command, error);
    case FIELD_PLACE:
        return read_place(json, field, command, error);
    case FIELD_POINT:
    case FIELD_PAIR:
        return read_point(json, field, command, error);
    case FIELD_PATH:
        return read_path(json, field, command, error);
    case FIELD_MATERIAL:
        return read_material(json, rules, field, command, error);
    case FIELD_TEXT:
        return read_text(json, field, command, error);
    case FIELD_PAINT:
        return read_paint(json, rules, field, command, error);
    case FIELD_TILE:
        return stamp_tile_from_json(json, rules, &command->stamp, error);
    case FIELD_SETTINGS:
        return read_set(json, &command->set, error);
    }
    abort(); /* a field of no kind */
}

static bool read_fields(const cJSON *json, const struct rules *rules, bool is_last,
                        struct command *command, struct error *error)
{
    const struct command_format *format = command_formats[command->type];
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        if (field->is_read_last == is_last && !read_field(json, rules, field, command, error)) {
            return false;
        }
    }
    return true;
}

static bool read_type(const cJSON *json, struct command *command, struct error *error)
{
    const char *names[COMMAND_TYPE_COUNT + 1] = {NULL};
    for (int i = 0; i < COMMAND_TYPE_COUNT; i++) {
        names[i] = command_formats[i]->name;
    }
    int type = 0;
    if (!json_require(json, "type", error)) {
        return false;
    }
    if (!json_choice(json, "type", names, &type, error)) {
        error->code = "unknown_type";
        return false;
    }
    command->type = (enum command_type)type;
    return true;
}

bool command_from_json(const cJSON *json, const struct rules *rules, struct command *command,
                       struct error *error)
{
    memset(command, 0, sizeof *command);
    return read_type(json, command, error) && read_fields(json, rules, false, command, error) &&
           read_fields(json, rules, true, command, error) && command_check(command, rules, error);
}

/* The keys of a field that has no single one. */
static const char *const *own_keys(enum field_kind kind)
{
    static const char *const keys[][4] = {
        [FIELD_PLACE] = {"x", "y"},
        [FIELD_PAINT] = {"material", "density", "replace"},
        [FIELD_TILE] = {"materials", "rows", "replace"},
        [FIELD_SETTINGS] = {NULL},
    };
    return keys[kind];
}

bool command_reads_all_keys(const cJSON *json, const struct rules *rules, enum command_type type,
                            struct error *error)
{
    const struct command_format *format = command_formats[type];
    const char *keys[5 + 3 * MAX_FIELDS + 1] = {"type", "tick", "seq", "stroke", "more"};
    int count = 5;
    for (int i = 0; i < format->field_count; i++) {
        const struct field *it = &format->fields[i];
        if (it->kind == FIELD_SETTINGS) {
            return true; /* read_set() has seen to it */
        }
        if (it->rules_version > rules->version && json_member(json, it->key) != NULL) {
            return FAIL(error, "unknown_key", "key \"%s\", which needs the standard rules",
                        it->key);
        }
        if (it->key != NULL && it->rules_version <= rules->version) {
            keys[count++] = it->key;
        }
        for (const char *const *key = own_keys(it->kind); *key != NULL; key++) {
            keys[count++] = *key;
        }
    }
    return json_only_keys(json, keys, error);
}
