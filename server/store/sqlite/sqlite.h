/* The parts of the SQLite store, for store/ itself. */
#pragma once

#include <limits.h>
#include <sqlite3.h>

#include "store/database.h"
#include "store/store.h"

/* driver.c */

/* NULL on failure. The flags are SQLite's. */
struct database *sqlite_open(const char *path, int flags, struct error *error);
bool sqlite_is_read_only(struct database *database);

/* schema.c */

/* The steps that lead from an empty file to today's tables, and then NULL. Steps are only ever
   added: a database's version is how many it has taken. */
extern const char *const sqlite_steps[];

/* Takes the steps that the database lacks: all of them, or none. Fails with "too_new", and on
   another program's database. */
bool sqlite_migrate(struct database *database, const char *const steps[], struct error *error);

/* folder.c */

/* The database's full path. It makes the folder if `is_needed`. */
bool folder_locate(const char *folder, bool is_needed, char path[PATH_MAX], struct error *error);

/* A descriptor that holds the folder until it is closed or the process ends, or -1. */
int folder_lock(const char *folder, struct error *error);
