/* How a command is spelt: a table of fields, which text/ reads as JSON and codec/ as bytes. It is
   apart from spec.h so that a module which only reads logs links none of what commands do. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/memory.h"
#include "sim/commands/command.h"
#include "sim/rules/rules.h"

enum field_kind {
    /* Kept in an int, an int16_t, a uint8_t, a bool or an enum. */
    FIELD_NUMBER = 1,  /* a whole number from `min` to `max` */
    FIELD_THOUSANDTHS, /* the same, which JSON gives as a fraction: 1.5 for 1500 */
    FIELD_SWITCH,      /* true or false */
    FIELD_CHOICE,      /* one of `choices`, kept as its index */

    /* Kept in a struct point. */
    FIELD_PLACE, /* a cell, as the keys "x" and "y" */
    FIELD_POINT, /* a cell, as [x, y] */
    FIELD_PAIR,  /* [x, y] that is no cell, each from `min` to `max` */

    FIELD_PATH,     /* a list of cells, in MAX_BRUSH_POINTS struct points; needs COUNTED_BY() */
    FIELD_MATERIAL, /* a name, kept as an id in a uint8_t */
    FIELD_TEXT,     /* one line, in an array of char; empty if JSON leaves it out */
    FIELD_PAINT,    /* "material", "density" and "replace", in a struct paint */
    FIELD_TILE,     /* "materials", "rows" and "replace", in the command's `stamp` */
    FIELD_SETTINGS, /* any of setting_specs, in the command's `set` */
};

/* As the `usual` of a FIELD_PAINT: the density at which its material pours. */
enum { POURED = 0 };

struct field {
    const char *key; /* NULL for a kind that has its own keys */
    enum field_kind kind;

    /* MEMBER(), COUNTED_BY() and GIVEN_IF() fill these. */
    uint16_t offset;
    uint16_t size;
    uint16_t count_offset;
    uint16_t given_offset;
    bool is_optional;

    /* A field of the first four kinds has a usual value unless it `is_required`. */
    bool is_required;
    bool is_read_last;     /* from JSON, so that a fault in another field is named first */
    bool is_in_trail;      /* of a paint and a radius: the bytes leave them out while they repeat */
    uint8_t rules_version; /* of an optional field: older rules ignore its key */

    int min;
    int max;
    int usual;                  /* for JSON that leaves it out */
    const char *const *choices; /* ends in NULL */

    /* In place of `usual`: sets the member from the fields before it, or refuses those. */
    bool (*set_usual)(struct command *command, struct error *error);
};

/* Where a field is kept: `type` is the struct that the command holds. */
#define MEMBER(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

/* The int that counts a path's points, which comes just before them. */
#define COUNTED_BY(type, member) .count_offset = offsetof(type, member)

/* Makes a field optional: the bool `member` tells whether it was given, and if not it takes no
   bytes. So a command can gain one at the end of its table, and old logs still read. */
#define GIVEN_IF(type, member) .is_optional = true, .given_offset = offsetof(type, member)

/* The kind and the place of a struct optional_switch. */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof() takes no member in parentheses */
#define OPTIONAL_SWITCH(type, member) \
    FIELD_SWITCH, MEMBER(type, member.is_on), GIVEN_IF(type, member.is_given)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The field of a command whose struct optional_number says how hot its paint is. */
#define TEMPERATURE_FIELD(type)                                                               \
    "temperature", FIELD_NUMBER, MEMBER(type, temperature.value),                             \
        GIVEN_IF(type, temperature.is_given), .min = MIN_TEMPERATURE, .max = MAX_TEMPERATURE, \
                                              .rules_version = RULES_STANDARD

/* The same for a struct optional_velocity, with which it is thrown. */
#define VELOCITY_FIELD(type)                                                                 \
    "velocity", FIELD_PAIR, MEMBER(type, velocity.value), GIVEN_IF(type, velocity.is_given), \
        .min = -MAX_THROW_SPEED, .max = MAX_THROW_SPEED, .rules_version = RULES_STANDARD

enum { MAX_FIELDS = 16 };

struct command_format {
    const char *name;           /* its "type" in JSON */
    int rules_version;          /* the oldest rules that have it */
    const struct field *fields; /* in the order of their bytes */
    int field_count;
};

#define FIELDS(table) .fields = (table), .field_count = COUNT_OF(table)

#define DECLARE_FORMAT(type, name) extern const struct command_format name##_format;
EACH_COMMAND(DECLARE_FORMAT)
#undef DECLARE_FORMAT

extern const struct command_format *const command_formats[COMMAND_TYPE_COUNT];

/* The value of a number, a switch, a choice or a material. */
int field_number(const struct field *field, const struct command *command);
void field_set_number(const struct field *field, struct command *command, int number);

/* Point `index` of a path, or with 0 the value of a place, a point or a pair. */
struct point field_point(const struct field *field, const struct command *command, int index);
void field_set_point(const struct field *field, struct command *command, int index,
                     struct point point);

int field_point_count(const struct field *field, const struct command *command);
void field_set_point_count(const struct field *field, struct command *command, int count);

struct paint field_paint(const struct field *field, const struct command *command);
void field_set_paint(const struct field *field, struct command *command, struct paint paint);

const char *field_text(const struct field *field, const struct command *command);

/* Where to write it: `field->size` bytes, with the terminator. */
char *field_text_space(const struct field *field, struct command *command);

/* Only an optional field may be absent. */
bool field_is_given(const struct field *field, const struct command *command);
void field_set_given(const struct field *field, struct command *command);

struct material_list {
    int count;
    uint8_t ids[MAX_STAMP_MATERIALS + MAX_FIELDS];
};

/* The materials that the command's fields name. */
struct material_list command_materials(const struct command *command);

/* Fails with "old_rules" if the command, or a field or setting that it gives, needs a later version
   of the rules. */
bool command_check_version(const struct command *command, int rules_version, struct error *error);
