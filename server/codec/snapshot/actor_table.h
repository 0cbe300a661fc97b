/* A world's actors as bytes, for snapshots. docs/formats.md has the layout. */
#pragma once

#include "base/bytes.h"
#include "sim/world.h"

void actor_table_write(struct buffer *out, const struct world *world);

/* Gives actors to a world that has none. Sets `failed` on one that is not valid there. */
void actor_table_read(struct reader *in, struct world *world);
