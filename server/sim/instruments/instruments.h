/* Instruments: thermometers and counted areas, with all that they have read, and the question that
   they are there to answer. Readings are part of the world, so whatever carries a world, or takes
   it back in time, does the same to its chart. They change nothing else in it. */
#pragma once

#include "sim/area.h"
#include "sim/systems.h"

enum {
    MAX_INSTRUMENTS = 8,
    INSTRUMENT_NAME_SIZE = 61,
    QUESTION_SIZE = 601,
    MAX_COUNTED_CELLS = 1 << 18,
    /* Once there are this many, every other one is dropped, and they are taken half as often. */
    MAX_READINGS = 1024,
    FIRST_READING_INTERVAL = 30, /* in steps */
    NO_READING = INT32_MIN,      /* from before the instrument was placed */
};

/* Snapshots store these numbers. */
enum instrument_kind { INSTRUMENT_NONE, INSTRUMENT_THERMOMETER, INSTRUMENT_COUNTER };

struct instrument {
    enum instrument_kind kind;
    struct area area; /* within the grid; a thermometer's is one cell */
    uint8_t material; /* that a counter counts */
    char name[INSTRUMENT_NAME_SIZE];
    int32_t *readings; /* MAX_READINGS of them, in tenths of a degree or in cells */
};

struct instruments {
    struct instrument slots[MAX_INSTRUMENTS]; /* players number them from 1 */
    int steps;                                /* since the first reading */
    char question[QUESTION_SIZE];
};

const struct instruments *world_instruments(const struct world *world);

/* The steps from one reading to the next, and how many readings each instrument has. */
int reading_interval(const struct instruments *instruments);
int reading_count(const struct instruments *instruments);

/* What it shows at this moment. */
int32_t instrument_read(const struct world *world, const struct instrument *instrument);

/* Puts it in the first free slot, with the part of its area that is in the world. Fails with
   "out_of_range" or "too_many_instruments". */
bool instruments_add(struct world *world, struct instrument instrument, struct error *error);

/* The name fits in INSTRUMENT_NAME_SIZE. An empty one stands for the usual one. */
void instruments_rename(struct world *world, int slot, const char *name);
void instruments_remove(struct world *world, int slot);

/* Drops all readings. The next step starts them again, from time 0. */
void instruments_clear_readings(struct world *world);

/* The first takes the reading of time 0 before anything moves, and the second all the others. */
extern const struct system first_reading_system;
extern const struct system instruments_system;
extern const struct state_section instruments_section;
