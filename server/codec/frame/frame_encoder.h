/* Writes the cells section of a frame's body. Nothing is written if no cell differs. */
#pragma once

#include "codec/frame/frame.h"

/* The operations that build `picture` from an all-empty one. */
void frame_put_keyframe_cells(struct buffer *body, const struct picture *picture);

/* The operations that turn `before` into `after`, which differ only within `changed`. */
void frame_put_delta_cells(struct buffer *body, const struct picture *before,
                           const struct picture *after, struct row_range changed);
