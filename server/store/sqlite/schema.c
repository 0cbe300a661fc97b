#include <stdio.h>

#include "store/sqlite/sqlite.h"
#include "store/tables.h"

enum { APPLICATION_ID = 0x53616e64 }; /* "Sand" */

/* No checksum guards the file's header. A version past this is taken for damage. */
enum { MAX_VERSION = 255 };

const char *const sqlite_steps[] = {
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

static bool read_number(struct database *database, const char *sql, int64_t *number,
                        struct error *error)
{
    return query_read(query_of(database, sql), number, error);
}

static bool read_version(struct database *database, int64_t *version, struct error *error)
{
    int64_t application = 0;
    int64_t tables = 0;
    return read_number(database, "PRAGMA user_version", version, error) &&
           read_number(database, "PRAGMA application_id", &application, error) &&
           read_number(database, "SELECT count(*) FROM sqlite_schema", &tables, error) &&
           (application == APPLICATION_ID || (tables == 0 && *version == 0) ||
            FAIL(error, "store_failed", "it is another program's database"));
}

bool sqlite_has_damaged_version(struct database *database)
{
    int64_t version = 0;
    int64_t application = 0;
    struct error ignored;
    return read_number(database, "PRAGMA user_version", &version, &ignored) &&
           read_number(database, "PRAGMA application_id", &application, &ignored) &&
           application == APPLICATION_ID && (version < 1 || version > MAX_VERSION);
}

static bool write_version(struct database *database, int version, struct error *error)
{
    char sql[96];
    snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, version);
    return database_execute(database, sql, error);
}

bool sqlite_check_schema(struct database *database, struct error *error)
{
    int64_t version = 0;
    int newest = 0;
    return read_version(database, &version, error) &&
           (sqlite_has_damaged_version(database) ||
            schema_check_version(sqlite_steps, version, &newest, error));
}

bool sqlite_migrate(struct database *database, const char *const steps[], struct error *error)
{
    int64_t version = 0;
    int newest = 0;
    return read_version(database, &version, error) &&
           (!sqlite_has_damaged_version(database) ||
            FAIL(error, "store_failed", "its header is damaged. " DAMAGE_REMEDY)) &&
           schema_check_version(steps, version, &newest, error) &&
           (version == newest || (database_begin(database, error) &&
                                  database_end(database,
                                               schema_take_steps(database, steps, version, error) &&
                                                   write_version(database, newest, error),
                                               error)));
}
