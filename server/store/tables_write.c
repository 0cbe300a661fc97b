/* Adding a batch to the tables, and removing what is no longer wanted. */
#include "codec/log/cadence.h"
#include "sim/world.h"
#include "store/tables.h"

enum {
    MINUTE_TICKS = 60 * TICKS_PER_SECOND,
    HOUR_TICKS = 60 * MINUTE_TICKS,
    THINNING_AGE_TICKS = 3 * HOUR_TICKS,
    THIN_SPACING_TICKS = 2 * MINUTE_TICKS,
};

static bool write_player(struct database *database, int64_t room, const struct saved_player *player,
                         struct error *error)
{
    const bool is_removed =
        query_run(QUERY(database, "DELETE FROM players WHERE room = $1 AND number = $2", room,
                        player->number),
                  error);
    if (!is_removed || player->is_forgotten) {
        return is_removed;
    }
    const struct profile *it = &player->profile;
    const int host_marks =
        (it->is_chosen ? HOST_MARK_CHOSEN : 0) | (it->is_muted ? HOST_MARK_MUTED : 0);
    struct query query =
        QUERY(database,
              "INSERT INTO players (room, " PLAYER_NUMBERS ", name, token_hash)"
              " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)",
              room, player->number, player->role, player->seq, player->is_present, it->is_owner,
              host_marks, it->is_banned, it->is_address_banned, (int64_t)it->address_hash,
              it->paint.sixtieths, (int64_t)it->paint.tick, (int64_t)it->identity);
    query_put_text(&query, bytes_of_string(player->name));
    query_put_blob(&query, (struct bytes){player->token_hash, TOKEN_HASH_BYTES});
    return query_run(query, error);
}

static bool write_page(struct database *database, int64_t room, const struct page *page,
                       const struct buffer *compressed, struct error *error)
{
    struct query query =
        QUERY(database,
              "INSERT INTO pages (room, first_tick, last_tick, packed) VALUES ($1, $2, $3, $4)"
              " ON CONFLICT (room, last_tick) DO UPDATE SET first_tick = $2, packed = $4",
              room, (int64_t)page->first_tick, (int64_t)page->last_tick);
    query_put_blob(&query, buffer_bytes(compressed));
    return query_run(query, error);
}

static bool write_snapshot(struct database *database, int64_t room,
                           const struct stored_snapshot *snapshot, const struct buffer *compressed,
                           struct error *error)
{
    struct query query =
        QUERY(database,
              "INSERT INTO snapshots (room, tick, is_restore, packed) VALUES ($1, $2, $3, $4)"
              " ON CONFLICT (room, tick) DO UPDATE SET is_restore = $3, packed = $4",
              room, (int64_t)snapshot->tick, snapshot->is_restore);
    query_put_blob(&query, buffer_bytes(compressed));
    return query_run(query, error);
}

/* It stays if the history has come to start there. */
static bool remove_superseded(struct database *database, int64_t room, uint64_t tick,
                              struct error *error)
{
    return tick == 0 ||
           query_run(QUERY(database,
                           "DELETE FROM snapshots WHERE room = $1 AND tick = $2 AND is_restore = 0"
                           " AND tick > (SELECT first_tick FROM rooms WHERE id = $1)",
                           room, (int64_t)tick),
                     error);
}

/* Of the snapshots that have lately grown old, it keeps the first in each stretch of ticks. Those
   of restores cannot be rebuilt, and all stay. */
static bool thin_snapshots(struct database *database, int64_t room, int64_t tick,
                           struct error *error)
{
    return query_run(QUERY(database,
                           "DELETE FROM snapshots AS it"
                           " WHERE room = $1 AND tick BETWEEN $2 - $3 AND $2 AND is_restore = 0"
                           " AND EXISTS (SELECT 1 FROM snapshots WHERE room = $1"
                           "  AND tick BETWEEN it.tick - it.tick % $4 AND it.tick - 1)",
                           room, tick - THINNING_AGE_TICKS, HOUR_TICKS, THIN_SPACING_TICKS),
                     error);
}

/* Makes the history start at the snapshot of this tick. 0 leaves it whole. */
static bool start_history_at(struct database *database, struct store_write *write, int64_t start,
                             struct error *error)
{
    if (start == 0) {
        return true;
    }
    write->first_tick = (uint64_t)start;
    const char *const cuts[] = {"DELETE FROM pages WHERE room = $1 AND last_tick < $2",
                                "DELETE FROM snapshots WHERE room = $1 AND tick < $2",
                                "UPDATE rooms SET first_tick = $2 WHERE id = $1", NULL};
    bool is_done = true;
    for (const char *const *it = cuts; is_done && *it != NULL; it++) {
        is_done = query_run(QUERY(database, *it, write->room_id, start), error);
    }
    return is_done;
}

/* It waits for an excess of an eighth, so that the start seldom moves under a download. And it cuts
   about an hour at most, so that a new limit on a long history holds up no save. */
static bool trim_to_age(struct database *database, struct store_write *write, int64_t keep_ticks,
                        struct error *error)
{
    const int64_t room = write->room_id;
    int64_t start = 0;
    if (!query_read(QUERY(database,
                          "SELECT max(tick) FROM snapshots JOIN rooms ON id = room"
                          " WHERE room = $1 AND first_tick < $2 - $3"
                          " AND tick > first_tick AND tick <= $2 AND tick <= first_tick + $4",
                          room, (int64_t)write->batch->snapshot.tick - keep_ticks, keep_ticks / 8,
                          HOUR_TICKS),
                    &start, error)) {
        return false;
    }
    return start_history_at(database, write, start, error);
}

/* Keeps the latest history that fits, and at least the latest snapshot. Weighing a history is slow,
   so that waits until it has grown by an eighth of the limit. */
static bool trim_to_size(struct database *database, struct store_write *write,
                         const struct compressed_batch *compressed, int64_t max_bytes,
                         struct error *error)
{
    const int64_t room = write->room_id;
    int64_t grown = 0;
    int64_t start = 0;
    if (!query_run(QUERY(database,
                         "INSERT INTO growth VALUES ($1, $2)"
                         " ON CONFLICT (room) DO UPDATE SET bytes = growth.bytes + $2",
                         room, (int64_t)(compressed->page.size + compressed->snapshot.size)),
                   error)) {
        return false;
    }
    if (!batch_has_snapshot(write->batch)) {
        return true;
    }
    return query_read(QUERY(database, "SELECT bytes FROM growth WHERE room = $1", room), &grown,
                      error) &&
           (grown < max_bytes / 8 ||
            (query_run(QUERY(database, "DELETE FROM growth WHERE room = $1", room), error) &&
             query_read(QUERY(database,
                              "SELECT coalesce(min(tick), $3) FROM"
                              " (SELECT *, sum(size) OVER (ORDER BY tick DESC) AS total FROM"
                              "  (SELECT tick, length(packed) AS size, 1 AS is_snapshot"
                              "    FROM snapshots WHERE room = $1 UNION ALL"
                              "   SELECT last_tick, length(packed), 0 FROM pages WHERE room = $1)"
                              "  AS parts) AS totals WHERE is_snapshot = 1 AND total <= $2",
                              room, max_bytes, (int64_t)write->batch->snapshot.tick),
                        &start, error) &&
             start_history_at(database, write, start, error)));
}

bool tables_write_batch(struct database *database, struct store_write *write,
                        const struct compressed_batch *compressed,
                        const struct store_options *options, struct error *error)
{
    const uint64_t keep_ticks = options->keep_ticks;
    const int64_t max_bytes = (int64_t)options->max_room_megabytes * MEGABYTE;
    const struct batch *batch = write->batch;
    const int64_t room = write->room_id;
    const int64_t tick = (int64_t)batch->page.last_tick;
    write->snapshot_bytes = compressed->snapshot.size;
    struct query query = QUERY(
        database, "UPDATE rooms SET last_tick = $2, record = coalesce($3, record) WHERE id = $1",
        room, tick);
    query_put_text(&query, buffer_bytes(&batch->record));
    bool is_done = query_run(query, error);
    for (size_t i = 0; is_done && i < batch->player_count; i++) {
        is_done = write_player(database, room, &batch->players[i], error);
    }
    if (is_done && batch_has_page(batch)) {
        is_done = write_page(database, room, &batch->page, &compressed->page, error);
    }
    if (is_done && batch_has_snapshot(batch)) {
        is_done = remove_superseded(database, room, batch->superseded_tick, error) &&
                  write_snapshot(database, room, &batch->snapshot, &compressed->snapshot, error) &&
                  thin_snapshots(database, room, tick, error) &&
                  (keep_ticks == 0 || trim_to_age(database, write, (int64_t)keep_ticks, error));
    }
    return is_done &&
           (max_bytes == 0 || trim_to_size(database, write, compressed, max_bytes, error));
}

static bool write_empty_pages(struct database *database, int64_t room, uint64_t first_tick,
                              uint64_t end_tick, struct error *error)
{
    struct page_writer *writer = page_writer_create(first_tick);
    bool is_done = true;
    for (uint64_t tick = first_tick; is_done && tick < end_tick;) {
        tick = end_tick - tick > MAX_PAGE_TICKS ? tick + MAX_PAGE_TICKS : end_tick;
        struct batch empty = {.page = page_writer_finish(writer, tick - 1)};
        struct compressed_batch compressed = batch_compress(&empty);
        is_done = write_page(database, room, &empty.page, &compressed.page, error);
        compressed_batch_free(&compressed);
        buffer_free(&empty.page.events);
    }
    page_writer_destroy(writer);
    return is_done;
}

bool tables_prepare_fresh_start(struct database *database, struct store_write *write,
                                struct error *error)
{
    const int64_t room = write->room_id;
    const int64_t tick = (int64_t)write->batch->page.first_tick;
    int64_t end = 0; /* the first tick after the pages that stay */
    return query_run(QUERY(database, "DELETE FROM players WHERE room = $1", room), error) &&
           query_run(
               QUERY(database, "DELETE FROM pages WHERE room = $1 AND last_tick >= $2", room, tick),
               error) &&
           query_read(QUERY(database, "SELECT max(last_tick) + 1 FROM pages WHERE room = $1", room),
                      &end, error) &&
           query_run(
               QUERY(database, "DELETE FROM snapshots WHERE room = $1 AND tick >= $2", room, end),
               error) &&
           (end == 0 ? start_history_at(database, write, tick, error)
                     : write_empty_pages(database, room, (uint64_t)end, (uint64_t)tick, error));
}

bool tables_add_room(struct database *database, struct stored_room *room, struct batch *first,
                     const struct compressed_batch *compressed, const struct store_options *options,
                     struct error *error)
{
    room->id = 0;
    room->snapshot_bytes = compressed->snapshot.size;
    room->first_tick = room->last_tick = first->snapshot.tick;
    struct query query = QUERY(database,
                               "INSERT INTO rooms (first_tick, last_tick, name, record)"
                               " VALUES ($1, $1, $2, $3) ON CONFLICT DO NOTHING RETURNING id",
                               (int64_t)room->first_tick);
    query_put_text(&query, bytes_of_string(room->name));
    query_put_text(&query, room->record);
    return query_read(query, &room->id, error) &&
           (room->id != 0 ||
            FAIL(error, "name_taken", "there is a room \"%s\" already", room->name)) &&
           tables_write_batch(database, &(struct store_write){.room_id = room->id, .batch = first},
                              compressed, options, error);
}
