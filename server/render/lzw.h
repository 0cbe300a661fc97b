/* The compression of a GIF's pixels. */
#pragma once

#include "base/bytes.h"

/* Appends a frame's whole image data. Each index has at most `depth` bits, from 2 to 8, and there
   is at least one. */
void lzw_compress(struct buffer *out, struct bytes indices, int depth);
