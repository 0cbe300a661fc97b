#include "store/copy/copy.h"

#include <unistd.h>

#include "codec/log/playback.h"
#include "store/copy/pass.h"
#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"

struct copy_reader {
    struct connection_source connections;
    const struct pass *pass;
};

static struct database *lend_copy(struct connection_source *connections, struct error *error)
{
    (void)error;
    return ((struct copy_reader *)connections)->pass->source;
}

/* Steps from the first tick to the last, and compares each snapshot that it passes. */
static bool play_through(struct playback *playback, const struct stored_room *room,
                         struct query *snapshots, struct error *error)
{
    bool is_well = playback_seek(playback, room->first_tick, error);
    bool has_snapshot = query_next(snapshots);
    for (uint64_t tick = room->first_tick + 1; is_well && tick <= room->last_tick; tick++) {
        is_well = playback_step(playback, error);
        if (is_well && has_snapshot && (uint64_t)query_integer(snapshots, 0) == tick) {
            is_well = playback_check_snapshot(playback, error);
            has_snapshot = query_next(snapshots);
        }
    }
    return is_well;
}

static bool play_room(void *context, const struct stored_room *room, struct error *error)
{
    struct copy_reader *it = context;
    struct history *history =
        tables_open_history(&it->connections, room->id, room->first_tick, room->last_tick);
    struct playback *playback = playback_create(history, &(struct playback_options){0});
    struct query snapshots = QUERY(
        it->pass->source, "SELECT tick FROM snapshots WHERE room = $1 AND tick > $2 ORDER BY tick",
        room->id, (int64_t)room->first_tick);
    struct error later;
    bool is_played = play_through(playback, room, &snapshots, error);
    is_played &= query_end(&snapshots, is_played ? error : &later);
    playback_destroy(playback);
    history->close(history);
    if (is_played && it->pass->options->on_played != NULL) {
        it->pass->options->on_played(room);
    }
    return is_played || FAIL_AT(error, "room \"%s\"", room->name);
}

/* A second pass, over the copy, must find no damage, and the same rows unless some were mended. */
static bool verify(const struct pass *first, struct database *copy, struct error *error)
{
    struct copy_options options = *first->options;
    options.on_damage = NULL;
    struct pass pass = {
        .options = &options, .source = copy, .is_source_sqlite = options.to.url == NULL};
    if (!pass_run(&pass, error)) {
        return FAIL_AT(error, "reading the copy back");
    }
    if (pass.totals.damages > 0 || pass.totals.rooms != first->totals.rooms ||
        (first->totals.losses == 0 && pass.digest != first->digest)) {
        return FAIL(error, "store_failed", "the copy does not read back as it was written");
    }
    return !options.is_move ||
           tables_visit_rooms(query_of(copy, LIVING_ROOMS), play_room,
                              &(struct copy_reader){{.lend = lend_copy}, &pass}, error);
}

static bool fill(struct pass *pass, struct error *error)
{
    if (!pass_run(pass, error)) {
        return false;
    }
    if (pass->totals.losses > 0 && !pass->options->accepts_loss) {
        *error = pass->first_loss;
        return false;
    }
    return true;
}

static bool copy_to_postgres(struct pass *pass, struct error *error)
{
    struct database *target = pass->target = postgres_begin_filling(pass->options->to.url, error);
    const bool is_copied =
        target != NULL &&
        database_end(target,
                     fill(pass, error) &&
                         database_execute(
                             target, "SELECT setval('rooms_id_seq', max(id)) FROM rooms", error) &&
                         verify(pass, target, error),
                     error);
    database_close(target);
    return is_copied;
}

static bool fill_draft(void *context, const char *path, struct error *error)
{
    struct pass *pass = context;
    struct database *target = pass->target = sqlite_open(path, SQLITE_OPEN_READWRITE, error);
    const bool is_filled = target != NULL && database_begin(target, error) &&
                           database_end(target, fill(pass, error), error);
    database_close(target);
    struct database *copy = is_filled ? sqlite_begin_reading(path, error) : NULL;
    const bool is_verified = copy != NULL && verify(pass, copy, error);
    database_close(copy);
    return is_verified;
}

static bool copy_to_sqlite(struct pass *pass, struct error *error)
{
    const char *folder = pass->options->to.folder;
    const int lock = store_make_folder(folder, error) ? folder_lock(folder, error) : -1;
    const bool is_copied = lock >= 0 && folder_make_database(folder, fill_draft, pass, error);
    if (lock >= 0) {
        close(lock);
    }
    return is_copied;
}

/* A move holds the folder's lock, as a server would. */
static struct database *open_source(const struct copy_options *options, int *lock,
                                    struct error *error)
{
    const struct store_place *from = &options->from;
    if (from->url != NULL) {
        return postgres_begin_reading(from->url, options->is_move, error);
    }
    char path[PATH_MAX];
    if (!folder_locate(from->folder, false, path, error) ||
        (options->is_move && (*lock = folder_lock(from->folder, error)) < 0)) {
        return NULL;
    }
    struct database *source = sqlite_begin_reading(path, error);
    if (source == NULL) {
        error_prefix(error, "%s", path);
    }
    return source;
}

static bool copy_source(struct pass *pass, struct error *error)
{
    if (pass->options->to.url != NULL) {
        return copy_to_postgres(pass, error);
    }
    return pass->options->to.folder != NULL ? copy_to_sqlite(pass, error) : pass_run(pass, error);
}

bool store_copy(const struct copy_options *options, struct copy_totals *totals, struct error *error)
{
    int lock = -1;
    struct pass pass = {.options = options,
                        .source = open_source(options, &lock, error),
                        .is_source_sqlite = options->from.url == NULL};
    const bool is_done = pass.source != NULL && copy_source(&pass, error);
    database_close(pass.source);
    if (lock >= 0) {
        close(lock);
    }
    *totals = pass.totals;
    return is_done;
}
