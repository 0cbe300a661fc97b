/* Reading each table, judging its rows, and passing the sound ones on. */
#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

#include "codec/snapshot/snapshot.h"
#include "store/copy/pass.h"
#include "store/sqlite/sqlite.h"

/* A deleted room has no name. One that has lost its row has no ticks. */
static const char catalogue_tables[] =
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, name, record, first_tick, last_tick);"
    "CREATE TABLE pages (room, last_tick, first_tick, PRIMARY KEY (room, last_tick)) WITHOUT ROWID;"
    "CREATE TABLE snapshots (room, tick, PRIMARY KEY (room, tick)) WITHOUT ROWID;"
    "CREATE TABLE restores (room, tick, PRIMARY KEY (room, tick)) WITHOUT ROWID;"
    "BEGIN";

enum {
    ROWS_PER_WAIT = 1000, /* PostgreSQL's answers pile up in memory until they are waited for */
    NAME_SIZE = 64,
};

/* Writes the columns after the first. `types` has a letter for each: integer, text or blob. */
static bool copy_row(struct pass *pass, const struct query *row, const char *types,
                     const char *insert, struct error *error)
{
    struct query query = query_of(pass->target, insert);
    uint32_t checksum = 0;
    for (int i = 0; types[i] != '\0'; i++) {
        struct value value = {.type = VALUE_INTEGER};
        if (types[i] == 'i') {
            value.integer = query_integer(row, i + 1);
            checksum = libdeflate_crc32(checksum, &value.integer, sizeof value.integer);
        } else {
            const struct bytes bytes = query_bytes(row, i + 1);
            value.type = types[i] == 't' ? VALUE_TEXT : VALUE_BLOB;
            value.bytes = bytes.size > 0 ? bytes : bytes_of_string("");
            checksum = libdeflate_crc32(checksum, value.bytes.data, value.bytes.size);
        }
        query_put(&query, value);
    }
    pass->digest += checksum;
    return pass->target == NULL ||
           (query_run(query, error) && (++pass->row_count % ROWS_PER_WAIT != 0 ||
                                        database_execute(pass->target, "SELECT 1", error)));
}

/* Lists a page or a snapshot, and copies it, unless damage has given it the key of an earlier one.
 */
static bool keep_once(struct pass *pass, struct query listing, const struct query *row,
                      const char *insert, struct error *error)
{
    int64_t is_new = 0;
    return query_read(listing, &is_new, error) &&
           (!is_new || copy_row(pass, row, "iiib", insert, error));
}

static bool take_room(struct pass *pass, const struct query *row, struct error *error)
{
    const struct bytes record = query_bytes(row, 2);
    struct query query = QUERY(pass->catalogue, "INSERT INTO rooms VALUES ($1, $4, $5, $2, $3)",
                               query_integer(row, 0), query_integer(row, 3), query_integer(row, 4));
    query_put_text(&query, query_bytes(row, 1));
    query_put_text(&query, pass->options->is_record_sound(record) ? record : (struct bytes){0});
    return query_run(query, error);
}

/* What the catalogue knows of the room that a row belongs to. */
struct owner {
    bool is_wanted;
    bool has_record;
    char name[NAME_SIZE];
};

/* The index of names outlives the row. */
static void name_lost_room(struct pass *pass, int64_t room, char name[NAME_SIZE])
{
    struct error ignored;
    struct query query =
        QUERY(pass->source,
              "SELECT name FROM rooms INDEXED BY sqlite_autoindex_rooms_1 WHERE +id = $1", room);
    if (query_next(&query) && query_text(&query, 0) != NULL) {
        snprintf(name, NAME_SIZE, "%s", query_text(&query, 0));
    } else {
        snprintf(name, NAME_SIZE, "salvaged-%" PRId64, room);
    }
    query_end(&query, &ignored);
}

static bool find_owner(struct pass *pass, int64_t room, struct owner *owner, struct error *error)
{
    struct query query =
        QUERY(pass->catalogue, "SELECT name, record IS NOT NULL FROM rooms WHERE id = $1", room);
    *owner = (struct owner){0};
    if (!query_next(&query)) {
        owner->is_wanted = pass->has_lost_rooms;
    } else if (query_text(&query, 0) != NULL) {
        *owner = (struct owner){.is_wanted = true, .has_record = query_integer(&query, 1) != 0};
        snprintf(owner->name, sizeof owner->name, "%s", query_text(&query, 0));
    }
    return query_end(&query, error);
}

/* Only a snapshot can tell the size of a room that has lost its record. */
static bool replace_record(struct pass *pass, int64_t room, const char *name, struct bytes snapshot,
                           struct error *error)
{
    struct world *world = snapshot_read(snapshot, error);
    if (world == NULL) {
        return FAIL_AT(error, "room \"%s\"", name);
    }
    struct buffer record = {0};
    pass->options->make_record(&record, name, world_picture(world)->width,
                               world_picture(world)->height);
    world_destroy(world);
    note_damage(pass, COSTS_DATA,
                "room \"%s\": its record is damaged, so its title, keys and rules are lost", name);
    struct query query = QUERY(pass->catalogue,
                               "INSERT INTO rooms (id, name, record) VALUES ($1, $2, $3)"
                               " ON CONFLICT (id) DO UPDATE SET record = $3",
                               room);
    query_put_text(&query, bytes_of_string(name));
    query_put_text(&query, buffer_bytes(&record));
    const bool is_replaced = query_run(query, error);
    buffer_free(&record);
    return is_replaced;
}

static bool take_snapshot(struct pass *pass, const struct query *row, struct error *error)
{
    const int64_t room = query_integer(row, 1);
    const int64_t tick = query_integer(row, 2);
    struct owner owner;
    if (!find_owner(pass, room, &owner, error)) {
        return false;
    }
    if (!owner.is_wanted) {
        return true;
    }
    if (owner.name[0] == '\0') {
        name_lost_room(pass, room, owner.name);
    }
    struct buffer snapshot = {0};
    bool is_well = true;
    if (decompress(query_bytes(row, 4), &snapshot)) {
        is_well =
            (owner.has_record ||
             replace_record(pass, room, owner.name, buffer_bytes(&snapshot), error)) &&
            keep_once(
                pass,
                QUERY(pass->catalogue,
                      "INSERT OR IGNORE INTO snapshots VALUES ($1, $2) RETURNING 1", room, tick),
                row,
                "INSERT INTO snapshots (room, tick, is_restore, packed) VALUES ($1, $2, $3, $4)",
                error);
    } else {
        note_damage(pass, COSTS_NOTHING, "room \"%s\": its snapshot of %s is damaged", owner.name,
                    play_time((uint64_t)tick).text);
    }
    buffer_free(&snapshot);
    return is_well;
}

/* A restore cannot be played without its snapshot, and only the log says for sure where one is. */
static bool list_restores(struct pass *pass, int64_t room, const struct page *page, bool *is_sound,
                          struct error *error)
{
    struct page_reader *reader = page_reader_create(page);
    struct event event;
    enum reading reading = READ_OK;
    bool is_well = true;
    while (is_well && (reading = page_reader_next(reader, &event, error)) == READ_OK) {
        is_well = event.kind != EVENT_RESTORE ||
                  query_run(QUERY(pass->catalogue, "INSERT OR IGNORE INTO restores VALUES ($1, $2)",
                                  room, (int64_t)event.tick),
                            error);
    }
    page_reader_destroy(reader);
    *is_sound = reading == READ_END;
    return is_well && (*is_sound || strcmp(error->code, "too_new") != 0);
}

/* One that is not sound leaves a gap, which mend_history() finds. */
static bool take_page(struct pass *pass, const struct query *row, struct error *error)
{
    const int64_t room = query_integer(row, 1);
    const int64_t last_tick = query_integer(row, 2);
    const int64_t first_tick = query_integer(row, 3);
    struct page page = {.first_tick = (uint64_t)first_tick, .last_tick = (uint64_t)last_tick};
    struct owner owner;
    bool is_sound = false;
    const bool is_read = find_owner(pass, room, &owner, error) &&
                         (!owner.has_record || !decompress(query_bytes(row, 4), &page.events) ||
                          list_restores(pass, room, &page, &is_sound, error));
    buffer_free(&page.events);
    if (!is_read || !is_sound) {
        return is_read;
    }
    return keep_once(
        pass,
        QUERY(pass->catalogue, "INSERT OR IGNORE INTO pages VALUES ($1, $2, $3) RETURNING 1", room,
              last_tick, first_tick),
        row, "INSERT INTO pages (room, last_tick, first_tick, packed) VALUES ($1, $2, $3, $4)",
        error);
}

/* SQLite is read without its indexes, whose damage then costs nothing. What it skips is found as a
   gap, or by its own check. */
static bool read_sqlite_histories(struct pass *pass, struct error *error)
{
    bool has_skipped = false;
    return scan_rows(pass,
                     "SELECT rowid, room, tick, is_restore, packed FROM snapshots"
                     " WHERE rowid >= $1 ORDER BY rowid",
                     0, take_snapshot, &has_skipped, error) &&
           scan_rows(pass,
                     "SELECT rowid, room, last_tick, first_tick, packed FROM pages"
                     " WHERE rowid >= $1 ORDER BY rowid",
                     0, take_page, &has_skipped, error);
}

/* In portions, as each answer is held in memory whole. */
static bool read_postgres_history(void *pass, const struct stored_room *room, struct error *error)
{
    bool has_skipped = false;
    return scan_rows(pass,
                     "SELECT tick, room, tick, is_restore, packed FROM snapshots"
                     " WHERE room = $2 AND tick >= $1 ORDER BY 1 LIMIT 8",
                     room->id, take_snapshot, &has_skipped, error) &&
           scan_rows(pass,
                     "SELECT last_tick, room, last_tick, first_tick, packed FROM pages"
                     " WHERE room = $2 AND last_tick >= $1 ORDER BY 1 LIMIT 1000",
                     room->id, take_page, &has_skipped, error);
}

static bool read_histories(struct pass *pass, struct error *error)
{
    return (pass->is_source_sqlite ? read_sqlite_histories(pass, error)
                                   : tables_visit_rooms(query_of(pass->catalogue, LIVING_ROOMS),
                                                        read_postgres_history, pass, error)) &&
           database_execute(pass->catalogue,
                            "UPDATE rooms SET"
                            " first_tick = (SELECT min(tick) FROM snapshots WHERE room = id),"
                            " last_tick = (SELECT max(tick) FROM (SELECT room, tick FROM snapshots"
                            "  UNION ALL SELECT room, last_tick FROM pages) WHERE room = id)"
                            " WHERE first_tick IS NULL",
                            error);
}

static bool take_player(struct pass *pass, const struct query *row, struct error *error)
{
    return copy_row(pass, row, "iiiiiiiiiiiiitb",
                    "INSERT INTO players (room, " PLAYER_NUMBERS ", name, token_hash)"
                    " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)",
                    error);
}

static bool copy_players(struct pass *pass, const struct stored_room *room, struct error *error)
{
    bool has_skipped = false;
    const bool is_read = scan_rows(pass,
                                   "SELECT number, room, " PLAYER_NUMBERS ", name, token_hash"
                                   " FROM players WHERE room = $2 AND number >= $1 ORDER BY 1",
                                   room->id, take_player, &has_skipped, error);
    if (has_skipped) {
        note_damage(pass, COSTS_DATA,
                    "room \"%s\": its list of players is damaged, so roles and bans may be lost",
                    room->name);
    }
    return is_read;
}

static bool write_room(struct pass *pass, const struct stored_room *room, struct error *error)
{
    const int64_t numbers[] = {room->id, (int64_t)room->first_tick, (int64_t)room->last_tick};
    uint32_t checksum = libdeflate_crc32(0, numbers, sizeof numbers);
    checksum = libdeflate_crc32(checksum, room->name, strlen(room->name));
    pass->digest += libdeflate_crc32(checksum, room->record.data, room->record.size);
    pass->totals.rooms++;
    struct query query = query_with(pass->target,
                                    "INSERT INTO rooms (id, first_tick, last_tick, name, record)"
                                    " VALUES ($1, $2, $3, $4, $5)",
                                    numbers, sizeof numbers / sizeof *numbers);
    query_put_text(&query, bytes_of_string(room->name));
    query_put_text(&query, room->record);
    return pass->target == NULL || query_run(query, error);
}

static bool finish_room(void *pass, const struct stored_room *listed, struct error *error)
{
    struct stored_room room = *listed;
    bool is_kept = false;
    return mend_history(pass, &room, &is_kept, error) &&
           (!is_kept || (copy_players(pass, &room, error) && write_room(pass, &room, error)));
}

static bool copy_settings(struct pass *pass, struct error *error)
{
    struct query rows = query_of(pass->source, "SELECT 0, name, value FROM settings");
    bool is_copied = true;
    while (is_copied && query_next(&rows)) {
        is_copied = copy_row(pass, &rows, "tb", "INSERT INTO settings VALUES ($1, $2)", error);
    }
    if (query_end(&rows, error)) {
        return is_copied;
    }
    if (!pass->is_source_sqlite || !sqlite_met_damage(&rows)) {
        return false;
    }
    note_damage(pass, COSTS_DATA, "the server's settings are damaged, so the admin's link is void");
    return true;
}

static bool read_rooms(struct pass *pass, struct error *error)
{
    const bool is_read = scan_rows(pass,
                                   "SELECT id, name, record, first_tick, last_tick FROM rooms"
                                   " WHERE id >= $1 AND id > $2 ORDER BY id",
                                   0, take_room, &pass->has_lost_rooms, error);
    if (pass->has_lost_rooms) {
        note_damage(pass, COSTS_DATA, "the list of rooms is damaged");
    }
    return is_read;
}

bool pass_run(struct pass *pass, struct error *error)
{
    pass->catalogue = sqlite_open("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    const bool is_done =
        pass->catalogue != NULL && database_execute(pass->catalogue, catalogue_tables, error) &&
        read_rooms(pass, error) && read_histories(pass, error) &&
        tables_visit_rooms(query_of(pass->catalogue, LIVING_ROOMS), finish_room, pass, error) &&
        copy_settings(pass, error);
    database_close(pass->catalogue);
    if (is_done && pass->is_source_sqlite && !sqlite_is_sound(pass->source)) {
        note_damage(pass, COSTS_NOTHING, "SQLite finds the file damaged, which can stop saving");
    }
    return is_done;
}
