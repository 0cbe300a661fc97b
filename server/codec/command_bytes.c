#include "codec/command_bytes.h"

#include <string.h>

#include "base/plain_text.h"
#include "sim/commands/format.h"

/* The first byte holds the type, and what the fields leave out because the trail has it. */
enum { TYPE_MASK = 0x3F, SAME_BRUSH = 0x40, JOINS_TRAIL = 0x80 };

/* Comes before a command that gives optional fields, with a mask of them. */
enum { WITH_OPTIONS = 62 };
_Static_assert((int)COMMAND_TYPE_COUNT <= WITH_OPTIONS,
               "the first byte has no room for more types");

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

static void put_tile(struct buffer *out, const struct stamp_command *stamp)
{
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

static void get_tile(struct reader *in, struct stamp_command *stamp)
{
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

static void put_ranged(struct buffer *out, const struct field *field, int number)
{
    if (field->min < 0) {
        put_signed(out, number);
    } else {
        put_number(out, number);
    }
}

static int check_range(struct reader *in, const struct field *field, int number)
{
    in->failed |= number < field->min || number > field->max;
    return number;
}

static int get_ranged(struct reader *in, const struct field *field)
{
    return check_range(in, field, field->min < 0 ? get_signed(in) : get_at_most(in, field->max));
}

static int get_choice(struct reader *in, const struct field *field)
{
    int last = 0;
    while (field->choices[last + 1] != NULL) {
        last++;
    }
    return get_at_most(in, last);
}

static void put_path(struct buffer *out, const struct field *field, const struct command *command,
                     uint8_t flags, struct trail *trail)
{
    const int count = field_point_count(field, command);
    put_number(out, count);
    for (int i = (flags & JOINS_TRAIL) != 0; i < count; i++) {
        put_point(out, field_point(field, command, i), trail);
    }
}

static void get_path(struct reader *in, const struct field *field, struct command *command,
                     uint8_t flags, struct trail *trail)
{
    const int count = get_between(in, 1, MAX_BRUSH_POINTS);
    field_set_point_count(field, command, count);
    field_set_point(field, command, 0, trail->point);
    for (int i = (flags & JOINS_TRAIL) != 0; i < count; i++) {
        field_set_point(field, command, i, get_point(in, trail));
    }
}

static void put_field(struct buffer *out, const struct field *field, const struct command *command,
                      uint8_t flags, struct trail *trail)
{
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_THOUSANDTHS:
    case FIELD_SWITCH:
    case FIELD_CHOICE:
        put_ranged(out, field, field_number(field, command));
        break;
    case FIELD_PLACE:
    case FIELD_POINT:
        put_point(out, field_point(field, command, 0), trail);
        break;
    case FIELD_PAIR:
        put_ranged(out, field, field_point(field, command, 0).x);
        put_ranged(out, field, field_point(field, command, 0).y);
        break;
    case FIELD_PATH:
        put_path(out, field, command, flags, trail);
        break;
    case FIELD_MATERIAL:
        put_u8(out, (uint8_t)field_number(field, command));
        break;
    case FIELD_TEXT:
        put_string(out, field_text(field, command));
        break;
    case FIELD_PAINT:
        put_paint(out, field_paint(field, command));
        break;
    case FIELD_TILE:
        put_tile(out, &command->stamp);
        break;
    case FIELD_SETTINGS:
        put_set(out, &command->set);
        break;
    }
}

static struct point get_pair(struct reader *in, const struct field *field)
{
    const int x = get_ranged(in, field);
    return (struct point){(int16_t)x, (int16_t)get_ranged(in, field)};
}

/* False if it holds something that this build lacks. */
static bool get_field(struct reader *in, const struct field *field, struct command *command,
                      uint8_t flags, struct trail *trail)
{
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_THOUSANDTHS:
        field_set_number(field, command, get_ranged(in, field));
        break;
    case FIELD_SWITCH:
        field_set_number(field, command, get_at_most(in, 1));
        break;
    case FIELD_CHOICE:
        field_set_number(field, command, get_choice(in, field));
        break;
    case FIELD_PLACE:
    case FIELD_POINT:
        field_set_point(field, command, 0, get_point(in, trail));
        break;
    case FIELD_PAIR:
        field_set_point(field, command, 0, get_pair(in, field));
        break;
    case FIELD_PATH:
        get_path(in, field, command, flags, trail);
        break;
    case FIELD_MATERIAL:
        field_set_number(field, command, get_u8(in));
        break;
    case FIELD_TEXT:
        get_string(in, field_text_space(field, command), field->size);
        in->failed |= !text_is_plain(field_text(field, command));
        break;
    case FIELD_PAINT:
        field_set_paint(field, command, get_paint(in));
        break;
    case FIELD_TILE:
        get_tile(in, &command->stamp);
        break;
    case FIELD_SETTINGS:
        return get_set(in, &command->set);
    }
    return true;
}

/* These three are for a field that `is_in_trail`: a paint or a radius. */
static bool matches_trail(const struct field *field, const struct command *command,
                          const struct trail *trail)
{
    if (field->kind != FIELD_PAINT) {
        return field_number(field, command) == trail->radius;
    }
    const struct paint paint = field_paint(field, command);
    return paint.material == trail->paint.material && paint.density == trail->paint.density &&
           paint.replace == trail->paint.replace;
}

static void copy_to_trail(const struct field *field, const struct command *command,
                          struct trail *trail)
{
    if (field->kind == FIELD_PAINT) {
        trail->paint = field_paint(field, command);
    } else {
        trail->radius = field_number(field, command);
    }
}

static void copy_from_trail(struct reader *in, const struct field *field, struct command *command,
                            const struct trail *trail)
{
    if (field->kind == FIELD_PAINT) {
        in->failed |= trail->paint.density == 0; /* the same as a brush that never was */
        field_set_paint(field, command, trail->paint);
    } else {
        field_set_number(field, command, check_range(in, field, trail->radius));
    }
}

/* The flag with which the trail may stand in for some of this field. */
static uint8_t flag_of(const struct field *field)
{
    return field->is_in_trail ? SAME_BRUSH : field->kind == FIELD_PATH ? JOINS_TRAIL : 0;
}

static uint8_t flags_of(const struct command *command, const struct trail *trail)
{
    const struct command_format *format = command_formats[command->type];
    uint8_t possible = 0;
    uint8_t ruled_out = 0;
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        possible |= flag_of(field);
        if (field->is_in_trail && !matches_trail(field, command, trail)) {
            ruled_out |= SAME_BRUSH;
        } else if (field->kind == FIELD_PATH) {
            const struct point first = field_point(field, command, 0);
            ruled_out |= first.x == trail->point.x && first.y == trail->point.y ? 0 : JOINS_TRAIL;
        }
    }
    return possible & ~ruled_out;
}

/* Bit n stands for the nth optional field. */
static uint64_t options_of(const struct command *command)
{
    const struct command_format *format = command_formats[command->type];
    uint64_t options = 0;
    for (int i = format->field_count - 1; i >= 0; i--) {
        if (format->fields[i].is_optional) {
            options = options << 1 | field_is_given(&format->fields[i], command);
        }
    }
    return options;
}

void command_write(struct buffer *out, const struct command *command, struct trail *trail)
{
    const struct command_format *format = command_formats[command->type];
    const uint64_t options = options_of(command);
    const uint8_t flags = flags_of(command, trail);
    if (options != 0) {
        put_u8(out, WITH_OPTIONS);
        put_varint(out, options);
    }
    put_u8(out, (uint8_t)(command->type | flags));
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        if (field_is_given(field, command) && (flags & flag_of(field)) != SAME_BRUSH) {
            put_field(out, field, command, flags, trail);
        }
        if (field->is_in_trail) {
            copy_to_trail(field, command, trail);
        }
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

/* False if the flags, the options or a field hold something that this build lacks. */
static bool get_fields(struct reader *in, struct command *command, uint8_t flags, uint64_t options,
                       struct trail *trail)
{
    const struct command_format *format = command_formats[command->type];
    uint8_t unused_flags = flags;
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        if (field->is_optional) {
            const bool is_given = (options & 1) != 0;
            options >>= 1;
            if (!is_given) {
                continue;
            }
            field_set_given(field, command);
        }
        unused_flags &= ~flag_of(field);
        if ((flags & flag_of(field)) == SAME_BRUSH) {
            copy_from_trail(in, field, command, trail);
        } else if (!get_field(in, field, command, flags, trail)) {
            return false;
        } else if (field->is_in_trail) {
            copy_to_trail(field, command, trail);
        }
    }
    return unused_flags == 0 && options == 0;
}

bool command_read(struct reader *in, struct command *command, struct trail *trail,
                  struct error *error)
{
    uint8_t head = get_u8(in);
    uint64_t options = 0;
    if (head == WITH_OPTIONS) {
        options = get_varint(in);
        head = get_u8(in);
    }
    memset(command, 0, sizeof *command);
    command->type = (enum command_type)(head & TYPE_MASK);
    if (command->type >= COMMAND_TYPE_COUNT ||
        !get_fields(in, command, head & ~TYPE_MASK, options, trail)) {
        return FAIL(error, "too_new", "a command (%d) that this build lacks: upgrade Sandtable",
                    head);
    }
    return !in->failed || FAIL(error, "bad_log", "a command is cut short or out of range");
}
