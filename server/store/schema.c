#include "store/schema.h"

#include <inttypes.h>
#include <stdio.h>

enum { APPLICATION_ID = 0x53616e64 }; /* "Sand" */

const char *const schema_steps[] = {
    /* A deleted room has no name, and goes once its other rows have. */
    "CREATE TABLE rooms ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, record TEXT NOT NULL,"
    "  first_tick INTEGER NOT NULL, last_tick INTEGER NOT NULL);"
    "CREATE TABLE players ("
    "  room INTEGER NOT NULL, number INTEGER NOT NULL, role INTEGER NOT NULL,"
    "  seq INTEGER NOT NULL, is_present INTEGER NOT NULL, name TEXT NOT NULL,"
    "  token_hash BLOB NOT NULL, is_owner INTEGER NOT NULL, is_chosen INTEGER NOT NULL,"
    "  is_banned INTEGER NOT NULL, is_address_banned INTEGER NOT NULL,"
    "  address_hash INTEGER NOT NULL, paint_sixtieths INTEGER NOT NULL,"
    "  paint_tick INTEGER NOT NULL, identity_hash INTEGER NOT NULL,"
    "  PRIMARY KEY (room, number)) WITHOUT ROWID;"
    "CREATE TABLE pages ("
    "  room INTEGER NOT NULL, last_tick INTEGER NOT NULL, first_tick INTEGER NOT NULL,"
    "  packed BLOB NOT NULL, UNIQUE (room, last_tick));"
    "CREATE TABLE snapshots ("
    "  room INTEGER NOT NULL, tick INTEGER NOT NULL, is_restore INTEGER NOT NULL,"
    "  packed BLOB NOT NULL, UNIQUE (room, tick));"
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;",
    NULL,
};

static bool read_number(sqlite3 *database, const char *sql, int64_t *number, struct error *error)
{
    return query_read(query_begin(database, sql, NULL, 0), number, error);
}

static bool read_version(sqlite3 *database, int64_t *version, struct error *error)
{
    int64_t application = 0;
    int64_t tables = 0;
    return read_number(database, "PRAGMA user_version", version, error) &&
           read_number(database, "PRAGMA application_id", &application, error) &&
           read_number(database, "SELECT count(*) FROM sqlite_schema", &tables, error) &&
           ((application == APPLICATION_ID ? *version > 0 : tables == 0 && *version == 0) ||
            FAIL(error, "store_failed", "it is another program's database"));
}

static bool take_steps(sqlite3 *database, const char *const steps[], int64_t version,
                       struct error *error)
{
    for (; steps[version] != NULL; version++) {
        if (!database_execute(database, steps[version], error)) {
            return FAIL_AT(error, "moving to schema version %" PRId64, version + 1);
        }
    }
    char sql[96];
    snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
             APPLICATION_ID, version);
    return database_execute(database, sql, error);
}

bool schema_migrate(sqlite3 *database, const char *const steps[], struct error *error)
{
    int64_t version = 0;
    int newest = 0;
    while (steps[newest] != NULL) {
        newest++;
    }
    if (!read_version(database, &version, error)) {
        return false;
    }
    if (version > newest) {
        return FAIL(error, "too_new",
                    "it has schema version %" PRId64 ", and this build knows up to %d: upgrade "
                    "Sandtable",
                    version, newest);
    }
    return version == newest ||
           (database_begin(database, error) &&
            database_end(database, take_steps(database, steps, version, error), error));
}
