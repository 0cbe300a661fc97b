/* World commands: the only way in which anything outside a world changes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "sim/commands/list.h"
#include "sim/settings.h"

enum { MAX_COORDINATE = 32767, MAX_BRUSH_RADIUS = 128, MAX_BRUSH_POINTS = 256 };
enum { MAX_THROW_SPEED = 600 }; /* cells a second, along each axis */

struct point {
    int16_t x;
    int16_t y;
};

/* What a shape does to each cell that it covers. */
struct paint {
    uint8_t material;
    uint8_t density; /* the chance for each cell, 1 to 100 */
    bool replace;    /* covers occupied cells too */
};

struct optional_switch {
    bool is_given;
    bool is_on;
};

struct optional_number {
    bool is_given;
    int16_t value;
};

/* In cells a second. */
struct optional_velocity {
    bool is_given;
    struct point value;
};

struct brush_command {
    struct paint paint;
    int radius;
    int point_count;
    struct point points[MAX_BRUSH_POINTS];
    struct optional_switch displace; /* as sim/rules/displacement.h says */
    struct optional_number temperature;
    struct optional_velocity velocity;
};

struct rect_command {
    struct paint paint;
    struct point corner; /* the top left */
    int width;
    int height;
    struct optional_switch displace;
    struct optional_number temperature;
    struct optional_velocity velocity;
};

/* Enough to cover a room of the usual size from any of its cells. */
enum { MAX_FILL_REACH = 640 };

/* Floods the cells that are joined to `at`, side by side, and hold what it holds. */
struct fill_command {
    uint8_t material;
    struct point at;
    int reach;                    /* how many columns or rows from `at` it may go */
    struct optional_switch whole; /* it goes any distance */
    struct optional_number temperature;
};

enum { MAX_STAMP_SIDE = 32, MAX_STAMP_MATERIALS = 36 };

/* A tile of a picture. It takes about as much memory as the longest brush. */
struct stamp_command {
    struct point corner; /* the top left */
    uint8_t width;
    uint8_t height;
    bool replace;
    uint8_t material_count;
    uint8_t materials[MAX_STAMP_MATERIALS];
    uint8_t cells[MAX_STAMP_SIDE][MAX_STAMP_SIDE]; /* 0 for none, or 1 + an index of `materials` */
};

struct set_command {
    uint32_t given; /* bit n stands for setting n */
    int values[SETTING_COUNT];
};

/* A body's stiffness, damping, mass and rest length are whole thousandths: ONE stands for 1. */
enum { ONE = 1000, MAX_HANDS = 256 };

/* Unless told otherwise, nodes lie this many cells apart, or wider if a mesh needs more gaps. */
enum { USUAL_SPACING = 8, USUAL_MOST_GAPS = 15 };

enum pinning { PINNED_BOTH, PINNED_START, PINNED_NONE, PINNED_TOP };

/* Makes a spring or a rope between two points, or cloth or jelly with them as opposite corners. */
struct body_command {
    struct point from;
    struct point to;
    int stiffness;
    int damping;
    int mass;
    int rest;            /* spring */
    int node_count;      /* rope */
    int spacing;         /* cloth and jelly: about how many cells lie between nodes */
    enum pinning pinned; /* rope and cloth */
};

/* Grabs, drags, releases or pins. */
struct touch_command {
    int hand;        /* all but pin: below MAX_HANDS */
    struct point at; /* all but release */
    int radius;      /* grab and pin: how far off the nearest node may be */
    bool is_pinned;  /* pin */
};

/* Releases birds within a disc. */
struct birds_command {
    struct point at;
    int radius; /* up to MAX_COORDINATE */
    int count;  /* at least 1 */
};

#define TYPE_CONSTANT(type, name) type,
enum command_type { EACH_COMMAND(TYPE_CONSTANT) COMMAND_TYPE_COUNT };
#undef TYPE_CONSTANT

/* The union names only the structs that several files share. Any other command keeps its own in
   `bytes`. */
struct command {
    enum command_type type;
    union {
        struct brush_command brush;
        struct rect_command rect;
        struct fill_command fill;
        struct stamp_command stamp;
        struct set_command set;
        struct body_command body;
        struct touch_command touch;
        struct birds_command birds;
        uint8_t bytes[sizeof(struct stamp_command)];
    };
};
