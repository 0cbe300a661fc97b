/* The store that a cluster's nodes share. */

#include "store/postgres/postgres.h"
#include "base/memory.h"

enum { PURGED_PAGES = 16384, PURGED_SNAPSHOTS = 16 };

struct database *postgres_borrow(struct store *store, struct error *error)
{
    struct connection_source *pool = ((struct postgres_store *)store)->pool;
    return pool->lend(pool, error);
}

bool postgres_return(struct store *store, struct database *database, bool is_done)
{
    struct connection_source *pool = ((struct postgres_store *)store)->pool;
    if (database != NULL) {
        pool->take_back(pool, database);
    }
    return is_done;
}

static const struct store_options *options_of(const struct store *store)
{
    return &((const struct postgres_store *)store)->options;
}

static bool list_rooms(struct store *store, room_visitor *visit, void *context, struct error *error)
{
    static const char sql[] =
        "SELECT " ROOM_COLUMNS " FROM rooms WHERE name IS NOT NULL ORDER BY id";
    struct database *database = postgres_borrow(store, error);
    return postgres_return(store, database,
                           database != NULL &&
                               tables_visit_rooms(query_of(database, sql), visit, context, error));
}

static bool add_room(struct store *store, struct stored_room *room, struct batch *first,
                     struct error *error)
{
    struct compressed_batch compressed = batch_compress(first);
    struct database *database = postgres_borrow(store, error);
    const bool is_added =
        database != NULL && database_begin(database, error) &&
        database_end(database,
                     tables_add_room(database, room, first, &compressed, options_of(store), error),
                     error);
    compressed_batch_free(&compressed);
    return postgres_return(store, database, is_added);
}

#define PURGE(table)                                                                            \
    "DELETE FROM " table " WHERE ctid = ANY (ARRAY (SELECT ctid FROM " table " WHERE room = $1" \
    " LIMIT $2)) RETURNING 1"

/* In many statements, so that none runs into the time limit. */
static bool purge_room(struct database *database, int64_t room, struct error *error)
{
    for (int64_t has_more = 1; has_more;) {
        has_more = 0;
        if (!query_read(QUERY(database, PURGE("pages"), room, PURGED_PAGES), &has_more, error) ||
            !query_read(QUERY(database, PURGE("snapshots"), room, PURGED_SNAPSHOTS), &has_more,
                        error)) {
            return false;
        }
    }
    return query_run(QUERY(database,
                           "WITH players AS (DELETE FROM players WHERE room = $1),"
                           " growth AS (DELETE FROM growth WHERE room = $1)"
                           " UPDATE rooms SET record = '' WHERE id = $1",
                           room),
                     error);
}

/* Removes what deleted rooms have left. A failure leaves the rest for the next deletion. */
static void purge_deleted_rooms(struct database *database)
{
    struct error error;
    for (int64_t room = 0;
         query_read(
             query_of(database, "SELECT min(id) FROM rooms WHERE name IS NULL AND record <> ''"),
             &room, &error) &&
         room != 0 && purge_room(database, room, &error);) {
    }
}

static bool delete_room(struct store *store, int64_t room_id, struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    const bool is_deleted =
        database != NULL &&
        query_run(
            QUERY(database, "UPDATE rooms SET name = NULL, owner = NULL WHERE id = $1", room_id),
            error);
    if (is_deleted) {
        purge_deleted_rooms(database);
    }
    return postgres_return(store, database, is_deleted);
}

static bool read_players(struct store *store, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(store, database,
                           database != NULL &&
                               tables_read_players(database, room_id, players, count, error));
}

static struct history *open_history(struct store *store, int64_t room_id, uint64_t first_tick,
                                    uint64_t last_tick)
{
    return tables_open_history(pool_hold(((struct postgres_store *)store)->pool), room_id,
                               first_tick, last_tick);
}

static bool read_setting(struct store *store, const char *name, struct buffer *value,
                         struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(store, database,
                           database != NULL && tables_read_setting(database, name, value, error));
}

static bool write_setting(struct store *store, const char *name, struct bytes value,
                          struct error *error)
{
    struct database *database = postgres_borrow(store, error);
    return postgres_return(store, database,
                           database != NULL && tables_write_setting(database, name, value, error));
}

static void close_store(struct store *store)
{
    struct postgres_store *it = (struct postgres_store *)store;
    postgres_close_leases(it);
    it->pool->close(it->pool);
    free(it);
}

struct store *postgres_store_open(const struct store_options *options, struct error *error)
{
    struct postgres_store *it = allocate(1, sizeof *it);
    it->store = (struct store){.leases = &it->leases,
                               .list_rooms = list_rooms,
                               .add_room = add_room,
                               .delete_room = delete_room,
                               .write = postgres_write,
                               .read_players = read_players,
                               .open_history = open_history,
                               .read_setting = read_setting,
                               .write_setting = write_setting,
                               .close = close_store};
    it->options = *options;
    if (!postgres_open_leases(it, error)) {
        free(it);
        return NULL;
    }
    it->pool = pool_create(options->url, it->leases.node);
    return &it->store;
}
