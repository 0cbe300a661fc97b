/* What a node does on each new connection. It may have left the last one in mid-transaction, and
   may now be talking to a promoted replica that never heard of its latest commits. */
#include <inttypes.h>
#include <stdio.h>

#include "store/postgres/postgres.h"

/* A node sends a whole transaction at once, so one that waits this long for it is orphaned. Waiting
   for a lock outlasts that. */
#define ORPHAN_TIME "'3s'"
#define LOCK_TIME "'4s'"

/* PostgreSQL's time-out spares a session that is cut off within a pipeline, where it counts as
   active. Whoever waits for that one's locks gives up, connects anew, and so ends it here. */
static bool end_orphans(struct database *database, struct error *error)
{
    return database_execute(
        database,
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE application_name ~ '^sandtable [1-9][0-9]*$' AND datname = current_database()"
        " AND usename = current_user AND xact_start IS NOT NULL AND wait_event = 'ClientRead'"
        " AND state_change < now() - interval " ORPHAN_TIME,
        error);
}

/* The margin is more than others can draw between the look and the change. */
#define ADVANCE_TO_CLOCK(sequence)                                                     \
    "SELECT setval('" sequence "', microseconds) FROM " sequence ","                   \
    " CAST(extract(epoch FROM clock_timestamp()) * 1000000 AS bigint) AS microseconds" \
    " WHERE last_value < microseconds - 10000;"

/* A replica's sequences lag with the rest, and would give out again numbers that nodes still use.
   So epochs and rooms' ids skip ahead to the clock, and nodes' numbers to this one's. None of this
   need wait for the disk: a commit that uses such a number does. */
static bool advance_sequences(struct database *database, uint64_t node, struct error *error)
{
    char sql[1000];
    snprintf(sql, sizeof sql,
             "SELECT set_config('synchronous_commit', 'off', true), pg_advisory_xact_lock(%d);%s"
             "SELECT setval('nodes_id_seq', %" PRIu64 ") FROM nodes_id_seq"
             " WHERE last_value < %" PRIu64,
             SEQUENCES_LOCK, ADVANCE_TO_CLOCK("epochs") ADVANCE_TO_CLOCK("rooms_id_seq"), node,
             node);
    return database_execute(database, sql, error);
}

bool postgres_start_session(struct database *database, uint64_t node, struct error *error)
{
    char sql[200];
    snprintf(sql, sizeof sql,
             "SET application_name = 'sandtable %" PRIu64 "'; SET lock_timeout = " LOCK_TIME ";"
             "SET idle_in_transaction_session_timeout = " ORPHAN_TIME,
             node);
    return database_execute(database, sql, error) && end_orphans(database, error) &&
           advance_sequences(database, node, error);
}

struct database *postgres_open_session(const char *url, uint64_t node, struct error *error)
{
    struct database *database = postgres_connect(url, node, POSTGRES_TIMEOUT_SECONDS, error);
    if (database != NULL && !postgres_start_session(database, node, error)) {
        database_close(database);
        return NULL;
    }
    return database;
}
