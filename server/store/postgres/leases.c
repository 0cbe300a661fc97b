#include "store/postgres/postgres.h"

#define END_OWNERSHIP "UPDATE rooms SET owner = NULL, epoch = nextval('epochs')"

/* A node that froze within a transaction still locks its rooms, so that is ended first. Its own row
   goes in a later round, once they are all free. */
static bool free_abandoned_rooms(struct database *database, struct error *error)
{
    return query_run(query_of(database,
                              "SELECT pg_terminate_backend(pid, 500) FROM pg_stat_activity, nodes"
                              " WHERE application_name = 'sandtable ' || id AND expires < now()"
                              " AND datname = current_database() AND usename = current_user"
                              " AND xact_start IS NOT NULL"),
                     error) &&
           query_run(
               query_of(database,
                        "WITH lapsed AS"
                        " (SELECT id FROM nodes WHERE expires < now() FOR UPDATE SKIP LOCKED),"
                        " freed AS (" END_OWNERSHIP " WHERE id IN (SELECT id FROM rooms"
                        "  WHERE owner IN (TABLE lapsed) FOR NO KEY UPDATE SKIP LOCKED))"
                        " DELETE FROM nodes WHERE id IN (TABLE lapsed)"
                        " AND NOT EXISTS (SELECT FROM rooms WHERE owner = nodes.id)"),
               error);
}

/* It does not wait for the disk, where one slow write could cost every node its lease. */
static bool extend(struct postgres_store *it, bool *has_any_lapsed, struct error *error)
{
    struct query query = QUERY(
        it->renewal_connection,
        "WITH before AS (SELECT id = $1 AS is_mine, expires < now() AS has_lapsed FROM nodes),"
        " extended AS (INSERT INTO nodes VALUES ($1, now() + $2 * interval '1 ms')"
        "  ON CONFLICT (id) DO UPDATE SET expires = excluded.expires)"
        " SELECT bool_or(has_lapsed), bool_or(is_mine AND has_lapsed),"
        " set_config('synchronous_commit', 'off', true) FROM before",
        (int64_t)it->leases.node, LEASE_MS);
    const bool is_extended = query_next(&query);
    *has_any_lapsed = is_extended && query_integer(&query, 0) != 0;
    /* Whatever kept this node away may have kept the others too, so they get time to return. */
    if (!is_extended || query_integer(&query, 1) != 0) {
        it->grace_renewals = LEASE_MS / RENEWAL_MS;
    } else if (it->grace_renewals > 0) {
        it->grace_renewals--;
    }
    return query_end(&query, error);
}

static bool renew(struct store *store, struct error *error)
{
    struct postgres_store *it = (struct postgres_store *)store;
    if (it->renewal_connection == NULL || !postgres_is_usable(it->renewal_connection)) {
        database_close(it->renewal_connection);
        it->holds_start_lock = false;
        it->grace_renewals = LEASE_MS / RENEWAL_MS;
        it->renewal_connection = postgres_open_session(it->options.url, it->leases.node, error);
        it->reconnections += it->renewal_connection != NULL;
    }
    const bool held_start_lock = it->holds_start_lock;
    it->holds_start_lock = false;
    bool has_any_lapsed = false;
    return it->renewal_connection != NULL &&
           (!held_start_lock || postgres_unlock_start(it->renewal_connection, error)) &&
           extend(it, &has_any_lapsed, error) &&
           (!has_any_lapsed || it->grace_renewals > 0 ||
            free_abandoned_rooms(it->renewal_connection, error));
}

struct noting_visitor {
    room_visitor *visit;
    void *context;
    bool is_seen;
};

static bool visit_and_note(void *context, const struct stored_room *room, struct error *error)
{
    struct noting_visitor *it = context;
    it->is_seen = true;
    return it->visit(it->context, room, error);
}

static bool visit_room(struct database *database, int64_t room_id, room_visitor *visit,
                       void *context, struct error *error)
{
    struct noting_visitor it = {visit, context, false};
    return tables_visit_rooms(QUERY(database,
                                    "SELECT " ROOM_COLUMNS
                                    " FROM rooms WHERE id = $1 AND name IS NOT NULL",
                                    room_id),
                              visit_and_note, &it, error) &&
           (it.is_seen || FAIL(error, "unknown_room", "the room has just been deleted"));
}

static bool find_room(struct store *store, int64_t room_id, room_visitor *visit, void *context,
                      struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(
        store, database, database != NULL && visit_room(database, room_id, visit, context, error));
}

static bool claim(struct store *store, int64_t room_id, room_visitor *visit, void *context,
                  struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    const bool is_done =
        database != NULL &&
        query_run(QUERY(database,
                        "UPDATE rooms SET owner = $2, epoch = nextval('epochs'), next_batch = 0"
                        " WHERE id = $1 AND name IS NOT NULL AND (owner IS NULL OR owner = $2)"
                        " AND EXISTS (SELECT FROM nodes WHERE id = $2 AND expires > now())",
                        room_id, (int64_t)store->leases->node),
                  error) &&
        visit_room(database, room_id, visit, context, error);
    return postgres_return(store, database, is_done);
}

static bool release(struct store *store, int64_t room_id, uint64_t epoch, struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(
        store, database,
        database != NULL && query_run(QUERY(database, END_OWNERSHIP " WHERE id = $1 AND epoch = $2",
                                            room_id, (int64_t)epoch),
                                      error));
}

/* The store may not know the owner either, which then gets a lease in which to show up. */
bool postgres_restore_ownership(struct database *database, int64_t room_id,
                                struct ownership ownership, struct bytes record,
                                struct error *error)
{
    struct query query = QUERY(
        database,
        "WITH leased AS (INSERT INTO nodes SELECT $2, now() + $4 * interval '1 ms'"
        "  WHERE $2 <> 0 AND NOT EXISTS (SELECT FROM nodes WHERE id = $2) ON CONFLICT DO NOTHING)"
        " UPDATE rooms SET owner = nullif($2, 0), epoch = $3, next_batch = -1, record = $5"
        " WHERE id = $1 AND name IS NOT NULL AND epoch < $3",
        room_id, (int64_t)ownership.owner, (int64_t)ownership.epoch, LEASE_MS);
    query_put_text(&query, record);
    return query_run(query, error);
}

static bool restore(struct store *store, int64_t room_id, struct ownership ownership,
                    struct bytes record, struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(store, database,
                           database != NULL && postgres_restore_ownership(
                                                   database, room_id, ownership, record, error));
}

static int count_reconnections(const struct store *store)
{
    return ((const struct postgres_store *)store)->reconnections;
}

/* A mark is the oldest transaction that was still running: counters would miss one that commits
   after a later one. Rows restored from another server's dump may bear numbers from the future. */
static bool read_changes(struct database *database, uint64_t node, struct store_news *news,
                         room_visitor *visit, void *context, struct error *error)
{
    const struct query all = query_of(database, "SELECT " ROOM_COLUMNS " FROM rooms ORDER BY id");
    const struct query changed =
        QUERY(database,
              "SELECT " ROOM_COLUMNS " FROM rooms WHERE changed_by >= $1::text::xid8"
              " AND changed_by < pg_snapshot_xmax(pg_current_snapshot()) ORDER BY id",
              news->mark);
    const bool is_first = news->mark == 0;
    struct query state = QUERY(database,
                               "SELECT pg_snapshot_xmin(pg_current_snapshot()), count(*) FROM nodes"
                               " WHERE id <> $1 AND expires > now()",
                               (int64_t)node);
    if (query_next(&state)) {
        *news = (struct store_news){query_integer(&state, 0), (int)query_integer(&state, 1)};
    }
    return query_end(&state, error) &&
           tables_visit_rooms(is_first ? all : changed, visit, context, error);
}

static bool list_changes(struct store *store, struct store_news *news, room_visitor *visit,
                         void *context, struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(store, database,
                           database != NULL && read_changes(database, store->leases->node, news,
                                                            visit, context, error));
}

bool postgres_open_leases(struct postgres_store *it, struct error *error)
{
    int64_t node = 0;
    int64_t cluster = 0;
    it->renewal_connection = postgres_connect(it->options.url, 0, POSTGRES_TIMEOUT_SECONDS, error);
    it->holds_start_lock =
        it->renewal_connection != NULL &&
        postgres_lock_and_migrate(it->renewal_connection, error) &&
        query_read(query_of(it->renewal_connection, "SELECT nextval('nodes_id_seq')"), &node,
                   error) &&
        query_read(query_of(it->renewal_connection, "SELECT id FROM cluster"), &cluster, error) &&
        postgres_start_session(it->renewal_connection, (uint64_t)node, error);
    it->leases = (struct leases){.node = (uint64_t)node,
                                 .cluster = (uint64_t)cluster,
                                 .renew = renew,
                                 .claim = claim,
                                 .release = release,
                                 .find_room = find_room,
                                 .list_changes = list_changes,
                                 .count_reconnections = count_reconnections,
                                 .restore = restore};
    if (!it->holds_start_lock) {
        database_close(it->renewal_connection);
    }
    return it->holds_start_lock;
}

/* If this fails, the lease runs out instead. */
void postgres_close_leases(struct postgres_store *it)
{
    struct error ignored;
    const int64_t node = (int64_t)it->leases.node;
    if (it->renewal_connection != NULL &&
        query_run(QUERY(it->renewal_connection, END_OWNERSHIP " WHERE owner = $1", node),
                  &ignored)) {
        query_run(QUERY(it->renewal_connection, "DELETE FROM nodes WHERE id = $1", node), &ignored);
    }
    database_close(it->renewal_connection);
}
