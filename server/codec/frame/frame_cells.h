/* Reads the cells section of a frame's body. */
#pragma once

#include "codec/frame/frame.h"

/* Builds `after` from `before`, which is NULL for an all-empty picture, and from a body whose
   sections are whole. Fails with "bad_frame". */
bool frame_apply_cells(const struct picture *before, struct picture *after, struct bytes body,
                       struct error *error);
