/* The section of a frame that carries the heat layer. */
#pragma once

#include "codec/frame/frame.h"
#include "codec/frame/heat_layer.h"

/* Writes what turns `before` into `after`, if they differ. A keyframe's `before` is a new layer. */
void frame_put_heat(struct buffer *body, const struct heat_layer *before,
                    const struct heat_layer *after);

/* Builds `after` from the section's contents. A keyframe's `before` is NULL. Fails with
   "bad_frame", and then leaves `after` in no useful state. */
bool frame_apply_heat(const struct heat_layer *before, struct heat_layer *after,
                      struct bytes contents, struct error *error);
