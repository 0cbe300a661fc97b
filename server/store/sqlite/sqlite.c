/* The store of one server alone: an SQLite file in a folder. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "base/memory.h"
#include "store/sqlite/sqlite.h"
#include "store/tables.h"

enum { PURGE_PAUSE_US = 1000, PURGED_PAGES = 2048, PURGED_SNAPSHOTS = 16 };

struct sqlite_store {
    struct store store;
    char path[PATH_MAX];
    int folder_lock;
    struct store_options options;
    uv_mutex_t lock; /* guards the one connection that writes */
    struct database *database;
};

static struct database *acquire(struct store *store)
{
    struct sqlite_store *it = (struct sqlite_store *)store;
    uv_mutex_lock(&it->lock);
    return it->database;
}

static void note_size(struct sqlite_store *it)
{
    int64_t bytes = 0;
    struct error ignored; /* the next write will meet it too */
    if (it->store.max_bytes > 0 &&
        query_read(query_of(it->database,
                            "SELECT (page_count - freelist_count) * page_size"
                            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"),
                   &bytes, &ignored)) {
        it->store.used_bytes = bytes;
    }
}

static void release(struct store *store)
{
    struct sqlite_store *it = (struct sqlite_store *)store;
    note_size(it);
    uv_mutex_unlock(&it->lock);
}

static bool list_rooms(struct store *store, room_visitor *visit, void *context, struct error *error)
{
    const bool is_listed =
        tables_visit_rooms(query_of(acquire(store), LIVING_ROOMS), visit, context, error);
    release(store);
    return is_listed;
}

/* The last quarter of the space is kept for the rooms that there are. */
static bool is_nearly_full(const struct sqlite_store *it)
{
    return it->store.used_bytes > it->store.max_bytes / 4 * 3;
}

static bool add_room(struct store *store, struct stored_room *room, struct batch *first,
                     struct error *error)
{
    const struct sqlite_store *it = (struct sqlite_store *)store;
    struct compressed_batch compressed = batch_compress(first);
    struct database *database = acquire(store);
    bool is_added =
        (!is_nearly_full(it) ||
         FAIL(error, "server_full", "the rooms take most of the server's --max-data, %d MB",
              it->options.max_megabytes)) &&
        database_begin(database, error) &&
        tables_add_room(database, room, first, &compressed, &it->options, error);
    is_added = database_end(database, is_added, error);
    release(store);
    compressed_batch_free(&compressed);
    return is_added;
}

#define DELETED_ROOMS "(SELECT id FROM rooms WHERE name IS NULL)"
#define PURGE(table)                       \
    "DELETE FROM " table " WHERE rowid IN" \
    " (SELECT rowid FROM " table " WHERE room IN " DELETED_ROOMS " LIMIT $1) RETURNING 1"

static bool purge_some(struct database *database, int64_t *has_more, struct error *error)
{
    return query_read(QUERY(database, PURGE("pages"), PURGED_PAGES), has_more, error) &&
           query_read(QUERY(database, PURGE("snapshots"), PURGED_SNAPSHOTS), has_more, error) &&
           database_execute(database,
                            *has_more ? "PRAGMA incremental_vacuum"
                                      : "DELETE FROM players WHERE room IN " DELETED_ROOMS ";"
                                        "DELETE FROM growth WHERE room IN " DELETED_ROOMS ";"
                                        "DELETE FROM rooms WHERE name IS NULL",
                            error);
}

/* Removes what deleted rooms have left: in many transactions with pauses between them, so that
   other rooms are saved meanwhile. A failure leaves the rest for the next deletion or start. */
static void purge_deleted_rooms(struct store *store)
{
    for (bool goes_on = true; goes_on; usleep(PURGE_PAUSE_US)) {
        struct error error;
        int64_t has_more = 0;
        struct database *database = acquire(store);
        goes_on = database_begin(database, &error) &&
                  database_end(database, purge_some(database, &has_more, &error), &error) &&
                  has_more;
        release(store);
    }
}

static bool delete_room(struct store *store, int64_t room_id, struct error *error)
{
    const bool is_deleted = query_run(
        QUERY(acquire(store), "UPDATE rooms SET name = NULL WHERE id = $1", room_id), error);
    release(store);
    purge_deleted_rooms(store);
    return is_deleted;
}

static bool write_batches(struct store *store, struct store_write *writes, size_t count,
                          struct error *error)
{
    const struct sqlite_store *it = (struct sqlite_store *)store;
    struct compressed_batch *compressed = writes_compress(writes, count);
    struct database *database = acquire(store);
    bool is_written = database_begin(database, error);
    for (size_t i = 0; is_written && i < count; i++) {
        int64_t is_there = 0;
        is_written =
            query_read(QUERY(database, "SELECT 1 FROM rooms WHERE id = $1 AND name IS NOT NULL",
                             writes[i].room_id),
                       &is_there, error) &&
            (!is_there ||
             tables_write_batch(database, &writes[i], &compressed[i], &it->options, error));
        writes[i].is_deleted = !is_there;
    }
    is_written = database_end(database, is_written, error);
    if (!is_written && is_nearly_full(it)) {
        error_prefix(error, "near --max-data, %d MB", it->options.max_megabytes);
    }
    release(store);
    writes_free_compressed(compressed, count);
    return is_written;
}

static bool read_players(struct store *store, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error)
{
    struct database *database =
        sqlite_open(((struct sqlite_store *)store)->path, SQLITE_OPEN_READONLY, error);
    const bool is_read =
        database != NULL && tables_read_players(database, room_id, players, count, error);
    database_close(database);
    return is_read;
}

/* Each history has a connection of its own, from its first read on. */
struct single_connection {
    struct connection_source connections;
    struct database *database;
    char path[];
};

static struct database *lend(struct connection_source *connections, struct error *error)
{
    struct single_connection *it = (struct single_connection *)connections;
    if (it->database == NULL) {
        it->database = sqlite_open(it->path, SQLITE_OPEN_READONLY, error);
    }
    return it->database;
}

static void close_connection(struct connection_source *connections)
{
    database_close(((struct single_connection *)connections)->database);
    free(connections);
}

static struct history *open_history(struct store *store, int64_t room_id, uint64_t first_tick,
                                    uint64_t last_tick)
{
    const char *path = ((struct sqlite_store *)store)->path;
    struct single_connection *it = allocate(1, sizeof *it + strlen(path) + 1);
    it->connections = (struct connection_source){.lend = lend, .close = close_connection};
    memcpy(it->path, path, strlen(path) + 1);
    return tables_open_history(&it->connections, room_id, first_tick, last_tick);
}

static bool read_setting(struct store *store, const char *name, struct buffer *value,
                         struct error *error)
{
    const bool is_read = tables_read_setting(acquire(store), name, value, error);
    release(store);
    return is_read;
}

static bool write_setting(struct store *store, const char *name, struct bytes value,
                          struct error *error)
{
    const bool is_written = tables_write_setting(acquire(store), name, value, error);
    release(store);
    return is_written;
}

static void close_store(struct store *store)
{
    struct sqlite_store *it = (struct sqlite_store *)store;
    database_close(it->database);
    if (it->folder_lock >= 0) {
        close(it->folder_lock);
    }
    uv_mutex_destroy(&it->lock);
    free(it);
}

/* The journal mode is set last, as it would change a file that turns out not to be ours. The read
   after it opens the log's index, which needs space that a full disk would later refuse. */
static bool open_database(struct sqlite_store *it, struct error *error)
{
    if (access(it->path, F_OK) == 0
            ? !sqlite_check_not_emptied(it->path, error)
            : !folder_make_database(it->options.folder, NULL, NULL, error)) {
        return false;
    }
    it->database = sqlite_open(it->path, SQLITE_OPEN_READWRITE, error);
    return it->database != NULL && sqlite_check_length(it->database, it->path, error) &&
           sqlite_migrate(it->database, sqlite_steps, error) &&
           database_execute(it->database,
                            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                            "PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 8000000;"
                            "SELECT count(*) FROM rooms",
                            error) &&
           (!sqlite_is_read_only(it->database) ||
            FAIL(error, "store_failed", "this user may not write to it"));
}

/* `growth` has the bytes that each room has written since it was last weighed. */
static bool set_limits(struct sqlite_store *it, struct error *error)
{
    int64_t page_bytes = 0;
    if (!query_read(query_of(it->database, "PRAGMA page_size"), &page_bytes, error)) {
        return false;
    }
    char sql[200];
    snprintf(sql, sizeof sql,
             "PRAGMA max_page_count = %" PRId64 "; PRAGMA temp_store = MEMORY;"
             "CREATE TEMP TABLE growth (room INTEGER PRIMARY KEY, bytes INTEGER NOT NULL)",
             (int64_t)it->options.max_megabytes * MEGABYTE / page_bytes);
    return database_execute(it->database, sql, error);
}

struct store *sqlite_store_open(const struct store_options *options, struct error *error)
{
    struct sqlite_store *it = allocate(1, sizeof *it);
    it->store = (struct store){.list_rooms = list_rooms,
                               .add_room = add_room,
                               .delete_room = delete_room,
                               .write = write_batches,
                               .read_players = read_players,
                               .open_history = open_history,
                               .read_setting = read_setting,
                               .write_setting = write_setting,
                               .close = close_store};
    it->store.max_bytes = (int64_t)options->max_megabytes * MEGABYTE;
    it->options = *options;
    uv_mutex_init(&it->lock);
    it->folder_lock = folder_locate(options->folder, true, it->path, error)
                          ? folder_lock(options->folder, error)
                          : -1;
    if (it->folder_lock < 0 ||
        !((open_database(it, error) && set_limits(it, error)) || FAIL_AT(error, "%s", it->path))) {
        close_store(&it->store);
        return NULL;
    }
    purge_deleted_rooms(&it->store);
    return &it->store;
}
