/* An animated GIF that loops. */
#pragma once

#include "base/bytes.h"
#include "render/surface.h"

enum { GIF_FRAMES_PER_SECOND = 30 };

struct gif;

/* The file's bytes are appended to `out`, which the caller may empty between frames. */
struct gif *gif_create(struct buffer *out);

/* All frames have one size, of at most 65,535 pixels a side. */
void gif_add_frame(struct gif *gif, const struct surface *frame);

/* Ends the file, and frees `gif`. */
void gif_finish(struct gif *gif);
