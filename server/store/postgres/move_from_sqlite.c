/* Moving a data folder into PostgreSQL. */
#include "codec/log/playback.h"
#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"

/* A room keeps its id. `types` has a letter for each column: integer, or bytes. */
static const struct table_copy {
    const char *types;
    const char *from;
    const char *to;
} copies[] = {
    {"ibbii", "SELECT id, name, record, first_tick, last_tick FROM rooms WHERE name IS NOT NULL",
     "INSERT INTO rooms (id, name, record, first_tick, last_tick) VALUES ($1, $2, $3, $4, $5)"},
    {"iiiiiiiiiiiiibb", "SELECT room, " PLAYER_NUMBERS ", name, token_hash FROM players",
     "INSERT INTO players (room, " PLAYER_NUMBERS ", name, token_hash)"
     " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)"},
    {"iiib", "SELECT room, last_tick, first_tick, packed FROM pages",
     "INSERT INTO pages (room, last_tick, first_tick, packed) VALUES ($1, $2, $3, $4)"},
    {"iiib", "SELECT room, tick, is_restore, packed FROM snapshots",
     "INSERT INTO snapshots (room, tick, is_restore, packed) VALUES ($1, $2, $3, $4)"},
    {"bb", "SELECT name, value FROM settings",
     "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2"},
    {0},
};

/* Answers pile up in memory until they are waited for. */
enum { ROWS_PER_WAIT = 1000 };

struct move {
    struct connection_source connections;
    struct database *source;
    struct database *target;
    moved_listener *on_moved;
};

static bool copy_row(const struct query *row, const struct table_copy *copy,
                     struct database *target, struct error *error)
{
    struct query query = query_of(target, copy->to);
    for (int i = 0; copy->types[i] != '\0'; i++) {
        if (copy->types[i] == 'i') {
            query_put(&query, (struct value){.integer = query_integer(row, i)});
        } else {
            const struct bytes bytes = query_bytes(row, i);
            query_put_blob(&query, bytes.size > 0 ? bytes : bytes_of_string(""));
        }
    }
    return query_run(query, error);
}

static bool copy_table(const struct move *move, const struct table_copy *copy, struct error *error)
{
    struct query rows = query_of(move->source, copy->from);
    bool is_copied = true;
    for (int64_t count = 1; is_copied && query_next(&rows); count++) {
        is_copied = copy_row(&rows, copy, move->target, error) &&
                    (count % ROWS_PER_WAIT != 0 || database_execute(move->target, "SELECT", error));
    }
    return query_end(&rows, error) && is_copied;
}

static struct database *lend_target(struct connection_source *connections, struct error *error)
{
    (void)error;
    return ((struct move *)connections)->target;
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

static bool verify_room(void *context, const struct stored_room *room, struct error *error)
{
    struct move *move = context;
    struct history *history =
        tables_open_history(&move->connections, room->id, room->first_tick, room->last_tick);
    struct playback *playback = playback_create(history, &(struct playback_options){0});
    struct query snapshots = QUERY(
        move->source, "SELECT tick FROM snapshots WHERE room = $1 AND tick > $2 ORDER BY tick",
        room->id, (int64_t)room->first_tick);
    struct error later;
    bool is_verified = play_through(playback, room, &snapshots, error);
    is_verified &= query_end(&snapshots, is_verified ? error : &later);
    playback_destroy(playback);
    history->close(history);
    if (is_verified) {
        move->on_moved(room);
    }
    return is_verified || FAIL_AT(error, "room \"%s\"", room->name);
}

/* What deleted rooms have left would be in the way of the ids that come. */
static bool clear_target(struct database *target, struct error *error)
{
    int64_t count = 0;
    return query_read(query_of(target, "SELECT (SELECT count(*) FROM rooms WHERE name IS NOT NULL)"
                                       " + (SELECT count(*) FROM nodes WHERE expires > now())"),
                      &count, error) &&
           (count == 0 || FAIL(error, "store_in_use",
                               "that database has rooms or running nodes: move into a new one, "
                               "before any server starts on it")) &&
           database_execute(target, "TRUNCATE rooms, players, pages, snapshots, growth", error);
}

static bool copy_and_verify(struct move *move, struct error *error)
{
    bool is_done = clear_target(move->target, error);
    for (const struct table_copy *it = copies; is_done && it->types != NULL; it++) {
        is_done = copy_table(move, it, error);
    }
    return is_done &&
           database_execute(move->target, "SELECT setval('rooms_id_seq', max(id)) FROM rooms",
                            error) &&
           tables_visit_rooms(query_of(move->source,
                                       "SELECT id, name, record, first_tick, last_tick, 0, 0"
                                       " FROM rooms WHERE name IS NOT NULL ORDER BY id"),
                              verify_room, move, error);
}

bool store_move(const struct store_options *options, moved_listener *on_moved, struct error *error)
{
    struct move move = {.connections.lend = lend_target, .on_moved = on_moved};
    char path[PATH_MAX];
    move.source = folder_locate(options->folder, false, path, error)
                      ? sqlite_open(path, SQLITE_OPEN_READONLY, error)
                      : NULL;
    if (move.source == NULL) {
        return FAIL_AT(error, "no rooms were found in %s", options->folder);
    }
    /* As a server would, this keeps others out, updates the schema and sweeps. */
    struct store *folder =
        sqlite_store_open(&(struct store_options){.folder = options->folder}, error);
    move.target = folder != NULL ? postgres_connect(options->url, 0, 0, error) : NULL;
    const bool is_moved = move.target != NULL && postgres_lock_and_migrate(move.target, error) &&
                          database_begin(move.target, error) &&
                          database_end(move.target, copy_and_verify(&move, error), error);
    database_close(move.target);
    database_close(move.source);
    if (folder != NULL) {
        folder->close(folder);
    }
    return is_moved;
}
