/* What a subcommand gives of the world that it ends with. */
#pragma once

#include "sim/world.h"

struct outputs {
    const char *png; /* each is a path, or NULL */
    const char *cells;
    const char *bodies;
    const char *heat;
    const char *csv;
    int view;  /* an enum view */
    int scale; /* the PNG's pixels a cell; 0 means 1 */
};

extern const char *const view_names[];

/* The rows that describe them, for a table of struct flag. */
#define OUTPUT_FLAGS(outputs)                                                                      \
    {"bodies", "FILE", "write the nodes, birds and pieces, as JSON", .text = &(outputs).bodies},   \
        {"heat", "FILE", "write each cell's temperature, as an int16 in tenths of a degree",       \
         .text = &(outputs).heat},                                                                 \
        {"csv", "FILE", "write the instruments' readings, for a spreadsheet",                      \
         .text = &(outputs).csv},                                                                  \
        {"view", "materials|heat", "what the colours of pictures show", .choice = &(outputs).view, \
         .choices = view_names},                                                                   \
        {"png", "FILE", "write the last picture as a PNG", .text = &(outputs).png},                \
    {                                                                                              \
        "cells", "FILE", "write the last picture raw, one material id a cell",                     \
            .text = &(outputs).cells                                                               \
    }

/* Writes the files, and then prints the world's summary as one line of JSON. */
bool outputs_write(const struct outputs *outputs, struct world *world, double step_seconds,
                   struct error *error);

/* The CPU time that this thread has used. */
double cpu_seconds(void);
