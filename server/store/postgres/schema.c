/* The tables, in a schema of their own. As with SQLite's, steps are only ever added. */
#include "store/postgres/postgres.h"

enum { OLDEST_SERVER = 14 };

/* What users write is bytea, which no choice of encoding can make the database refuse. */
static const char *const steps[] = {
    "CREATE SCHEMA IF NOT EXISTS sandtable;"
    "CREATE TABLE cluster (id bigint NOT NULL, version bigint NOT NULL);"
    "INSERT INTO cluster VALUES (random() * 2 ^ 52, 0);"
    "CREATE TABLE nodes (id bigserial PRIMARY KEY, expires timestamptz NOT NULL);"
    "CREATE SEQUENCE epochs;"
    /* A deleted room has no name, and once it is swept no record. Its row stays, to tell nodes. */
    "CREATE TABLE rooms ("
    "  id bigserial PRIMARY KEY, name text UNIQUE, record bytea NOT NULL,"
    "  first_tick bigint NOT NULL, last_tick bigint NOT NULL, owner bigint REFERENCES nodes,"
    "  epoch bigint NOT NULL DEFAULT nextval('epochs'),"
    "  changed_by xid8 NOT NULL DEFAULT pg_current_xact_id());"
    "CREATE INDEX ON rooms (owner);"
    "CREATE INDEX ON rooms (changed_by);"
    "CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS"
    "  'BEGIN new.changed_by = pg_current_xact_id(); RETURN new; END';"
    "CREATE TRIGGER note_change BEFORE UPDATE ON rooms FOR EACH ROW"
    "  WHEN ((old.name, old.record, old.epoch) IS DISTINCT FROM (new.name, new.record, new.epoch))"
    "  EXECUTE FUNCTION note_change();"
    "CREATE TABLE players ("
    "  room bigint NOT NULL, number bigint NOT NULL, role bigint NOT NULL, seq bigint NOT NULL,"
    "  is_present bigint NOT NULL, name bytea NOT NULL, token_hash bytea NOT NULL,"
    "  is_owner bigint NOT NULL, is_chosen bigint NOT NULL, is_banned bigint NOT NULL,"
    "  is_address_banned bigint NOT NULL, address_hash bigint NOT NULL,"
    "  paint_sixtieths bigint NOT NULL, paint_tick bigint NOT NULL, identity_hash bigint NOT NULL,"
    "  PRIMARY KEY (room, number));"
    "CREATE TABLE pages ("
    "  room bigint NOT NULL, last_tick bigint NOT NULL, first_tick bigint NOT NULL,"
    "  packed bytea NOT NULL, PRIMARY KEY (room, last_tick));"
    "CREATE TABLE snapshots ("
    "  room bigint NOT NULL, tick bigint NOT NULL, is_restore bigint NOT NULL,"
    "  packed bytea NOT NULL, PRIMARY KEY (room, tick));"
    "ALTER TABLE pages ALTER packed SET STORAGE EXTERNAL;" /* it is compressed already */
    "ALTER TABLE snapshots ALTER packed SET STORAGE EXTERNAL;"
    "CREATE TABLE growth (room bigint PRIMARY KEY, bytes bigint NOT NULL);"
    "CREATE TABLE settings (name text PRIMARY KEY, value bytea NOT NULL);",
    /* The number of the batch that the owner is to write next, or -1 if it must start afresh. */
    "ALTER TABLE rooms ADD next_batch bigint NOT NULL DEFAULT 0",
    NULL,
};

static bool check_server(struct database *database, struct error *error)
{
    int64_t release = 0;
    return query_read(
               query_of(database, "SELECT current_setting('server_version_num')::int / 10000"),
               &release, error) &&
           (release >= OLDEST_SERVER ||
            FAIL(error, "store_failed", "this is PostgreSQL %d, and it must be %d or later",
                 (int)release, OLDEST_SERVER));
}

static bool read_version(struct database *database, int64_t *version, struct error *error)
{
    int64_t has_tables = 0;
    return query_read(query_of(database, "SELECT to_regclass('cluster') IS NOT NULL"), &has_tables,
                      error) &&
           (!has_tables ||
            query_read(query_of(database, "SELECT version FROM cluster"), version, error));
}

bool postgres_check_schema(struct database *database, struct error *error)
{
    int64_t version = 0;
    int newest = 0;
    return read_version(database, &version, error) &&
           (version > 0 || FAIL(error, "store_failed", "no server has used that database")) &&
           schema_check_version(steps, version, &newest, error);
}

bool postgres_lock_and_migrate(struct database *database, struct error *error)
{
    int64_t version = 0;
    int newest = 0;
    return check_server(database, error) &&
           (query_run(QUERY(database, "SELECT pg_advisory_lock($1)", START_LOCK), error) ||
            FAIL_AT(error, "waiting for another node to start, or for a migration")) &&
           read_version(database, &version, error) &&
           schema_check_version(steps, version, &newest, error) &&
           (version == newest ||
            (database_begin(database, error) &&
             database_end(
                 database,
                 schema_take_steps(database, steps, version, error) &&
                     query_run(QUERY(database, "UPDATE cluster SET version = $1", newest), error),
                 error)));
}

bool postgres_unlock_start(struct database *database, struct error *error)
{
    return query_run(QUERY(database, "SELECT pg_advisory_unlock($1)", START_LOCK), error);
}
