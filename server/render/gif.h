/* An animated GIF that loops. Not part of the WebAssembly build. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "render/surface.h"

enum { GIF_FRAMES_PER_SECOND = 30 };

struct gif;

/* The file's bytes are appended to `out`, which the caller may empty between frames. */
struct gif *gif_create(struct buffer *out);

/* All frames have one size, of at most 65,535 pixels a side. */
bool gif_add_frame(struct gif *gif, const struct surface *frame, struct error *error);

/* Ends the file, and frees `gif` either way. */
bool gif_finish(struct gif *gif, struct error *error);
