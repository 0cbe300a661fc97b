/* The sections of a frame that carry figures. Each is left out if nothing in it has changed. */
#pragma once

#include "codec/frame/frame.h"
#include "sim/figures.h"

enum { MAX_FRAME_BIRDS = 2000 };

/* Writes what turns `before` into `after`, `span` ticks later. A keyframe's `before` is none. */
void frame_put_figures(struct buffer *body, const struct figures *before,
                       const struct figures *after, uint64_t span);

/* Brings `figures` up to date with a body whose sections are whole. Everything must lie within the
   picture. Fails with "bad_frame", and then leaves them in no useful state. */
bool frame_apply_figures(struct figures *figures, struct bytes body, uint64_t span,
                         const struct picture *picture, struct error *error);
