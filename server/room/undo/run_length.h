/* Shortens the runs in bytes that stay in memory, within a tick. It is as quick as copying them,
   where LZ4 takes up to three times as long, and DEFLATE more than a dozen ticks. Nothing outside
   the process sees the form. */
#pragma once

#include "base/bytes.h"

/* Both append to `out`. Bytes without runs grow by a few. */
void run_length_encode(struct buffer *out, struct bytes plain);
void run_length_decode(struct buffer *out, struct bytes encoded);
