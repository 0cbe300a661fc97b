#include "shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/postgres.h"
#include "store/sqlite.h"
#include "unit.h"

struct error error;

const char *shelf_url(void)
{
    return getenv("SANDTABLE_TEST_STORE");
}

struct database *shelf_connect(const struct shelf *shelf, uint64_t node)
{
    char path[PATH_MAX];
    assert_true(folder_locate(shelf->folder, false, path, &error));
    struct database *database = shelf_url() != NULL
                                    ? postgres_connect(shelf_url(), node, 0, &error)
                                    : sqlite_open(path, SQLITE_OPEN_READWRITE, &error);
    assert_non_null(database);
    return database;
}

int64_t ask(struct database *database, const char *sql)
{
    int64_t answer = 0;
    assert_true(query_read(query_of(database, sql), &answer, &error));
    return answer;
}

int64_t shelf_ask(const struct shelf *shelf, const char *sql)
{
    struct database *database = shelf_connect(shelf, 0);
    const int64_t answer = ask(database, sql);
    database_close(database);
    return answer;
}

struct batch *batch_of(uint64_t first_tick, uint64_t last_tick, bool is_restore)
{
    struct batch *batch = batch_create();
    batch->page = (struct page){.first_tick = first_tick, .last_tick = last_tick};
    batch->snapshot = (struct stored_snapshot){.tick = last_tick, .is_restore = is_restore};
    put_u64(&batch->page.events, last_tick);
    put_u64(&batch->snapshot.bytes, last_tick);
    return batch;
}

static bool note_tenure(void *tenure, const struct stored_room *room, struct error *failure)
{
    (void)failure;
    *(struct tenure *)tenure = room->tenure;
    return true;
}

struct tenure claim(const struct shelf *shelf, struct store *store)
{
    struct tenure tenure = {0};
    assert_true(store->leases->renew(store, &error));
    assert_true(store->leases->claim(store, shelf->room, note_tenure, &tenure, &error));
    return tenure;
}

bool add_room(struct shelf *shelf)
{
    struct stored_room room = {.name = "test", .record = bytes_of_string("{}")};
    struct batch *first = batch_of(0, 0, false);
    const bool is_added = shelf->store->add_room(shelf->store, &room, first, &error);
    batch_release(first);
    if (is_added) {
        shelf->room = room.id;
        shelf->epoch = shelf->store->leases != NULL ? claim(shelf, shelf->store).epoch : 0;
    }
    return is_added;
}

struct shelf shelf_open(struct store_options options)
{
    struct shelf shelf = {.folder = P_tmpdir "/sandtable-test-XXXXXX"};
    options.folder = mkdtemp(shelf.folder);
    options.url = shelf_url();
    if (options.url != NULL) {
        shelf_ask(&shelf, "DROP SCHEMA IF EXISTS sandtable CASCADE");
    }
    shelf.store = store_open(&options, &error);
    assert_non_null(shelf.store);
    assert_true(add_room(&shelf));
    return shelf;
}

void shelf_close(struct shelf *shelf)
{
    char path[PATH_MAX];
    assert_true(folder_locate(shelf->folder, false, path, &error));
    shelf->store->close(shelf->store);
    unlink(path);
    assert_int_equal(rmdir(shelf->folder), 0);
}

void play(struct shelf *shelf, int ticks, uint64_t restore_tick)
{
    const size_t count = (size_t)ticks / STRIDE;
    struct store_write *writes = calloc(count, sizeof *writes);
    for (size_t i = 0; i < count; i++, shelf->last_tick += STRIDE) {
        const uint64_t tick = shelf->last_tick + STRIDE;
        writes[i] = (struct store_write){.room_id = shelf->room, .epoch = shelf->epoch};
        writes[i].batch = batch_of(shelf->last_tick + 1, tick, tick == restore_tick);
    }
    assert_true(shelf->store->write(shelf->store, writes, count, &error));
    for (size_t i = 0; i < count; i++) {
        shelf->first_tick = writes[i].first_tick != 0 ? writes[i].first_tick : shelf->first_tick;
        batch_release(writes[i].batch);
    }
    free(writes);
}

bool write_noise(struct shelf *shelf, bool is_in_page)
{
    struct batch *batch = batch_of(shelf->last_tick + 1, shelf->last_tick + STRIDE, true);
    uint8_t noise[50000];
    sqlite3_randomness(sizeof noise, noise);
    put_bytes(is_in_page ? &batch->page.events : &batch->snapshot.bytes, noise, sizeof noise);
    struct store_write write = {.room_id = shelf->room, .batch = batch, .epoch = shelf->epoch};
    const bool is_written = shelf->store->write(shelf->store, &write, 1, &error);
    shelf->last_tick += is_written ? STRIDE : 0;
    shelf->first_tick = write.first_tick != 0 ? write.first_tick : shelf->first_tick;
    batch_release(batch);
    return is_written;
}

int64_t seek(const struct shelf *shelf, uint64_t tick)
{
    struct history *history = shelf->store->open_history(shelf->store, shelf->room, 0, tick);
    struct stored_snapshot snapshot = {0};
    struct page page = {0};
    int64_t found = -1;
    if (history->read_snapshot(history, tick, &snapshot, &error) &&
        history->read_page(history, tick, &page, &error)) {
        assert_in_range(tick, page.first_tick, page.last_tick);
        assert_int_equal(get_u64(&(struct reader){.rest = buffer_bytes(&page.events)}),
                         page.last_tick);
        found = (int64_t)get_u64(&(struct reader){.rest = buffer_bytes(&snapshot.bytes)});
    }
    buffer_free(&snapshot.bytes);
    buffer_free(&page.events);
    history->close(history);
    return found;
}
