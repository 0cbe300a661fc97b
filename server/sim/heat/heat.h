/* Heat as a system, and what commands and scenes do with it. Temperatures here are in °C. */
#pragma once

#include "sim/systems.h"

extern const struct system heat_system;
extern const struct state_section heat_section;

/* Brings a cell to a temperature. If its material cannot be at that, it changes in the next step.
   Under rules without heat this does nothing. */
void heat_set_temperature(struct world *world, int x, int y, int temperature);

/* Warms or cools a cell, unless it holds its temperature. */
void heat_add(struct world *world, int x, int y, int degrees);

/* Changes the setting. All matter keeps its temperature, and drifts from there. */
void heat_set_ambient(struct world *world, int ambient);
