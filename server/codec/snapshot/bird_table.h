/* The birds' part of a snapshot. */
#pragma once

#include "base/bytes.h"

struct world;

void bird_table_write(struct buffer *out, const struct world *world);
void bird_table_read(struct reader *in, struct world *world);
