/* The flood fill. */
#pragma once

#include "sim/commands/footprint.h"
#include "sim/state.h"

void flood_fill(struct world *world, const struct fill_command *fill);

/* Visits the cells that flood_fill() would change, and changes none. */
void flood_trace(struct world *world, const struct fill_command *fill, struct run_visitor *visitor);

/* Its share of world_command_cost(): what the most winding region within its reach would take. */
int64_t flood_cost(const struct world *world, const struct fill_command *fill);

/* How many columns or rows it may go from where it starts. */
int flood_reach(const struct fill_command *fill);

/* The `check_effect` of a fill. */
bool flood_check(const struct world *world, const struct fill_command *fill, struct error *error);
