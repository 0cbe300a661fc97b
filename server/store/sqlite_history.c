/* Reading. Each reader has a connection of its own, and keeps no transaction open between reads: a
   slow download would otherwise stop SQLite from emptying its write-ahead log. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "store/sqlite_store.h"

struct sqlite_history {
    struct history history;
    int64_t room_id;
    sqlite3 *database; /* NULL until the first read */
    char path[];
};

static bool connect_to(struct sqlite_history *it, struct error *error)
{
    if (it->database == NULL) {
        it->database = database_open(it->path, SQLITE_OPEN_READONLY, error);
    }
    return it->database != NULL;
}

/* Ends a query whose first column is packed. */
static bool take_packed(struct query *query, bool is_found, const char *what, uint64_t tick,
                        struct buffer *contents, struct error *error)
{
    const bool is_whole = is_found && unpack(query_bytes(query, 0), contents);
    return query_end(query, error) &&
           (is_found ||
            FAIL(error, "history_gone", "tick %" PRIu64 " is no longer stored", tick)) &&
           (is_whole || FAIL(error, "store_failed", "the stored %s for tick %" PRIu64 " is damaged",
                             what, tick));
}

static bool read_page(struct history *history, uint64_t tick, struct page *page,
                      struct error *error)
{
    struct sqlite_history *it = (struct sqlite_history *)history;
    if (!connect_to(it, error)) {
        return false;
    }
    struct query query = QUERY(it->database,
                               "SELECT packed, first_tick, last_tick FROM pages"
                               " WHERE room = ?1 AND last_tick >= ?2 ORDER BY last_tick LIMIT 1",
                               it->room_id, (int64_t)tick);
    const bool is_found = query_next(&query) && (uint64_t)query_integer(&query, 1) <= tick;
    if (is_found) {
        page->first_tick = (uint64_t)query_integer(&query, 1);
        page->last_tick = (uint64_t)query_integer(&query, 2);
    }
    return take_packed(&query, is_found, "page", tick, &page->events, error);
}

static bool read_snapshot(struct history *history, uint64_t tick, struct stored_snapshot *snapshot,
                          struct error *error)
{
    struct sqlite_history *it = (struct sqlite_history *)history;
    if (!connect_to(it, error)) {
        return false;
    }
    struct query query = QUERY(it->database,
                               "SELECT packed, tick, is_restore FROM snapshots"
                               " WHERE room = ?1 AND tick <= ?2 ORDER BY tick DESC LIMIT 1",
                               it->room_id, (int64_t)tick);
    const bool is_found = query_next(&query);
    if (is_found) {
        snapshot->tick = (uint64_t)query_integer(&query, 1);
        snapshot->is_restore = query_integer(&query, 2) != 0;
    }
    return take_packed(&query, is_found, "snapshot", tick, &snapshot->bytes, error);
}

static void close_history(struct history *history)
{
    sqlite3_close(((struct sqlite_history *)history)->database);
    free(history);
}

struct history *sqlite_history_open(const char *path, int64_t room_id, uint64_t first_tick,
                                    uint64_t last_tick)
{
    const size_t path_size = strlen(path) + 1;
    struct sqlite_history *it = allocate(1, sizeof *it + path_size);
    memcpy(it->path, path, path_size);
    it->room_id = room_id;
    it->history = (struct history){.first_tick = first_tick,
                                   .last_tick = last_tick,
                                   .read_page = read_page,
                                   .read_snapshot = read_snapshot,
                                   .close = close_history};
    return &it->history;
}

static struct saved_player player_in(const struct query *row)
{
    struct saved_player player = {.number = (int)query_integer(row, 0),
                                  .role = (int)query_integer(row, 1),
                                  .seq = query_integer(row, 2),
                                  .is_present = query_integer(row, 3) != 0};
    player.dossier = (struct dossier){
        .is_owner = query_integer(row, 6) != 0,
        .is_chosen = query_integer(row, 7) != 0,
        .is_banned = query_integer(row, 8) != 0,
        .is_address_banned = query_integer(row, 9) != 0,
        .address_hash = (uint64_t)query_integer(row, 10),
        .paint = {query_integer(row, 11), (uint64_t)query_integer(row, 12)},
        .identity = (uint64_t)query_integer(row, 13),
    };
    const struct bytes name = query_bytes(row, 4);
    if (name.size > 0 && name.size < sizeof player.name) {
        memcpy(player.name, name.data, name.size);
    }
    const struct bytes hash = query_bytes(row, 5);
    if (hash.size == sizeof player.token_hash) {
        memcpy(player.token_hash, hash.data, hash.size);
    }
    return player;
}

bool sqlite_read_players(const char *path, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error)
{
    *players = NULL;
    *count = 0;
    sqlite3 *database = database_open(path, SQLITE_OPEN_READONLY, error);
    if (database == NULL) {
        return false;
    }
    struct query query = QUERY(database,
                               "SELECT number, role, seq, is_present, name, token_hash, is_owner,"
                               " is_chosen, is_banned, is_address_banned, address_hash,"
                               " paint_sixtieths, paint_tick, identity_hash"
                               " FROM players WHERE room = ?1 ORDER BY number",
                               room_id);
    for (size_t capacity = 0; query_next(&query);) {
        *players = reserve(*players, &capacity, *count + 1, sizeof **players);
        (*players)[(*count)++] = player_in(&query);
    }
    const bool is_read = query_end(&query, error);
    sqlite3_close(database);
    return is_read;
}
