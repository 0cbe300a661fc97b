#include "text/command_json.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "sim/birds/flock.h"
#include "sim/rules/rules.h"
#include "text/body_commands.h"
#include "text/stamp_json.h"

enum { MAX_NAME_BYTES = 200, USUAL_BRUSH_RADIUS = 4 };

bool material_by_name(const struct rules *rules, const char *name, uint8_t *id, struct error *error)
{
    const int found = rules_find(rules, name);
    if (found >= 0) {
        *id = (uint8_t)found;
        return true;
    }
    const char *names[MATERIAL_IDS + 1] = {NULL};
    for (int other = 0, count = 0; other < MATERIAL_IDS; other++) {
        if (rules_has(rules, other)) {
            names[count++] = rules->materials[other].name;
        }
    }
    return fail_unknown(error, "unknown_material", "material", name, names);
}

bool material_from_json(const cJSON *json, const char *key, const struct rules *rules, uint8_t *id,
                        struct error *error)
{
    const char *name = NULL;
    return json_require(json, key, error) && json_string(json, key, MAX_NAME_BYTES, &name, error) &&
           material_by_name(rules, name, id, error);
}

static bool read_paint(const cJSON *json, const struct rules *rules, bool is_poured,
                       struct paint *paint, struct error *error)
{
    if (!material_from_json(json, "material", rules, &paint->material, error)) {
        return false;
    }
    const struct behaviour *it = &rules->behaviours[paint->material];
    int density = is_poured ? it->pour : 100;
    const bool is_read = json_int(json, "density", 1, 100, &density, error) &&
                         json_bool(json, "replace", &paint->replace, error);
    paint->density = (uint8_t)density;
    return is_read;
}

static bool read_coordinate(const cJSON *json, int16_t *coordinate)
{
    const double value = json->valuedouble;
    if (!cJSON_IsNumber(json) || !(value >= -MAX_COORDINATE && value <= MAX_COORDINATE)) {
        return false;
    }
    *coordinate = (int16_t)value;
    return *coordinate == value;
}

bool point_from_json(const cJSON *json, struct point *point, struct error *error)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 2) {
        return FAIL(error, "wrong_type", "a point must be written as [x, y]");
    }
    return (read_coordinate(json->child, &point->x) &&
            read_coordinate(json->child->next, &point->y)) ||
           FAIL(error, "out_of_range", "x and y must be whole numbers from -%d to %d",
                MAX_COORDINATE, MAX_COORDINATE);
}

static bool read_points(const cJSON *json, struct brush_command *brush, struct error *error)
{
    const cJSON *points = json_member(json, "points");
    if (!cJSON_IsArray(points)) {
        return FAIL(error, "wrong_type", "\"points\" must be a list, like [[10, 12], [40, 15]]");
    }
    const int count = cJSON_GetArraySize(points);
    if (count < 1 || count > MAX_BRUSH_POINTS) {
        return FAIL(error, "out_of_range", "\"points\" has %d points, and must have 1 to %d", count,
                    MAX_BRUSH_POINTS);
    }
    for (const cJSON *point = points->child; point != NULL; point = point->next) {
        if (!point_from_json(point, &brush->points[brush->point_count++], error)) {
            return FAIL_AT(error, "\"points\": point %d", brush->point_count);
        }
    }
    return true;
}

static bool read_brush(const cJSON *json, const struct rules *rules, struct brush_command *brush,
                       struct error *error)
{
    brush->radius = USUAL_BRUSH_RADIUS;
    return read_paint(json, rules, true, &brush->paint, error) &&
           json_int(json, "radius", 0, MAX_BRUSH_RADIUS, &brush->radius, error) &&
           json_require(json, "points", error) && read_points(json, brush, error);
}

static bool read_required(const cJSON *json, const char *key, int min, int *value,
                          struct error *error)
{
    return json_require(json, key, error) && json_int(json, key, min, MAX_COORDINATE, value, error);
}

static bool read_rect(const cJSON *json, const struct rules *rules, struct rect_command *rect,
                      struct error *error)
{
    return read_paint(json, rules, false, &rect->paint, error) &&
           read_required(json, "x", -MAX_COORDINATE, &rect->x, error) &&
           read_required(json, "y", -MAX_COORDINATE, &rect->y, error) &&
           read_required(json, "w", 0, &rect->width, error) &&
           read_required(json, "h", 0, &rect->height, error);
}

static bool read_place(const cJSON *json, struct point *place, struct error *error)
{
    int x = 0;
    int y = 0;
    const bool is_read = read_required(json, "x", -MAX_COORDINATE, &x, error) &&
                         read_required(json, "y", -MAX_COORDINATE, &y, error);
    *place = (struct point){(int16_t)x, (int16_t)y};
    return is_read;
}

static bool read_fill(const cJSON *json, const struct rules *rules, struct fill_command *fill,
                      struct error *error)
{
    fill->reach = MAX_FILL_REACH;
    return material_from_json(json, "material", rules, &fill->material, error) &&
           read_place(json, &fill->at, error) &&
           json_int(json, "reach", 0, MAX_FILL_REACH, &fill->reach, error);
}

static bool read_birds(const cJSON *json, struct birds_command *birds, struct error *error)
{
    enum { USUAL_RADIUS = 20, USUAL_COUNT = 50 };
    birds->radius = USUAL_RADIUS;
    birds->count = USUAL_COUNT;
    return read_place(json, &birds->at, error) &&
           json_int(json, "radius", 0, MAX_COORDINATE, &birds->radius, error) &&
           json_int(json, "count", 1, MAX_BIRDS, &birds->count, error);
}

static bool read_setting(const cJSON *json, const struct setting_spec *spec, int *value,
                         struct error *error)
{
    if (!spec->is_switch) {
        return json_int(json, spec->name, spec->min, spec->max, value, error);
    }
    bool is_on = false;
    const bool is_read = json_bool(json, spec->name, &is_on, error);
    *value = is_on;
    return is_read;
}

/* Every key of `set` is optional, so a misspelt one would do nothing, silently. It is refused. */
static bool read_set(const cJSON *json, struct set_command *set, struct error *error)
{
    const char *keys[SETTING_COUNT + 5] = {[SETTING_COUNT] = "type", "seq", "stroke", "tick"};
    for (int i = 0; i < SETTING_COUNT; i++) {
        keys[i] = setting_specs[i].name;
        set->given |= json_member(json, keys[i]) != NULL ? 1U << i : 0;
        if (!read_setting(json, &setting_specs[i], &set->values[i], error)) {
            return false;
        }
    }
    return json_only_keys(json, keys, error);
}

bool command_from_json(const cJSON *json, const struct rules *rules, struct command *command,
                       struct error *error)
{
    static const char *const types[] = {[COMMAND_BRUSH] = "brush",     [COMMAND_RECT] = "rect",
                                        [COMMAND_SET] = "set",         [COMMAND_BIRDS] = "birds",
                                        [COMMAND_SPRING] = "spring",   [COMMAND_ROPE] = "rope",
                                        [COMMAND_CLOTH] = "cloth",     [COMMAND_JELLY] = "jelly",
                                        [COMMAND_GRAB] = "grab",       [COMMAND_DRAG] = "drag",
                                        [COMMAND_RELEASE] = "release", [COMMAND_PIN] = "pin",
                                        [COMMAND_CUT] = "cut",         [COMMAND_FILL] = "fill",
                                        [COMMAND_STAMP] = "stamp",     NULL};
    int type = 0;
    if (!json_require(json, "type", error)) {
        return false;
    }
    if (!json_choice(json, "type", types, &type, error)) {
        error->code = "unknown_type";
        return false;
    }
    *command = (struct command){.type = (enum command_type)type};
    switch (command->type) {
    case COMMAND_BRUSH:
        return read_brush(json, rules, &command->brush, error);
    case COMMAND_RECT:
        return read_rect(json, rules, &command->rect, error);
    case COMMAND_FILL:
        return read_fill(json, rules, &command->fill, error);
    case COMMAND_STAMP:
        return stamp_tile_from_json(json, rules, &command->stamp, error) &&
               read_place(json, &command->stamp.corner, error);
    case COMMAND_BIRDS:
        return read_birds(json, &command->birds, error);
    case COMMAND_SET:
        return read_set(json, &command->set, error);
    default:
        return body_command_from_json(json, command, error);
    }
}
