/* Writing batches, each only if its room's row shows the writer's ownership and all that it has
   written before. After a failover the row may show less, or be missing. */
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "store/postgres/postgres.h"

struct room_row {
    enum { ROW_MISSING, ROW_DELETED, ROW_PRESENT } state;
    uint64_t epoch;
    int64_t next_batch; /* the highest number that follows on from what is stored */
};

/* Locks the rooms' rows, so that no ownership ends before the commit, and reads each write's. */
static bool lock_rows(struct database *database, const struct store_write *writes, size_t count,
                      struct room_row *rows, struct error *error)
{
    struct buffer ids = {0};
    for (size_t i = 0; i < count; i++) {
        char id[24];
        const int size =
            snprintf(id, sizeof id, "%c%" PRId64, i == 0 ? '{' : ',', writes[i].room_id);
        put_bytes(&ids, id, (size_t)size);
    }
    put_u8(&ids, '}');
    struct query query =
        query_of(database, "SELECT id, name IS NULL, epoch, next_batch FROM rooms"
                           " WHERE id = ANY ($1::text::bigint[]) ORDER BY id FOR NO KEY UPDATE");
    query_put_text(&query, buffer_bytes(&ids));
    while (query_next(&query)) {
        const int64_t id = query_integer(&query, 0);
        const struct room_row row = {query_integer(&query, 1) != 0 ? ROW_DELETED : ROW_PRESENT,
                                     (uint64_t)query_integer(&query, 2), query_integer(&query, 3)};
        for (size_t i = 0; i < count; i++) {
            rows[i] = writes[i].room_id == id ? row : rows[i];
        }
    }
    buffer_free(&ids);
    return query_end(&query, error);
}

/* Ids only grow, so a room of this name with a lower one has been deleted, and one with a higher
   has been made since the failover, and stays. */
static bool insert_missing_row(struct database *database, struct store_write *write,
                               struct error *error)
{
    const struct bytes name = bytes_of_string(write->batch->room_name);
    struct query deletion =
        QUERY(database, "UPDATE rooms SET name = NULL, owner = NULL WHERE id < $1 AND name = $2",
              write->room_id);
    query_put_text(&deletion, name);
    struct query insertion = QUERY(database,
                                   "INSERT INTO rooms (id, epoch, first_tick, last_tick, record,"
                                   " name) VALUES ($1, 0, 0, 0, '', $2)"
                                   " ON CONFLICT DO NOTHING RETURNING id",
                                   write->room_id);
    query_put_text(&insertion, name);
    int64_t id = 0;
    const bool is_done = query_run(deletion, error) && query_read(insertion, &id, error);
    write->is_refused = id == 0;
    return is_done;
}

static bool write_batch(const struct postgres_store *it, struct database *database,
                        struct store_write *write, const struct compressed_batch *compressed,
                        struct room_row *row, struct error *error)
{
    const struct batch *batch = write->batch;
    const struct ownership ownership = {it->leases.node, write->epoch};
    write->is_refused = row->state == ROW_PRESENT && row->epoch > write->epoch;
    write->is_ahead = false;
    write->is_deleted = row->state == ROW_DELETED;
    if (write->is_deleted || write->is_refused) {
        return true;
    }
    if (batch->is_fresh_start) {
        if (row->state == ROW_MISSING && !insert_missing_row(database, write, error)) {
            return false;
        }
        if (write->is_refused) {
            return true;
        }
        if (!postgres_restore_ownership(database, write->room_id, ownership,
                                        buffer_bytes(&batch->record), error) ||
            !tables_prepare_fresh_start(database, write, error)) {
            return false;
        }
    } else if (row->epoch < write->epoch || row->state == ROW_MISSING ||
               row->next_batch < batch->number) {
        write->is_ahead = true;
        return true;
    }
    *row = (struct room_row){ROW_PRESENT, write->epoch, batch->number + 1};
    return query_run(QUERY(database, "UPDATE rooms SET next_batch = $2 WHERE id = $1",
                           write->room_id, row->next_batch),
                     error) &&
           tables_write_batch(database, write, compressed, &it->options, error);
}

static bool write_compressed(const struct postgres_store *it, struct database *database,
                             struct store_write *writes, const struct compressed_batch *compressed,
                             size_t count, struct error *error)
{
    struct room_row *rows = allocate(count, sizeof *rows);
    bool is_written = lock_rows(database, writes, count, rows, error);
    for (size_t i = 0; is_written && i < count; i++) {
        size_t first = 0; /* a room's writes share the row of its first */
        while (writes[first].room_id != writes[i].room_id) {
            first++;
        }
        is_written = write_batch(it, database, &writes[i], &compressed[i], &rows[first], error);
    }
    free(rows);
    return is_written;
}

bool postgres_write(struct store *store, struct store_write *writes, size_t count,
                    struct error *error)
{
    const struct postgres_store *it = (struct postgres_store *)store;
    struct compressed_batch *compressed = writes_compress(writes, count);
    struct database *database = postgres_borrow(store, error);
    const bool is_written =
        database != NULL && database_begin(database, error) &&
        database_end(database, write_compressed(it, database, writes, compressed, count, error),
                     error);
    writes_free_compressed(compressed, count);
    return postgres_return(store, database, is_written);
}
