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

/* Whether that is why the query has failed. */
bool sqlite_met_damage(const struct query *query);

/* soundness.c */

/* Call the first before the file is opened. */
bool sqlite_check_not_emptied(const char *path, struct error *error);
bool sqlite_check_length(struct database *database, const char *path, struct error *error);

/* SQLite's own check, of every page and index. */
bool sqlite_is_sound(struct database *database);

/* A connection that sees the database as of one moment, damaged or not, or NULL. */
struct database *sqlite_begin_reading(const char *path, struct error *error);

/* schema.c */

/* The steps that lead from an empty file to today's tables, and then NULL. Steps are only ever
   added: a database's version is how many it has taken. */
extern const char *const sqlite_steps[];

/* Whether it is ours, with a version that no release would write. It can be read all the same. */
bool sqlite_has_damaged_version(struct database *database);

/* Takes the steps that the database lacks: all of them, or none. Fails with "too_new", and on
   another program's database. */
bool sqlite_migrate(struct database *database, const char *const steps[], struct error *error);

/* Fails as that does, and changes nothing. */
bool sqlite_check_schema(struct database *database, struct error *error);

/* folder.c */

/* The database's full path. It makes the folder if `is_needed`. */
bool folder_locate(const char *folder, bool is_needed, char path[PATH_MAX], struct error *error);

/* A descriptor that holds the folder until it is closed or the process ends, or -1. */
int folder_lock(const char *folder, struct error *error);

typedef bool draft_filler(void *context, const char *path, struct error *error);

/* Makes the database of a locked folder, unless it has one. It gets its name only once it has its
   tables and `fill`, which may be NULL, has succeeded. So a crash never leaves one empty or half
   made. */
bool folder_make_database(const char *folder, draft_filler *fill, void *context,
                          struct error *error);
