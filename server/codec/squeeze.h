/* Shortens the runs in bytes that stay in memory. It is as quick as copying them, where DEFLATE
   would cost a room more than a dozen ticks. Nothing outside the process sees the form. */
#pragma once

#include "base/bytes.h"

/* Both append to `out`. Bytes without runs grow by a few. */
void squeeze(struct buffer *out, struct bytes plain);
void unsqueeze(struct buffer *out, struct bytes squeezed);
