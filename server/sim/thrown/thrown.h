/* Thrown cells: loose matter in flight. Each is an ordinary cell of the grid, with its motion in a
   list beside it, so whatever comes to lie at its place is what flies on. */
#pragma once

#include "sim/systems.h"

enum {
    MAX_THROWN = 32768,     /* past this, a cell just falls */
    MAX_FLIGHT_SPEED = 900, /* cells a second, along each axis */

    /* In these units a step adds the `gravity` setting to a speed, and a speed to a place. */
    SPEED_UNITS = 60,   /* to a cell a second */
    PLACE_UNITS = 3600, /* to a cell */
    HALF_A_CELL = PLACE_UNITS / 2,
};

enum flight_state { FLIGHT_WAITING, FLIGHT_MOVING, FLIGHT_MOVED, FLIGHT_OVER };

/* Each pair is across, then down. */
struct flight {
    int16_t cell[2];
    int offset[2]; /* from the cell's centre; within half a cell between steps */
    int speed[2];
    enum flight_state state;
};

/* All zeroes is nothing in flight. */
struct thrown {
    struct flight *flights; /* their order decides the future too */
    int count;

    size_t capacity;
    uint16_t *slots; /* by cell: 1 + the index of its flight, or 0. NULL until the first throw. */
    int width;
};

static inline struct flight *flight_at(const struct thrown *thrown, int x, int y)
{
    const int slot = thrown->count > 0 ? thrown->slots[y * thrown->width + x] : 0;
    return slot > 0 ? &thrown->flights[slot - 1] : NULL;
}

/* Adds a velocity, in cells a second, to a cell of the grid. That does nothing to empty space, to a
   solid, or under rules without momentum. */
void throw_cell(struct world *world, int x, int y, float vx, float vy);

/* The flight of a loose cell, which is begun at rest if there is none. NULL if the list is full. It
   may move all others in memory. */
struct flight *thrown_take_up(struct world *world, int x, int y);

/* The cell that is at a place now is not the one that flew. */
void thrown_forget(struct thrown *thrown, int x, int y);

void thrown_fly(struct world *world);

extern const struct system thrown_system;
extern const struct state_section thrown_section;
