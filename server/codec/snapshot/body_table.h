/* Nodes, springs and hands as a part of a snapshot. docs/formats.md gives the bytes. */
#pragma once

#include "base/bytes.h"
#include "sim/world.h"

void body_table_write(struct buffer *out, const struct world *world);

/* Sets `failed` on bodies that no world could have. */
void body_table_read(struct reader *in, struct world *world);
