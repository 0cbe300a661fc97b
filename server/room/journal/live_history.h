/* A running room's history: the archive's part, and then the batches that it does not have yet. */
#pragma once

#include "room/journal/log_writer.h"

/* Call it between ticks. The whole history up to now, saved or not, for one job or request to read
   on any thread, and to close. It stays valid whatever becomes of the room. */
struct history *live_history_open(struct log_writer *log);
