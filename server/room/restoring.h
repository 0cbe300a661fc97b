/* Puts the world that an undo, a revert, a rewind or a scene has made in the place of the
   room's. */
#pragma once

#include "room/state.h"

/* Call it after the step, in a tick for which the restore queue is ready. */
void replace_world(struct room *room);
