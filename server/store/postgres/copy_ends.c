/* PostgreSQL as the source or the target of a copy. */
#include "store/postgres/postgres.h"

#define RUNNING_NODES "(SELECT count(*) FROM nodes WHERE expires > now())"

/* A copy's transaction stands idle while the other end works, or a history is played. */
static struct database *connect_patiently(const char *url, struct error *error)
{
    struct database *database = postgres_connect(url, 0, 0, error);
    if (database != NULL &&
        !database_execute(database, "SET idle_in_transaction_session_timeout = 0", error)) {
        database_close(database);
        return NULL;
    }
    return database;
}

static bool check_none(struct query count, const char *complaint, struct error *error)
{
    int64_t found = 0;
    return query_read(count, &found, error) &&
           (found == 0 || FAIL(error, "store_in_use", "%s", complaint));
}

struct database *postgres_begin_reading(const char *url, bool must_be_unused, struct error *error)
{
    struct database *database = connect_patiently(url, error);
    if (database != NULL &&
        database_execute(database, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", error) &&
        postgres_check_schema(database, error) &&
        (!must_be_unused ||
         check_none(query_of(database, "SELECT " RUNNING_NODES),
                    "that database has running nodes: stop them all first", error))) {
        return database;
    }
    database_close(database);
    return NULL;
}

/* What deleted rooms have left would be in the way of the ids that come. */
struct database *postgres_begin_filling(const char *url, struct error *error)
{
    struct database *database = connect_patiently(url, error);
    if (database != NULL && postgres_lock_and_migrate(database, error) &&
        database_begin(database, error) &&
        check_none(query_of(database, "SELECT count(*) + " RUNNING_NODES
                                      " FROM rooms WHERE name IS NOT NULL"),
                   "that database has rooms or running nodes: move into a new one, before any "
                   "server starts on it",
                   error) &&
        database_execute(database, "TRUNCATE rooms, players, pages, snapshots, growth, settings",
                         error)) {
        return database;
    }
    database_close(database);
    return NULL;
}
