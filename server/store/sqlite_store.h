/* The parts of the SQLite store, for store/ itself. */
#pragma once

#include <limits.h>

#include "store/database.h"
#include "store/packing.h"
#include "store/store.h"

enum { MEGABYTE = 1000 * 1000 };

/* folder.c */

/* The database's full path. It makes the folder if `is_needed`. */
bool folder_locate(const char *folder, bool is_needed, char path[PATH_MAX], struct error *error);

/* A descriptor that holds the folder until it is closed or the process ends, or -1. */
int folder_lock(const char *folder, struct error *error);

/* sqlite_history.c */
struct history *sqlite_history_open(const char *path, int64_t room_id, uint64_t first_tick,
                                    uint64_t last_tick);
bool sqlite_read_players(const char *path, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error);

/* sqlite_write.c */

/* Call it within a transaction. */
bool sqlite_write_batch(sqlite3 *database, struct store_write *write,
                        const struct packed_batch *packed, const struct store_options *options,
                        struct error *error);

/* Removes some of what deleted rooms have left, and tells whether there may be more. */
bool sqlite_sweep(sqlite3 *database);
