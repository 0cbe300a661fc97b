/* Puts the world that an undo, a revert, a rewind, a scene or a change of materials has made in the
   place of the room's. */
#pragma once

#include "room/state.h"

/* Call it after the step, in a tick for which the restore queue is ready. */
void replace_world(struct room *room);

/* Call it in place of a tick's commands and step. Takes the world. */
void replace_materials(struct room *room, struct world *world, const char *payer);

/* Likewise, for a group's new start. */
void replace_start(struct room *room, struct world *world, const char *payer);
