/* Gas pressure. Where a gas with `expansion` is made under a roof, the air round it is surveyed as
   a pocket, and again every few steps while any such gas is left. Its pressure follows its share
   of that gas, as empty space never compresses. A sealed pocket presses on the liquid under it and
   may burst its vessel. One with a narrow neck blows its gas out through that. */
#pragma once

#include "sim/cells/cell_list.h"
#include "sim/pressure/new_gas.h"
#include "sim/systems.h"

enum {
    MAX_POCKETS = 16,
    MAX_POCKET_CELLS = 32768, /* anything larger is the open air */
    MAX_NECK_CELLS = 2048,
    MAX_SURVEY_WAIT = 1024,
    PRESSURE_UNITS = 16, /* to one of `expansion` or `toughness` */
    MAX_PRESSURE = 100 * PRESSURE_UNITS,
    DRAUGHT_REACH = 6,
};

/* A column of cells from a pocket's roof to the solid floor under it. */
struct shaft {
    int16_t x;
    int16_t top;
    int16_t surface; /* the first row under the pocket's air */
    int16_t floor;   /* the first row past the shaft */
};

/* A cell of a neck, and the way out from there, of up to DRAUGHT_REACH along each axis. */
struct draught {
    struct point at;
    struct point way;
    bool is_inlet;
};

struct pocket {
    struct point anchor; /* the next survey starts here */
    int pressure;
    int wait; /* steps until that survey */
    struct shaft *shafts;
    size_t shaft_count;
    size_t shaft_capacity;
    struct draught *draughts; /* none if it is sealed */
    size_t draught_count;
    size_t draught_capacity;
};

/* All zeroes is a world with no gas shut in. */
struct pressure {
    /* These decide the future. */
    struct pocket pockets[MAX_POCKETS];
    int count;
    int wait; /* steps until the next search for a new pocket */

    struct new_gas new_gas;
    struct cell_list cells; /* those that a search has marked */
    struct cell_list edge;  /* those at which it has stopped */
};

struct network;

/* Adds the head of each sealed pocket to the load of the columns of liquid under it. */
void pressure_load_columns(const struct world *world, struct network *network);

extern const struct system pressure_system;
extern const struct state_section pressure_section;
