#include "store/tables.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

bool schema_check_version(const char *const steps[], int64_t version, int *newest,
                          struct error *error)
{
    for (*newest = 0; steps[*newest] != NULL;) {
        ++*newest;
    }
    return version <= *newest ||
           FAIL(error, "too_new",
                "it has schema version %" PRId64 ", and this build knows up to %d: upgrade "
                "Sandtable",
                version, *newest);
}

bool schema_take_steps(struct database *database, const char *const steps[], int64_t version,
                       struct error *error)
{
    for (; steps[version] != NULL; version++) {
        if (!database_execute(database, steps[version], error)) {
            return FAIL_AT(error, "moving to schema version %" PRId64, version + 1);
        }
    }
    return true;
}

bool tables_visit_rooms(struct query query, room_visitor *visit, void *context, struct error *error)
{
    bool is_listed = true;
    while (is_listed && query_next(&query)) {
        const struct stored_room room = {
            .id = query_integer(&query, 0),
            .name = query_text(&query, 1),
            .record = query_bytes(&query, 2),
            .first_tick = (uint64_t)query_integer(&query, 3),
            .last_tick = (uint64_t)query_integer(&query, 4),
            .ownership = {(uint64_t)query_integer(&query, 5), (uint64_t)query_integer(&query, 6)},
        };
        is_listed = visit(context, &room, error);
    }
    return query_end(&query, error) && is_listed;
}

static struct saved_player player_in(const struct query *row)
{
    struct saved_player player = {.number = (int)query_integer(row, 0),
                                  .role = (int)query_integer(row, 1),
                                  .seq = query_integer(row, 2),
                                  .is_present = query_integer(row, 3) != 0};
    const int64_t host_marks = query_integer(row, 5);
    player.profile = (struct profile){
        .is_owner = query_integer(row, 4) != 0,
        .is_chosen = (host_marks & HOST_MARK_CHOSEN) != 0,
        .is_muted = (host_marks & HOST_MARK_MUTED) != 0,
        .is_banned = query_integer(row, 6) != 0,
        .is_address_banned = query_integer(row, 7) != 0,
        .address_hash = (uint64_t)query_integer(row, 8),
        .paint = {query_integer(row, 9), (uint64_t)query_integer(row, 10)},
        .identity = (uint64_t)query_integer(row, 11),
    };
    const struct bytes name = query_bytes(row, 12);
    if (name.size > 0 && name.size < sizeof player.name) {
        memcpy(player.name, name.data, name.size);
    }
    const struct bytes hash = query_bytes(row, 13);
    if (hash.size == sizeof player.token_hash) {
        memcpy(player.token_hash, hash.data, hash.size);
    }
    return player;
}

bool tables_read_players(struct database *database, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error)
{
    struct query query = QUERY(database,
                               "SELECT " PLAYER_NUMBERS ", name, token_hash FROM players"
                               " WHERE room = $1 ORDER BY number",
                               room_id);
    for (size_t capacity = 0; query_next(&query);) {
        *players = reserve(*players, &capacity, *count + 1, sizeof **players);
        (*players)[(*count)++] = player_in(&query);
    }
    return query_end(&query, error);
}

bool tables_read_setting(struct database *database, const char *name, struct buffer *value,
                         struct error *error)
{
    struct query query = query_of(database, "SELECT value FROM settings WHERE name = $1");
    query_put_text(&query, bytes_of_string(name));
    if (query_next(&query)) {
        const struct bytes found = query_bytes(&query, 0);
        put_bytes(value, found.data, found.size);
    }
    return query_end(&query, error);
}

bool tables_write_setting(struct database *database, const char *name, struct bytes value,
                          struct error *error)
{
    struct query query = query_of(database, "INSERT INTO settings VALUES ($1, $2)"
                                            " ON CONFLICT (name) DO UPDATE SET value = $2");
    query_put_text(&query, bytes_of_string(name));
    query_put_blob(&query, value);
    return query_run(query, error);
}
