/* All that decides a world's future, as bytes: what a snapshot holds, and the state's checksum
   covers. docs/formats.md has the layout. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

struct world;

void state_write(struct buffer *out, const struct world *world);

/* A world at tick 0 from the rest of `in`, or NULL with `error` set. */
struct world *state_read(struct reader *in, struct error *error);

uint64_t state_checksum(const struct world *world);

/* Reads the number of a snapshot's version of `what`. Fails with "too_new" or "bad_snapshot". */
bool snapshot_read_version(struct reader *in, const char *what, int newest, int *version,
                           struct error *error);
