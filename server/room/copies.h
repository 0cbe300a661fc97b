/* Answers `copy`: a rectangle of the world as a part, all of it from one tick. */
#pragma once

#include "room/state.h"

bool answer_copy(struct room *room, const struct player_input *input, struct error *error);
