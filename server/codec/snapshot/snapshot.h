/* A world's whole state as bytes, rule table included. docs/formats.md has the layout. */
#pragma once

#include "base/bytes.h"
#include "sim/state_bytes.h"
#include "sim/world.h"

void snapshot_write(struct buffer *snapshot, const struct world *world);

/* A world that goes on exactly as the one that was written, or NULL with `error` set. */
struct world *snapshot_read(struct bytes snapshot, struct error *error);
