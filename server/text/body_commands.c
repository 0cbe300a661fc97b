#include "text/body_commands.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "text/command_json.h"

enum { USUAL_SPACING = 8, USUAL_MOST_GAPS = 15, USUAL_ROPE_MOST_NODES = 64, USUAL_REACH = 12 };

static const struct body_command usual_bodies[] = {
    [COMMAND_SPRING] = {.stiffness = 60 * ONE, .damping = ONE / 2, .mass = ONE},
    [COMMAND_ROPE] = {.stiffness = 4000 * ONE, .damping = 400, .mass = 200, .pinned = PINNED_BOTH},
    [COMMAND_CLOTH] = {.stiffness = 600 * ONE, .damping = 200, .mass = 100, .pinned = PINNED_TOP},
    [COMMAND_JELLY] = {.stiffness = 2000 * ONE, .damping = 300, .mass = 200},
};

static bool read_point(const cJSON *json, const char *key, struct point *point, struct error *error)
{
    return json_require(json, key, error) &&
           (point_from_json(json_member(json, key), point, error) || FAIL_AT(error, "\"%s\"", key));
}

static bool read_thousandths(const cJSON *json, const char *key, int min, int max, int *value,
                             struct error *error)
{
    double number = (double)*value / ONE;
    const bool is_read =
        json_number(json, key, (double)min / ONE, (double)max / ONE, &number, error);
    *value = (int)(number * ONE + 0.5);
    return is_read;
}

static bool read_pinning(const cJSON *json, bool has_top, enum pinning *pinned, struct error *error)
{
    const char *const names[] = {"both", "start", "none", has_top ? "top" : NULL, NULL};
    int choice = (int)*pinned;
    const bool is_read = json_choice(json, "pinned", names, &choice, error);
    *pinned = (enum pinning)choice;
    return is_read;
}

static bool read_spacing(const cJSON *json, struct body_command *body, struct error *error)
{
    const int width = abs(body->to.x - body->from.x);
    const int height = abs(body->to.y - body->from.y);
    if (width == 0 || height == 0) {
        return FAIL(error, "out_of_range",
                    "\"from\" and \"to\" are opposite corners, and must differ in both x and y");
    }
    const int widest = (max_int(width, height) + USUAL_MOST_GAPS - 1) / USUAL_MOST_GAPS;
    body->spacing = max_int(widest, USUAL_SPACING);
    return json_int(json, "spacing", MIN_SPACING, MAX_COORDINATE, &body->spacing, error);
}

/* Reads the keys that only this type of body has. */
static bool read_shape(const cJSON *json, enum command_type type, struct body_command *body,
                       struct error *error)
{
    const float length =
        bounded(distance_between(place_of(body->from), place_of(body->to)), 0, MAX_COORDINATE);
    switch (type) {
    case COMMAND_SPRING:
        body->rest = (int)((double)length * ONE + 0.5);
        return read_thousandths(json, "rest", 0, MAX_REST, &body->rest, error);
    case COMMAND_ROPE:
        body->node_count = clamp_int(1 + (int)length / USUAL_SPACING, 2, USUAL_ROPE_MOST_NODES);
        return json_int(json, "nodes", 2, MAX_ROPE_NODES, &body->node_count, error) &&
               read_pinning(json, false, &body->pinned, error);
    case COMMAND_CLOTH:
        return read_spacing(json, body, error) && read_pinning(json, true, &body->pinned, error);
    default:
        return read_spacing(json, body, error);
    }
}

static bool read_body(const cJSON *json, enum command_type type, struct body_command *body,
                      struct error *error)
{
    *body = usual_bodies[type];
    return read_point(json, "from", &body->from, error) &&
           read_point(json, "to", &body->to, error) && read_shape(json, type, body, error) &&
           read_thousandths(json, "stiffness", 0, MAX_STIFFNESS, &body->stiffness, error) &&
           read_thousandths(json, "damping", 0, MAX_DAMPING, &body->damping, error) &&
           read_thousandths(json, "mass", 1, MAX_MASS, &body->mass, error) &&
           body_check_stable(type, body, error);
}

static bool read_axis(const cJSON *json, const char *key, int16_t *coordinate, struct error *error)
{
    int value = 0;
    const bool is_read = json_require(json, key, error) &&
                         json_int(json, key, -MAX_COORDINATE, MAX_COORDINATE, &value, error);
    *coordinate = (int16_t)value;
    return is_read;
}

static bool read_place(const cJSON *json, struct touch_command *touch, struct error *error)
{
    return read_axis(json, "x", &touch->at.x, error) && read_axis(json, "y", &touch->at.y, error);
}

static bool read_aim(const cJSON *json, struct touch_command *touch, struct error *error)
{
    touch->radius = USUAL_REACH;
    return read_place(json, touch, error) &&
           json_int(json, "radius", 0, MAX_REACH, &touch->radius, error);
}

static bool read_hand(const cJSON *json, struct touch_command *touch, struct error *error)
{
    return json_int(json, "hand", 0, MAX_HANDS - 1, &touch->hand, error);
}

bool body_command_from_json(const cJSON *json, struct command *command, struct error *error)
{
    struct touch_command *touch = &command->touch;
    switch (command->type) {
    case COMMAND_GRAB:
        return read_aim(json, touch, error) && read_hand(json, touch, error);
    case COMMAND_DRAG:
        return read_place(json, touch, error) && read_hand(json, touch, error);
    case COMMAND_RELEASE:
        return read_hand(json, touch, error);
    case COMMAND_PIN:
        touch->is_pinned = true;
        return read_aim(json, touch, error) && json_bool(json, "pinned", &touch->is_pinned, error);
    case COMMAND_CUT:
        return read_point(json, "from", &command->cut.from, error) &&
               read_point(json, "to", &command->cut.to, error);
    default:
        return read_body(json, command->type, &command->body, error);
    }
}
