/* Balls, ropes, cloth and jelly: point masses joined by springs.

   Places are in cells, and whole numbers are the cells' centres. Every node is within the world,
   from 0 to its width or height less one. Speeds are in cells a second. */
#pragma once

#include <stddef.h>

#include "sim/cells/cell_list.h"
#include "sim/plane.h"

enum { MAX_NODES = 4096, MAX_SPRINGS = 8192 };

struct node {
    float x;
    float y;
    float vx;
    float vy;
    int mass;    /* in thousandths */
    int damping; /* in thousandths */
    bool is_pinned;
    bool is_ball; /* the weight at a coil's end, which stays when it is cut loose */
    bool is_tied;
    bool passes_pieces; /* its body was made with a tie, which may lie deep within one */
    struct point tie;   /* the solid cell that it is tied to */
    struct place pull;  /* on the tie, in the step being taken */
};

/* Snapshots store these numbers: add to the end only. */
enum spring_kind { SPRING_COIL, SPRING_ROPE, SPRING_CLOTH, SPRING_JELLY, SPRING_KIND_COUNT };

struct spring {
    int from; /* indices of nodes; `from` is the lower */
    int to;
    enum spring_kind kind;
    int stiffness; /* in thousandths */
    float rest;
};

struct hand {
    bool is_holding;
    int node;
    struct point target;
};

/* All zeroes is a world without bodies. Both lists are in order of creation. */
struct bodies {
    struct node *nodes;
    struct spring *springs;
    int node_count;
    int spring_count;
    size_t node_capacity;
    size_t spring_capacity;
    struct hand hands[MAX_HANDS];

    /* The cells that hold up powder, in the step being taken and the last. They are no state. */
    struct cell_list sling_cells;
    struct cell_list last_sling_cells;
};

struct world;

/* The world's own, which hold until it next changes. */
const struct bodies *world_bodies(const struct world *world);
