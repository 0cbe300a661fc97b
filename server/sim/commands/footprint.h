/* The cells that a command would cover, found without applying it. */
#pragma once

#include "sim/world.h"

/* Hears of the columns from `first` to `last` of a row, all within the world. A brush's segments
   come one after another, so a cell may be heard of more than once. */
struct run_visitor {
    void (*visit)(struct run_visitor *visitor, int y, int first, int last);
};

/* What follows from the command alone: of a fill, only the cell at which it starts. */
void command_footprint(const struct command *command, int width, int height,
                       struct run_visitor *visitor);

/* The same, with all that a fill would flood in the world as it stands. */
void world_footprint(struct world *world, const struct command *command,
                     struct run_visitor *visitor);
