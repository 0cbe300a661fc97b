/* Reading a history. No transaction stays open between reads: a slow download would otherwise stop
   SQLite from emptying its write-ahead log, and PostgreSQL from vacuuming. */
#include <inttypes.h>

#include "base/memory.h"
#include "store/tables.h"

struct stored_history {
    struct history history;
    struct connection_source *connections;
    int64_t room_id;
};

enum outcome { WHOLE, DAMAGED, UNREAD };

/* Ends a query whose first column is compressed, and gives its connection back. */
static enum outcome take_compressed(const struct stored_history *it, struct query *query,
                                    bool is_found, const char *what, uint64_t tick,
                                    struct buffer *contents, struct error *error)
{
    const bool is_whole = is_found && decompress(query_bytes(query, 0), contents);
    const bool is_read = query_end(query, error);
    if (it->connections->take_back != NULL) {
        it->connections->take_back(it->connections, query->database);
    }
    if (!is_read) {
        return UNREAD;
    }
    if (!is_found) {
        error_set(error, "history_gone", "tick %" PRIu64 " is no longer stored", tick);
        return UNREAD;
    }
    if (!is_whole) {
        error_set(error, "store_failed",
                  "the stored %s for tick %" PRIu64 " is damaged. " DAMAGE_REMEDY, what, tick);
        return DAMAGED;
    }
    return WHOLE;
}

static bool read_page(struct history *history, uint64_t tick, struct page *page,
                      struct error *error)
{
    const struct stored_history *it = (struct stored_history *)history;
    struct database *database = it->connections->lend(it->connections, error);
    if (database == NULL) {
        return false;
    }
    struct query query = QUERY(database,
                               "SELECT packed, first_tick, last_tick FROM pages"
                               " WHERE room = $1 AND last_tick >= $2 ORDER BY last_tick LIMIT 1",
                               it->room_id, (int64_t)tick);
    const bool is_found = query_next(&query) && (uint64_t)query_integer(&query, 1) <= tick;
    if (is_found) {
        page->first_tick = (uint64_t)query_integer(&query, 1);
        page->last_tick = (uint64_t)query_integer(&query, 2);
    }
    return take_compressed(it, &query, is_found, "page", tick, &page->events, error) == WHOLE;
}

static enum outcome read_latest_snapshot(const struct stored_history *it, uint64_t tick,
                                         struct stored_snapshot *snapshot, struct error *error)
{
    struct database *database = it->connections->lend(it->connections, error);
    if (database == NULL) {
        return UNREAD;
    }
    struct query query = QUERY(database,
                               "SELECT packed, tick, is_restore FROM snapshots"
                               " WHERE room = $1 AND tick <= $2 ORDER BY tick DESC LIMIT 1",
                               it->room_id, (int64_t)tick);
    const bool is_found = query_next(&query);
    if (is_found) {
        tick = snapshot->tick = (uint64_t)query_integer(&query, 1);
        snapshot->is_restore = query_integer(&query, 2) != 0;
    }
    return take_compressed(it, &query, is_found, "snapshot", tick, &snapshot->bytes, error);
}

static bool read_snapshot(struct history *history, uint64_t tick, struct stored_snapshot *snapshot,
                          struct error *error)
{
    const struct stored_history *it = (struct stored_history *)history;
    enum outcome outcome = read_latest_snapshot(it, tick, snapshot, error);
    while (outcome == DAMAGED && history->on_damage != NULL && !snapshot->is_restore &&
           snapshot->tick > history->first_tick) {
        history->on_damage(error);
        outcome = read_latest_snapshot(it, snapshot->tick - 1, snapshot, error);
    }
    return outcome == WHOLE;
}

static void close_history(struct history *history)
{
    struct connection_source *connections = ((struct stored_history *)history)->connections;
    if (connections->close != NULL) {
        connections->close(connections);
    }
    free(history);
}

struct history *tables_open_history(struct connection_source *connections, int64_t room_id,
                                    uint64_t first_tick, uint64_t last_tick)
{
    struct stored_history *it = allocate(1, sizeof *it);
    it->connections = connections;
    it->room_id = room_id;
    it->history = (struct history){.first_tick = first_tick,
                                   .last_tick = last_tick,
                                   .read_page = read_page,
                                   .read_snapshot = read_snapshot,
                                   .close = close_history};
    return &it->history;
}
