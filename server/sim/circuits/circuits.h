/* Circuits: wires, gates, sensors and the devices that they power.

   A part is all the cells of one material that touch, at sides or corners, whatever shape they were
   drawn in. Conductors that touch form a net, which is live or not as a whole. Whether a part is on
   shows in its cells, so nearly all of a circuit's state is the grid, and the rest of this is an
   index of it that is mended only where a cell has changed. */
#pragma once

#include "sim/cells/cell_list.h"
#include "sim/systems.h"

enum {
    MAX_CIRCUIT_CELLS = 1 << 18, /* with more in a world, its circuits stand still */
    MAX_OPEN_DOORS = 1024,
};

/* The answers of a slow gate that have yet to show, the newest in the lowest bit. */
struct delay_line {
    struct point gate; /* its first cell */
    uint64_t answers;
};

struct delay_lines {
    struct delay_line *items; /* row by row */
    size_t count;
    size_t capacity;
};

struct open_door {
    struct point hinge;     /* a cell that has stayed, by the wire */
    struct cell_list cells; /* that have gone, in that order */
};

struct part_index;

/* All zeroes is a world without circuits. */
struct circuits {
    /* These decide the future. */
    struct delay_lines delays;
    struct open_door *doors;
    size_t door_count;

    size_t door_capacity;
    struct part_index *index; /* NULL until the first part is drawn */
};

/* Turns the part at a cell, with any that touch it and are its other position, into what it becomes
   when pressed. It does nothing to other cells. */
void circuits_press(struct world *world, struct point at);

extern const struct system circuits_system;
extern const struct state_section circuits_section;
