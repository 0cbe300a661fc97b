/* What is drawn over the picture: nodes, links, holds, birds and the wind. It is taken from a world
   or decoded from frames, and is in whole cells, so both give the same pixels. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Frames store these numbers: add to the end only. */
enum figure_kind { FIGURE_SPRING, FIGURE_ROPE, FIGURE_CLOTH, FIGURE_JELLY, FIGURE_KINDS };

enum {
    HEADINGS = 16,  /* 0 is right, and 4 is down */
    WING_POSES = 4, /* from swept back to reaching forward */
    TINTS = 4,
};

struct figure_node {
    int16_t x;
    int16_t y;
    uint8_t kind; /* an enum figure_kind */
    uint8_t tint; /* which of its kind's colours it has */
    bool is_ball;
    bool is_pinned;
    bool is_held;
};

/* A link looks as its first node's kind says. */
struct figure_link {
    int16_t first; /* the lower index of the two */
    int16_t second;
};

/* Where an axle or a hand holds a piece. */
struct figure_hold {
    int16_t x;
    int16_t y;
    bool is_hand;
};

struct figure_bird {
    int16_t x;
    int16_t y;
    uint8_t heading;
    uint8_t wing;
};

/* All that the wind's field depends on. All zeroes in still air. */
struct figure_wind {
    int strength;
    uint32_t seed;
    uint64_t age;
    bool is_paused; /* or slowed: its age does not follow the ticks */
};

/* All zeroes is none. */
struct figures {
    struct figure_node *nodes;
    struct figure_link *links;
    struct figure_bird *birds;
    struct figure_hold *holds;
    size_t node_count;
    size_t link_count;
    size_t bird_count;
    size_t hold_count;
    size_t node_capacity;
    size_t link_capacity;
    size_t bird_capacity;
    size_t hold_capacity;
    struct figure_wind wind;
};

void figures_free(struct figures *figures);

/* Sets the counts. What the arrays then hold is for the caller to fill in. */
void figures_resize_nodes(struct figures *figures, size_t node_count, size_t link_count);
void figures_resize_birds(struct figures *figures, size_t bird_count);
void figures_resize_holds(struct figures *figures, size_t hold_count);

void figures_copy(struct figures *copy, const struct figures *figures);

/* The row of the node nearest to a cell, or -1 if there are no nodes. */
int figures_nearest_node(const struct figures *figures, int x, int y);

/* Where a node is, as `y << 16 | x`, or -1 if there is no such row. */
int figures_node_cell(const struct figures *figures, int row);

/* Whether, of the nodes and axles within a radius, the nearest is a pinned node or an axle. */
bool figures_is_pinned_near(const struct figures *figures, int x, int y, int radius);

struct world;

/* Replaces `figures` with the world's. Of more than `bird_limit` birds it takes a sample, which
   stays the same from tick to tick. */
void world_figures(const struct world *world, int bird_limit, struct figures *figures);
