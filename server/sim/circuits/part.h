/* What the files of circuits/ share. */
#pragma once

#include "sim/neighbours.h"

/* Conductors that touch a part, and each other. */
struct terminal {
    struct point cell; /* one of them */
    struct place middle;
    bool has_output;
    int net;
};

struct part {
    const struct electrics *is;
    uint8_t first_form;
    bool is_on;
    bool is_uneven;         /* its cells may not all show that */
    struct cell_list cells; /* row by row */
    struct place middle;
    struct cell_list rim; /* the conductors that touch it */
    struct terminal *terminals;
    size_t terminal_count;
    size_t terminal_capacity;
    int number; /* its place in the index */
    int net;    /* the number of a part on it */
    bool net_is_live;
};

struct part_index {
    struct part **parts; /* by their first cells, row by row */
    int count;
    size_t capacity;
    struct part ***rows; /* by row and column; a row is NULL until it has had a part */
    struct cell_list queue;
    struct delay_lines next_delays;
    int work_left; /* for the devices, in this step */
};

/* The eight cells round one: first the four at its sides. */
static const struct point ways[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
enum { SIDES = 4, SIDES_AND_CORNERS = 8 };

/* Appends a cell of the grid to a search's list, unless the search has been there. */
static inline void reach(struct world *world, struct cell_list *reached, struct point cell)
{
    if (!is_marked(&world->marks, cell.x, cell.y)) {
        mark(&world->marks, cell.x, cell.y);
        cell_list_add(reached, cell.x, cell.y);
    }
}

/* parts.c. Brings the index up to date with the grid, and tells whether it has changed. */
bool parts_update(struct world *world);
void parts_free(struct world *world);

/* The part at a cell of the grid or its border, as of the last update, or NULL. */
struct part *part_at(const struct world *world, struct point cell);

/* nets.c. Gives each part and terminal its net. */
void nets_find(const struct world *world);

/* sensors.c */
int sensor_reading(struct world *world, const struct part *sensor);

/* devices.c. The second lists up to `wanted` cells of air that can be reached through loose matter
   from the cells that a search has begun with, each followed by the cell that it was reached from.
   It keeps above row `end`, and ends the search. */
void device_act(struct world *world, const struct part *device);
void find_air(struct world *world, struct cell_list *reached, int end, size_t wanted,
              struct cell_list *found);

/* doors.c */
void door_open(struct world *world, const struct part *door);
void doors_close(struct world *world);
struct open_door *doors_add(struct circuits *circuits, struct point hinge);
