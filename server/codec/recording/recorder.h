/* Writes .sandrec files, a part at a time. Not part of the WebAssembly build. */
#pragma once

#include "codec/log/history.h"

struct recorder;

/* Will write the ticks from `first_tick` to `last_tick`, which the history must hold. The history
   must outlive it. NULL on failure: "out_of_range". */
struct recorder *recorder_create(struct history *history, uint64_t first_tick, uint64_t last_tick,
                                 struct error *error);
void recorder_destroy(struct recorder *recorder);

/* Appends the file's next part, of about one page or snapshot; READ_END appends nothing. The first
   part of a clip steps the world from the snapshot before it. */
enum reading recorder_next(struct recorder *recorder, struct buffer *out, struct error *error);
