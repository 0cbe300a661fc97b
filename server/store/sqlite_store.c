#include "store/sqlite_store.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/schema.h"

enum { SWEEP_PAUSE_US = 1000 };

struct sqlite_store {
    struct store store;
    char path[PATH_MAX];
    int folder_lock;
    struct store_options options;
    pthread_mutex_t lock; /* guards the one connection that writes */
    sqlite3 *database;
};

static sqlite3 *acquire(struct store *store)
{
    struct sqlite_store *it = (struct sqlite_store *)store;
    pthread_mutex_lock(&it->lock);
    return it->database;
}

static void release(struct store *store)
{
    pthread_mutex_unlock(&((struct sqlite_store *)store)->lock);
}

static bool list_rooms(struct store *store,
                       bool (*visit)(void *context, const struct stored_room *room,
                                     struct error *error),
                       void *context, struct error *error)
{
    struct query query = query_begin(acquire(store),
                                     "SELECT id, name, record, first_tick, last_tick FROM rooms"
                                     " WHERE name IS NOT NULL ORDER BY id",
                                     NULL, 0);
    bool is_listed = true;
    while (is_listed && query_next(&query)) {
        const struct stored_room room = {
            .id = query_integer(&query, 0),
            .name = (const char *)sqlite3_column_text(query.statement, 1),
            .record = query_bytes(&query, 2),
            .first_tick = (uint64_t)query_integer(&query, 3),
            .last_tick = (uint64_t)query_integer(&query, 4),
        };
        is_listed = visit(context, &room, error);
    }
    is_listed = query_end(&query, error) && is_listed;
    release(store);
    return is_listed;
}

static bool insert_room(sqlite3 *database, struct stored_room *room, struct error *error)
{
    struct query query = QUERY(database,
                               "INSERT INTO rooms (first_tick, last_tick, name, record)"
                               " VALUES (?1, ?1, :name, :record) ON CONFLICT DO NOTHING",
                               (int64_t)room->first_tick);
    query_put_text(&query, ":name", bytes_of_string(room->name));
    query_put_text(&query, ":record", room->record);
    if (!query_run(query, error)) {
        return false;
    }
    room->id = sqlite3_last_insert_rowid(database);
    return sqlite3_changes(database) > 0 ||
           FAIL(error, "name_taken", "there is a room \"%s\" already", room->name);
}

/* The last quarter of the space is kept for the rooms that there are. The caller holds the lock. */
static bool is_nearly_full(const struct sqlite_store *it)
{
    const int64_t max_bytes = (int64_t)it->options.max_megabytes * MEGABYTE;
    int64_t bytes = 0;
    struct error ignored; /* the write that follows will meet it too */
    query_read(query_begin(it->database,
                           "SELECT (page_count - freelist_count) * page_size"
                           " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                           NULL, 0),
               &bytes, &ignored);
    return max_bytes > 0 && bytes > max_bytes / 4 * 3;
}

static bool add_room(struct store *store, struct stored_room *room, struct batch *first,
                     struct error *error)
{
    const struct sqlite_store *it = (struct sqlite_store *)store;
    struct packed_batch packed = batch_pack(first);
    room->first_tick = room->last_tick = first->snapshot.tick;
    sqlite3 *database = acquire(store);
    bool is_added =
        (!is_nearly_full(it) ||
         FAIL(error, "server_full", "the rooms take most of the server's --max-data, %d MB",
              it->options.max_megabytes)) &&
        database_begin(database, error) && insert_room(database, room, error);
    struct store_write write = {.room_id = room->id, .batch = first};
    is_added = is_added && sqlite_write_batch(database, &write, &packed, &it->options, error);
    is_added = database_end(database, is_added, error);
    release(store);
    packed_batch_free(&packed);
    return is_added;
}

/* In many transactions with pauses between them, so that other rooms are saved meanwhile. */
static void sweep(struct store *store)
{
    for (bool has_more = true; has_more; usleep(SWEEP_PAUSE_US)) {
        has_more = sqlite_sweep(acquire(store));
        release(store);
    }
}

static bool delete_room(struct store *store, int64_t room_id, struct error *error)
{
    const bool is_deleted = query_run(
        QUERY(acquire(store), "UPDATE rooms SET name = NULL WHERE id = ?1", room_id), error);
    release(store);
    sweep(store);
    return is_deleted;
}

static bool write_batches(struct store *store, struct store_write *writes, size_t count,
                          struct error *error)
{
    const struct sqlite_store *it = (struct sqlite_store *)store;
    struct packed_batch *packed = allocate(count, sizeof *packed);
    for (size_t i = 0; i < count; i++) {
        packed[i] = batch_pack(writes[i].batch);
    }
    sqlite3 *database = acquire(store);
    bool is_written = database_begin(database, error);
    for (size_t i = 0; is_written && i < count; i++) {
        is_written = sqlite_write_batch(database, &writes[i], &packed[i], &it->options, error);
    }
    is_written = database_end(database, is_written, error);
    if (!is_written && is_nearly_full(it)) {
        error_prefix(error, "near --max-data, %d MB", it->options.max_megabytes);
    }
    release(store);
    for (size_t i = 0; i < count; i++) {
        packed_batch_free(&packed[i]);
    }
    free(packed);
    return is_written;
}

static bool read_players(struct store *store, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error)
{
    return sqlite_read_players(((struct sqlite_store *)store)->path, room_id, players, count,
                               error);
}

static struct history *open_history(struct store *store, int64_t room_id, uint64_t first_tick,
                                    uint64_t last_tick)
{
    return sqlite_history_open(((struct sqlite_store *)store)->path, room_id, first_tick,
                               last_tick);
}

static bool read_setting(struct store *store, const char *name, struct buffer *value,
                         struct error *error)
{
    struct query query =
        query_begin(acquire(store), "SELECT value FROM settings WHERE name = :name", NULL, 0);
    query_put_text(&query, ":name", bytes_of_string(name));
    if (query_next(&query)) {
        const struct bytes found = query_bytes(&query, 0);
        put_bytes(value, found.data, found.size);
    }
    const bool is_read = query_end(&query, error);
    release(store);
    return is_read;
}

static bool write_setting(struct store *store, const char *name, struct bytes value,
                          struct error *error)
{
    struct query query =
        query_begin(acquire(store), "REPLACE INTO settings VALUES (:name, :value)", NULL, 0);
    query_put_text(&query, ":name", bytes_of_string(name));
    query_put_blob(&query, ":value", value);
    const bool is_written = query_run(query, error);
    release(store);
    return is_written;
}

static void close_store(struct store *store)
{
    struct sqlite_store *it = (struct sqlite_store *)store;
    sqlite3_close(it->database);
    if (it->folder_lock >= 0) {
        close(it->folder_lock);
    }
    pthread_mutex_destroy(&it->lock);
    free(it);
}

/* The journal mode is set last, as it would change a file that turns out not to be ours. The read
   after it opens the log's index, which needs space that a full disk would later refuse. */
static bool open_database(struct sqlite_store *it, struct error *error)
{
    int64_t pages = 0;
    it->database = database_open(it->path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    return it->database != NULL &&
           query_read(query_begin(it->database, "PRAGMA page_count", NULL, 0), &pages, error) &&
           (pages > 0 ||
            database_execute(it->database, "PRAGMA auto_vacuum = INCREMENTAL", error)) &&
           schema_migrate(it->database, schema_steps, error) &&
           database_execute(it->database,
                            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                            "PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 8000000;"
                            "SELECT count(*) FROM rooms",
                            error) &&
           (sqlite3_db_readonly(it->database, "main") == 0 ||
            FAIL(error, "store_failed", "this user may not write to it"));
}

/* `growth` has the bytes that each room has written since it was last weighed. */
static bool set_limits(struct sqlite_store *it, struct error *error)
{
    int64_t page_bytes = 0;
    if (!query_read(query_begin(it->database, "PRAGMA page_size", NULL, 0), &page_bytes, error)) {
        return false;
    }
    char sql[200];
    snprintf(sql, sizeof sql,
             "PRAGMA max_page_count = %" PRId64 "; PRAGMA temp_store = MEMORY;"
             "CREATE TEMP TABLE growth (room INTEGER PRIMARY KEY, bytes INTEGER NOT NULL)",
             (int64_t)it->options.max_megabytes * MEGABYTE / page_bytes);
    return database_execute(it->database, sql, error);
}

struct store *store_open_folder(const struct store_options *options, struct error *error)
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
    it->options = *options;
    pthread_mutex_init(&it->lock, NULL);
    it->folder_lock = folder_locate(options->folder, true, it->path, error)
                          ? folder_lock(options->folder, error)
                          : -1;
    if (it->folder_lock < 0 ||
        !((open_database(it, error) && set_limits(it, error)) || FAIL_AT(error, "%s", it->path))) {
        close_store(&it->store);
        return NULL;
    }
    sweep(&it->store);
    return &it->store;
}
