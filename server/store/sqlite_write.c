/* Adding a batch to the tables, and removing what is no longer wanted. */
#include "sim/world.h"
#include "store/sqlite_store.h"

enum {
    MINUTE_TICKS = 60 * TICKS_PER_SECOND,
    HOUR_TICKS = 60 * MINUTE_TICKS,
    THINNING_AGE_TICKS = 3 * HOUR_TICKS,
    THIN_SPACING_TICKS = 2 * MINUTE_TICKS,
    SWEPT_PAGES = 2048,
    SWEPT_SNAPSHOTS = 16,
};

static bool write_player(sqlite3 *database, int64_t room, const struct saved_player *player,
                         struct error *error)
{
    if (player->is_forgotten) {
        return query_run(QUERY(database, "DELETE FROM players WHERE room = ?1 AND number = ?2",
                               room, player->number),
                         error);
    }
    const struct dossier *it = &player->dossier;
    struct query query =
        QUERY(database,
              "REPLACE INTO players (room, number, role, seq, is_present, is_owner, is_chosen,"
              " is_banned, is_address_banned, address_hash, paint_sixtieths, paint_tick,"
              " identity_hash, name, token_hash)"
              " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, :name, :hash)",
              room, player->number, player->role, player->seq, player->is_present, it->is_owner,
              it->is_chosen, it->is_banned, it->is_address_banned, (int64_t)it->address_hash,
              it->paint.sixtieths, (int64_t)it->paint.tick, (int64_t)it->identity);
    query_put_text(&query, ":name", bytes_of_string(player->name));
    query_put_blob(&query, ":hash", (struct bytes){player->token_hash, TOKEN_HASH_BYTES});
    return query_run(query, error);
}

static bool write_page(sqlite3 *database, int64_t room, const struct page *page,
                       const struct buffer *packed, struct error *error)
{
    struct query query = QUERY(
        database,
        "REPLACE INTO pages (room, first_tick, last_tick, packed) VALUES (?1, ?2, ?3, :packed)",
        room, (int64_t)page->first_tick, (int64_t)page->last_tick);
    query_put_blob(&query, ":packed", buffer_bytes(packed));
    return query_run(query, error);
}

static bool write_snapshot(sqlite3 *database, int64_t room, const struct stored_snapshot *snapshot,
                           const struct buffer *packed, struct error *error)
{
    struct query query = QUERY(
        database,
        "REPLACE INTO snapshots (room, tick, is_restore, packed) VALUES (?1, ?2, ?3, :packed)",
        room, (int64_t)snapshot->tick, snapshot->is_restore);
    query_put_blob(&query, ":packed", buffer_bytes(packed));
    return query_run(query, error);
}

/* Of the snapshots that have lately grown old, it keeps the first in each stretch of ticks. Those
   of restores cannot be rebuilt, and all stay. */
static bool thin(sqlite3 *database, int64_t room, int64_t tick, struct error *error)
{
    return query_run(QUERY(database,
                           "DELETE FROM snapshots AS it"
                           " WHERE room = ?1 AND tick BETWEEN ?2 - ?3 AND ?2 AND NOT is_restore"
                           " AND EXISTS (SELECT 1 FROM snapshots WHERE room = ?1"
                           "  AND tick BETWEEN it.tick - it.tick % ?4 AND it.tick - 1)",
                           room, tick - THINNING_AGE_TICKS, HOUR_TICKS, THIN_SPACING_TICKS),
                     error);
}

/* Makes the history start at the snapshot of this tick. 0 leaves it whole. */
static bool cut(sqlite3 *database, struct store_write *write, int64_t start, struct error *error)
{
    if (start == 0) {
        return true;
    }
    write->first_tick = (uint64_t)start;
    const char *const cuts[] = {"DELETE FROM pages WHERE room = ?1 AND last_tick < ?2",
                                "DELETE FROM snapshots WHERE room = ?1 AND tick < ?2",
                                "UPDATE rooms SET first_tick = ?2 WHERE id = ?1", NULL};
    bool is_done = true;
    for (const char *const *it = cuts; is_done && *it != NULL; it++) {
        is_done = query_run(QUERY(database, *it, write->room_id, start), error);
    }
    return is_done;
}

/* It waits for an excess of an eighth, so that the start seldom moves under a download. And it cuts
   about an hour at most, so that a new limit on a long history holds up no save. */
static bool shorten(sqlite3 *database, struct store_write *write, int64_t keep_ticks,
                    struct error *error)
{
    const int64_t room = write->room_id;
    int64_t start = 0;
    if (!query_read(QUERY(database,
                          "SELECT max(tick) FROM snapshots JOIN rooms ON id = room"
                          " WHERE room = ?1 AND first_tick < ?2 - ?3"
                          " AND tick > first_tick AND tick <= min(?2, first_tick + ?4)",
                          room, (int64_t)write->batch->snapshot.tick - keep_ticks, keep_ticks / 8,
                          HOUR_TICKS),
                    &start, error)) {
        return false;
    }
    return cut(database, write, start, error);
}

/* Keeps the latest history that fits, and at least the latest snapshot. Weighing a history is slow,
   so that waits until it has grown by an eighth of the limit. */
static bool lighten(sqlite3 *database, struct store_write *write, const struct packed_batch *packed,
                    int64_t max_bytes, struct error *error)
{
    const int64_t room = write->room_id;
    int64_t grown = 0;
    int64_t start = 0;
    if (!query_run(QUERY(database,
                         "INSERT INTO growth VALUES (?1, ?2)"
                         " ON CONFLICT DO UPDATE SET bytes = bytes + ?2",
                         room, (int64_t)(packed->page.size + packed->snapshot.size)),
                   error)) {
        return false;
    }
    if (!batch_has_snapshot(write->batch)) {
        return true;
    }
    return query_read(QUERY(database, "SELECT bytes FROM growth WHERE room = ?1", room), &grown,
                      error) &&
           (grown < max_bytes / 8 ||
            (query_run(QUERY(database, "DELETE FROM growth WHERE room = ?1", room), error) &&
             query_read(QUERY(database,
                              "SELECT coalesce(min(tick), ?3) FROM"
                              " (SELECT *, sum(size) OVER (ORDER BY tick DESC) AS total FROM"
                              "  (SELECT tick, length(packed) AS size, 1 AS is_snapshot"
                              "    FROM snapshots WHERE room = ?1 UNION ALL"
                              "   SELECT last_tick, length(packed), 0 FROM pages WHERE room = ?1))"
                              " WHERE is_snapshot AND total <= ?2",
                              room, max_bytes, (int64_t)write->batch->snapshot.tick),
                        &start, error) &&
             cut(database, write, start, error)));
}

bool sqlite_write_batch(sqlite3 *database, struct store_write *write,
                        const struct packed_batch *packed, const struct store_options *options,
                        struct error *error)
{
    const uint64_t keep_ticks = options->keep_ticks;
    const int64_t max_bytes = (int64_t)options->max_room_megabytes * MEGABYTE;
    const struct batch *batch = write->batch;
    const int64_t room = write->room_id;
    const int64_t tick = (int64_t)batch->page.last_tick;
    struct query query = QUERY(database,
                               "UPDATE rooms SET last_tick = ?2, record = coalesce(:record, record)"
                               " WHERE id = ?1 AND name IS NOT NULL",
                               room, tick);
    query_put_text(&query, ":record", buffer_bytes(&batch->record));
    bool is_done = query_run(query, error);
    if (!is_done || sqlite3_changes(database) == 0) {
        return is_done;
    }
    for (size_t i = 0; is_done && i < batch->player_count; i++) {
        is_done = write_player(database, room, &batch->players[i], error);
    }
    if (is_done && batch_has_page(batch)) {
        is_done = write_page(database, room, &batch->page, &packed->page, error);
    }
    if (is_done && batch_has_snapshot(batch)) {
        is_done = write_snapshot(database, room, &batch->snapshot, &packed->snapshot, error) &&
                  thin(database, room, tick, error) &&
                  (keep_ticks == 0 || shorten(database, write, (int64_t)keep_ticks, error));
    }
    return is_done && (max_bytes == 0 || lighten(database, write, packed, max_bytes, error));
}

#define DELETED_ROOMS "(SELECT id FROM rooms WHERE name IS NULL)"
#define SWEEP(table)                       \
    "DELETE FROM " table " WHERE rowid IN" \
    " (SELECT rowid FROM " table " WHERE room IN " DELETED_ROOMS " LIMIT ?1)"

static bool sweep_some(sqlite3 *database, bool *has_more, struct error *error)
{
    const int changes = sqlite3_total_changes(database);
    if (!query_run(QUERY(database, SWEEP("pages"), SWEPT_PAGES), error) ||
        !query_run(QUERY(database, SWEEP("snapshots"), SWEPT_SNAPSHOTS), error)) {
        return false;
    }
    *has_more = sqlite3_total_changes(database) != changes;
    return database_execute(database,
                            *has_more ? "PRAGMA incremental_vacuum"
                                      : "DELETE FROM players WHERE room IN " DELETED_ROOMS ";"
                                        "DELETE FROM growth WHERE room IN " DELETED_ROOMS ";"
                                        "DELETE FROM rooms WHERE name IS NULL",
                            error);
}

/* A failure only leaves the rest for the next deletion, or the next start. */
bool sqlite_sweep(sqlite3 *database)
{
    struct error error;
    bool has_more = false;
    return database_begin(database, &error) &&
           database_end(database, sweep_some(database, &has_more, &error), &error) && has_more;
}
