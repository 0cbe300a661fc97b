#include "codec/command_bytes.h"

#include <string.h>

#include "sim/birds/flock.h"
#include "sim/bodies/springs.h"

/* The first byte holds the type, and for a brush, what it leaves out. */
enum { TYPE_MASK = 0x3F, SAME_BRUSH = 0x40, JOINS_TRAIL = 0x80 };

/* A paint's second byte holds this beside the density. */
enum { REPLACES = 0x80 };

/* A stamp's cell holds this if it stands for a run, whose length follows. */
enum { REPEATS = 0x80 };

static void put_number(struct buffer *out, int number)
{
    put_varint(out, (uint64_t)number);
}

static int get_between(struct reader *in, int low, int high)
{
    const int number = get_at_most(in, high);
    in->failed |= number < low;
    return number;
}

void put_point(struct buffer *out, struct point point, struct trail *trail)
{
    put_signed(out, point.x - trail->point.x);
    put_signed(out, point.y - trail->point.y);
    trail->point = point;
}

static int16_t get_coordinate(struct reader *in, int from)
{
    const int64_t coordinate = (int64_t)from + get_signed(in);
    in->failed |= coordinate < -MAX_COORDINATE || coordinate > MAX_COORDINATE;
    return (int16_t)coordinate;
}

struct point get_point(struct reader *in, struct trail *trail)
{
    trail->point.x = get_coordinate(in, trail->point.x);
    trail->point.y = get_coordinate(in, trail->point.y);
    return trail->point;
}

static void put_paint(struct buffer *out, struct paint paint)
{
    put_u8(out, paint.material);
    put_u8(out, paint.density | (paint.replace ? REPLACES : 0));
}

static struct paint get_paint(struct reader *in)
{
    const uint8_t material = get_u8(in);
    const uint8_t rest = get_u8(in);
    const uint8_t density = rest & ~REPLACES;
    in->failed |= density < 1 || density > 100;
    return (struct paint){material, density, (rest & REPLACES) != 0};
}

static uint8_t brush_flags(const struct brush_command *brush, const struct trail *trail)
{
    const bool is_same = brush->paint.material == trail->paint.material &&
                         brush->paint.density == trail->paint.density &&
                         brush->paint.replace == trail->paint.replace &&
                         brush->radius == trail->radius;
    const bool joins = brush->points[0].x == trail->point.x && brush->points[0].y == trail->point.y;
    return (is_same ? SAME_BRUSH : 0) | (joins ? JOINS_TRAIL : 0);
}

static void put_brush(struct buffer *out, const struct brush_command *brush, uint8_t flags,
                      struct trail *trail)
{
    if ((flags & SAME_BRUSH) == 0) {
        put_paint(out, trail->paint = brush->paint);
        put_number(out, trail->radius = brush->radius);
    }
    put_number(out, brush->point_count);
    for (int i = (flags & JOINS_TRAIL) != 0; i < brush->point_count; i++) {
        put_point(out, brush->points[i], trail);
    }
}

static void get_brush(struct reader *in, struct brush_command *brush, uint8_t flags,
                      struct trail *trail)
{
    if ((flags & SAME_BRUSH) == 0) {
        trail->paint = get_paint(in);
        trail->radius = get_at_most(in, MAX_BRUSH_RADIUS);
    }
    in->failed |= trail->paint.density == 0; /* the same as a brush that never was */
    brush->paint = trail->paint;
    brush->radius = trail->radius;
    brush->point_count = get_between(in, 1, MAX_BRUSH_POINTS);
    brush->points[0] = trail->point;
    for (int i = (flags & JOINS_TRAIL) != 0; i < brush->point_count; i++) {
        brush->points[i] = get_point(in, trail);
    }
}

static void put_rect(struct buffer *out, const struct rect_command *rect, struct trail *trail)
{
    put_paint(out, rect->paint);
    put_point(out, (struct point){(int16_t)rect->x, (int16_t)rect->y}, trail);
    put_number(out, rect->width);
    put_number(out, rect->height);
}

static void get_rect(struct reader *in, struct rect_command *rect, struct trail *trail)
{
    rect->paint = get_paint(in);
    const struct point corner = get_point(in, trail);
    rect->x = corner.x;
    rect->y = corner.y;
    rect->width = get_at_most(in, MAX_COORDINATE);
    rect->height = get_at_most(in, MAX_COORDINATE);
}

static void put_fill(struct buffer *out, const struct fill_command *fill, struct trail *trail)
{
    put_u8(out, fill->material);
    put_point(out, fill->at, trail);
    put_number(out, fill->reach);
}

static void get_fill(struct reader *in, struct fill_command *fill, struct trail *trail)
{
    fill->material = get_u8(in);
    fill->at = get_point(in, trail);
    fill->reach = get_at_most(in, MAX_FILL_REACH);
}

static void put_stamp(struct buffer *out, const struct stamp_command *stamp, struct trail *trail)
{
    put_point(out, stamp->corner, trail);
    put_number(out, stamp->width);
    put_number(out, stamp->height);
    put_number(out, stamp->replace);
    put_number(out, stamp->material_count);
    put_bytes(out, stamp->materials, stamp->material_count);
    const int width = stamp->width;
    const int count = width * stamp->height;
    for (int first = 0, end = 0; first < count; first = end) {
        const uint8_t cell = stamp->cells[first / width][first % width];
        while (end < count && stamp->cells[end / width][end % width] == cell) {
            end++;
        }
        put_u8(out, cell | (end - first > 1 ? REPEATS : 0));
        if (end - first > 1) {
            put_number(out, end - first);
        }
    }
}

static void get_stamp(struct reader *in, struct stamp_command *stamp, struct trail *trail)
{
    stamp->corner = get_point(in, trail);
    stamp->width = (uint8_t)get_at_most(in, MAX_STAMP_SIDE);
    stamp->height = (uint8_t)get_at_most(in, MAX_STAMP_SIDE);
    stamp->replace = get_at_most(in, 1) != 0;
    stamp->material_count = (uint8_t)get_between(in, 1, MAX_STAMP_MATERIALS);
    for (int i = 0; i < stamp->material_count; i++) {
        stamp->materials[i] = get_u8(in);
    }
    const int count = stamp->width * stamp->height;
    for (int i = 0; i < count && !in->failed;) {
        const uint8_t head = get_u8(in);
        const uint8_t cell = head & ~REPEATS;
        in->failed |= cell > stamp->material_count;
        const int end = i + ((head & REPEATS) != 0 ? get_between(in, 2, count - i) : 1);
        for (; i < end; i++) {
            stamp->cells[i / stamp->width][i % stamp->width] = cell;
        }
    }
}

static void put_set(struct buffer *out, const struct set_command *set)
{
    put_varint(out, set->given);
    for (int i = 0; i < SETTING_COUNT; i++) {
        if ((set->given >> i & 1U) != 0) {
            put_signed(out, set->values[i]);
        }
    }
}

/* False if it holds a setting that this build lacks. */
static bool get_set(struct reader *in, struct set_command *set)
{
    const uint64_t given = get_varint(in);
    set->given = (uint32_t)given;
    for (int i = 0; i < SETTING_COUNT; i++) {
        if ((given >> i & 1U) != 0) {
            const int value = set->values[i] = get_signed(in);
            in->failed |= value < setting_specs[i].min || value > setting_specs[i].max;
        }
    }
    return given >> SETTING_COUNT == 0;
}

static void put_birds(struct buffer *out, const struct birds_command *birds, struct trail *trail)
{
    put_point(out, birds->at, trail);
    put_number(out, birds->radius);
    put_number(out, birds->count);
}

static void get_birds(struct reader *in, struct birds_command *birds, struct trail *trail)
{
    birds->at = get_point(in, trail);
    birds->radius = get_at_most(in, MAX_COORDINATE);
    birds->count = get_between(in, 1, MAX_BIRDS);
}

static void put_body(struct buffer *out, enum command_type type, const struct body_command *body,
                     struct trail *trail)
{
    put_point(out, body->from, trail);
    put_point(out, body->to, trail);
    put_number(out, body->stiffness);
    put_number(out, body->damping);
    put_number(out, body->mass);
    if (type == COMMAND_SPRING) {
        put_number(out, body->rest);
    } else {
        put_number(out, type == COMMAND_ROPE ? body->node_count : body->spacing);
    }
    if (type == COMMAND_ROPE || type == COMMAND_CLOTH) {
        put_number(out, (int)body->pinned);
    }
}

static void get_body(struct reader *in, enum command_type type, struct body_command *body,
                     struct trail *trail)
{
    body->from = get_point(in, trail);
    body->to = get_point(in, trail);
    body->stiffness = get_at_most(in, MAX_STIFFNESS);
    body->damping = get_at_most(in, MAX_DAMPING);
    body->mass = get_between(in, 1, MAX_MASS);
    if (type == COMMAND_SPRING) {
        body->rest = get_at_most(in, MAX_REST);
    } else if (type == COMMAND_ROPE) {
        body->node_count = get_between(in, 2, MAX_ROPE_NODES);
    } else {
        body->spacing = get_between(in, MIN_SPACING, MAX_COORDINATE);
    }
    if (type == COMMAND_ROPE || type == COMMAND_CLOTH) {
        body->pinned =
            (enum pinning)get_at_most(in, type == COMMAND_ROPE ? PINNED_NONE : PINNED_TOP);
    }
}

static void put_touch(struct buffer *out, enum command_type type, const struct touch_command *touch,
                      struct trail *trail)
{
    put_number(out, type == COMMAND_PIN ? touch->is_pinned : touch->hand);
    if (type != COMMAND_RELEASE) {
        put_point(out, touch->at, trail);
    }
    if (type == COMMAND_GRAB || type == COMMAND_PIN) {
        put_number(out, touch->radius);
    }
}

static void get_touch(struct reader *in, enum command_type type, struct touch_command *touch,
                      struct trail *trail)
{
    if (type == COMMAND_PIN) {
        touch->is_pinned = get_at_most(in, 1) != 0;
    } else {
        touch->hand = get_at_most(in, MAX_HANDS - 1);
    }
    if (type != COMMAND_RELEASE) {
        touch->at = get_point(in, trail);
    }
    if (type == COMMAND_GRAB || type == COMMAND_PIN) {
        touch->radius = get_at_most(in, MAX_REACH);
    }
}

void command_write(struct buffer *out, const struct command *command, struct trail *trail)
{
    const uint8_t flags = command->type == COMMAND_BRUSH ? brush_flags(&command->brush, trail) : 0;
    put_u8(out, (uint8_t)(command->type | flags));
    switch (command->type) {
    case COMMAND_BRUSH:
        put_brush(out, &command->brush, flags, trail);
        break;
    case COMMAND_RECT:
        put_rect(out, &command->rect, trail);
        break;
    case COMMAND_FILL:
        put_fill(out, &command->fill, trail);
        break;
    case COMMAND_STAMP:
        put_stamp(out, &command->stamp, trail);
        break;
    case COMMAND_SET:
        put_set(out, &command->set);
        break;
    case COMMAND_BIRDS:
        put_birds(out, &command->birds, trail);
        break;
    case COMMAND_SPRING:
    case COMMAND_ROPE:
    case COMMAND_CLOTH:
    case COMMAND_JELLY:
        put_body(out, command->type, &command->body, trail);
        break;
    case COMMAND_GRAB:
    case COMMAND_DRAG:
    case COMMAND_RELEASE:
    case COMMAND_PIN:
        put_touch(out, command->type, &command->touch, trail);
        break;
    case COMMAND_CUT:
        put_point(out, command->cut.from, trail);
        put_point(out, command->cut.to, trail);
        break;
    }
}

/* Writing a command leaves its last point, if it has any, in the trail. */
bool command_last_point(const struct command *command, struct point *point)
{
    enum { NOWHERE = INT16_MIN }; /* no coordinate is this low */
    struct buffer unread = {0};
    struct trail trail = {.point = {NOWHERE, NOWHERE}};
    command_write(&unread, command, &trail);
    buffer_free(&unread);
    *point = trail.point;
    return point->x != NOWHERE;
}

/* False for a command that this build does not know. */
static bool get_fields(struct reader *in, struct command *command, uint8_t flags,
                       struct trail *trail)
{
    switch (command->type) {
    case COMMAND_BRUSH:
        get_brush(in, &command->brush, flags, trail);
        return true;
    case COMMAND_RECT:
        get_rect(in, &command->rect, trail);
        return flags == 0;
    case COMMAND_FILL:
        get_fill(in, &command->fill, trail);
        return flags == 0;
    case COMMAND_STAMP:
        get_stamp(in, &command->stamp, trail);
        return flags == 0;
    case COMMAND_SET:
        return get_set(in, &command->set) && flags == 0;
    case COMMAND_BIRDS:
        get_birds(in, &command->birds, trail);
        return flags == 0;
    case COMMAND_SPRING:
    case COMMAND_ROPE:
    case COMMAND_CLOTH:
    case COMMAND_JELLY:
        get_body(in, command->type, &command->body, trail);
        return flags == 0;
    case COMMAND_GRAB:
    case COMMAND_DRAG:
    case COMMAND_RELEASE:
    case COMMAND_PIN:
        get_touch(in, command->type, &command->touch, trail);
        return flags == 0;
    case COMMAND_CUT:
        command->cut.from = get_point(in, trail);
        command->cut.to = get_point(in, trail);
        return flags == 0;
    }
    return false;
}

bool command_read(struct reader *in, struct command *command, struct trail *trail,
                  struct error *error)
{
    const uint8_t head = get_u8(in);
    memset(command, 0, sizeof *command);
    command->type = (enum command_type)(head & TYPE_MASK);
    if (!get_fields(in, command, head & ~TYPE_MASK, trail)) {
        return FAIL(error, "too_new", "a command (%d) that this build lacks: upgrade Sandtable",
                    head);
    }
    return !in->failed || FAIL(error, "bad_log", "a command is cut short or out of range");
}
