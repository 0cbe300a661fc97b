/* Making a history with gaps playable. A gap is bridged to the next snapshot, by pages in which
   nobody draws and then a restore. With no snapshot after it, the history ends there. */
#include <inttypes.h>

#include "codec/log/cadence.h"
#include "store/copy/pass.h"

enum { NO_TICK = -1 };

static bool find_snapshot(struct pass *pass, const struct stored_room *room, int64_t from,
                          int64_t *tick, struct error *error)
{
    *tick = NO_TICK;
    return query_read(QUERY(pass->catalogue,
                            "SELECT tick FROM snapshots WHERE room = $1 AND tick BETWEEN $2 AND $3"
                            " ORDER BY tick LIMIT 1",
                            room->id, from, (int64_t)room->last_tick),
                      tick, error);
}

/* Moves `tick` on to the first that cannot be played: it has no page, or its page has a restore
   that has no snapshot. */
static bool find_gap(struct pass *pass, const struct stored_room *room, int64_t *tick,
                     struct error *error)
{
    struct query pages =
        QUERY(pass->catalogue,
              "SELECT first_tick, last_tick, EXISTS (SELECT 1 FROM restores AS it"
              "  WHERE room = $1 AND tick BETWEEN max(first_tick, $2) AND last_tick"
              "  AND NOT EXISTS"
              "  (SELECT 1 FROM snapshots WHERE room = $1 AND tick = it.tick))"
              " FROM pages WHERE room = $1 AND last_tick >= $2 ORDER BY last_tick",
              room->id, *tick);
    while (query_next(&pages) && query_integer(&pages, 0) <= *tick &&
           query_integer(&pages, 2) == 0) {
        *tick = query_integer(&pages, 1) + 1;
    }
    return query_end(&pages, error);
}

static bool write_page(struct database *target, int64_t room, struct page page, struct error *error)
{
    struct compressed_batch compressed = batch_compress(&(struct batch){.page = page});
    struct query query = QUERY(
        target, "INSERT INTO pages (room, last_tick, first_tick, packed) VALUES ($1, $2, $3, $4)",
        room, (int64_t)page.last_tick, (int64_t)page.first_tick);
    query_put_blob(&query, buffer_bytes(&compressed.page));
    const bool is_written = query_run(query, error);
    compressed_batch_free(&compressed);
    buffer_free(&page.events);
    return is_written;
}

/* There is a snapshot of `last`. */
static bool bridge(struct database *target, int64_t room, int64_t first, int64_t last,
                   struct error *error)
{
    bool is_done =
        query_run(QUERY(target, "DELETE FROM pages WHERE room = $1 AND last_tick BETWEEN $2 AND $3",
                        room, first, last),
                  error) &&
        query_run(QUERY(target, "UPDATE snapshots SET is_restore = 1 WHERE room = $1 AND tick = $2",
                        room, last),
                  error);
    struct page_writer *writer = page_writer_create((uint64_t)first);
    for (int64_t end = first + MAX_PAGE_TICKS - 1; is_done && end < last; end += MAX_PAGE_TICKS) {
        is_done = write_page(target, room, page_writer_finish(writer, (uint64_t)end), error);
    }
    const struct restore restore = {
        .cause = RESTORE_SCENE, .from_tick = (uint64_t)last, .stroke = NO_STROKE};
    page_writer_add(
        writer, &(struct event){.kind = EVENT_RESTORE, .tick = (uint64_t)last, .restore = restore});
    is_done =
        is_done && write_page(target, room, page_writer_finish(writer, (uint64_t)last), error);
    page_writer_destroy(writer);
    return is_done;
}

/* Removes what lies outside these ticks. */
static bool keep_only(struct pass *pass, int64_t room, int64_t first, int64_t last,
                      struct error *error)
{
    return pass->target == NULL ||
           (query_run(QUERY(pass->target,
                            "DELETE FROM pages WHERE room = $1 AND last_tick NOT BETWEEN $2 AND $3",
                            room, first, last),
                      error) &&
            query_run(QUERY(pass->target,
                            "DELETE FROM snapshots WHERE room = $1 AND tick NOT BETWEEN $2 AND $3",
                            room, first, last),
                      error));
}

static void note_gap(struct pass *pass, const struct stored_room *room, uint64_t first,
                     uint64_t last, const char *outcome)
{
    note_damage(pass, COSTS_DATA,
                "room \"%s\": its history is damaged from %s to %s (ticks %" PRIu64 " to %" PRIu64
                "), %s",
                room->name, play_time(first).text, play_time(last).text, first, last, outcome);
}

static bool mend_gaps(struct pass *pass, struct stored_room *room, struct error *error)
{
    for (int64_t tick = (int64_t)room->first_tick;;) {
        int64_t snapshot = NO_TICK;
        if (!find_gap(pass, room, &tick, error) ||
            !find_snapshot(pass, room, tick, &snapshot, error)) {
            return false;
        }
        if ((uint64_t)tick > room->last_tick) {
            return true;
        }
        if (snapshot == NO_TICK) {
            note_gap(pass, room, (uint64_t)tick, room->last_tick,
                     "its end, so the world goes back to before that");
            room->last_tick = (uint64_t)tick - 1;
            return true;
        }
        note_gap(pass, room, (uint64_t)tick, (uint64_t)snapshot, "so replays miss that drawing");
        if (pass->target != NULL && !bridge(pass->target, room->id, tick, snapshot, error)) {
            return false;
        }
        tick = snapshot + 1;
    }
}

bool mend_history(struct pass *pass, struct stored_room *room, bool *is_kept, struct error *error)
{
    const int losses = pass->totals.losses;
    int64_t start = NO_TICK;
    if (!find_snapshot(pass, room, (int64_t)room->first_tick, &start, error)) {
        return false;
    }
    *is_kept = start != NO_TICK;
    if (!*is_kept) {
        note_damage(pass, COSTS_DATA, "room \"%s\": every snapshot is damaged, so the room is lost",
                    room->name);
        return keep_only(pass, room->id, NO_TICK, NO_TICK, error);
    }
    if ((uint64_t)start > room->first_tick) {
        note_gap(pass, room, room->first_tick, (uint64_t)start - 1, "so it starts after that");
        room->first_tick = (uint64_t)start;
    }
    return mend_gaps(pass, room, error) &&
           (pass->totals.losses == losses ||
            keep_only(pass, room->id, start, (int64_t)room->last_tick, error));
}
