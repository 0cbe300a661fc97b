/* A world's instruments and their readings as text. The server, the command line and the replay
   page all write it here, so they agree byte for byte. */
#pragma once

#include "base/bytes.h"
#include "sim/instruments/instruments.h"

/* For a spreadsheet: a row for each time, and a column for each instrument. */
void readings_write_csv(struct buffer *out, const struct world *world);

/* The `readings` message of docs/protocol.md, without the readings before index `from`. */
void readings_write_json(struct buffer *out, const struct world *world, int from);
