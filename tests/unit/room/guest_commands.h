/* What the guests of the fault simulation draw: every world command, aimed at what is there. */
#pragma once

#include "sim/world.h"

enum { GUEST_COMMAND_SIZE = 300 };

/* Writes a command's members, with ' for ". Equal seeds and worlds give equal commands. */
void spell_guest_command(char members[GUEST_COMMAND_SIZE], struct world *world, uint32_t seed);
