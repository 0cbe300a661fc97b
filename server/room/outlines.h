/* Answers `outline`: which cells a `loosen` or a `fix` would take. A picture does not tell a piece
   from the ground that it lies on, so a client cannot work that out. */
#pragma once

#include "room/state.h"

bool answer_outline(struct room *room, const struct player_input *input, struct error *error);
