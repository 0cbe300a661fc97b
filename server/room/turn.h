/* Orders the waiting commands into ticks. */
#pragma once

#include "room/state.h"

/* Applies the commands of the next tick. Tells whether there were any. */
bool take_turn(struct room *room);
