#include "test_store.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"
#include "unit.h"

struct error error;

const char *test_store_url(void)
{
    return getenv("SANDTABLE_TEST_STORE");
}

struct database *test_store_connect(const struct test_store *fixture, uint64_t node)
{
    char path[PATH_MAX];
    assert_true(folder_locate(fixture->folder, false, path, &error));
    struct database *database = test_store_url() != NULL
                                    ? postgres_connect(test_store_url(), node, 0, &error)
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

int64_t test_store_ask(const struct test_store *fixture, const char *sql)
{
    struct database *database = test_store_connect(fixture, 0);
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

static bool note_ownership(void *ownership, const struct stored_room *room, struct error *failure)
{
    (void)failure;
    *(struct ownership *)ownership = room->ownership;
    return true;
}

struct ownership claim(const struct test_store *fixture, struct store *store)
{
    struct ownership ownership = {0};
    assert_true(store->leases->renew(store, &error));
    assert_true(store->leases->claim(store, fixture->room, note_ownership, &ownership, &error));
    return ownership;
}

bool add_room(struct test_store *fixture)
{
    struct stored_room room = {.name = "test", .record = bytes_of_string("{}")};
    struct batch *first = batch_of(0, 0, false);
    const bool is_added = fixture->store->add_room(fixture->store, &room, first, &error);
    batch_release(first);
    if (is_added) {
        fixture->room = room.id;
        fixture->epoch = fixture->store->leases != NULL ? claim(fixture, fixture->store).epoch : 0;
    }
    return is_added;
}

struct test_store test_store_open(struct store_options options)
{
    struct test_store fixture = {.folder = P_tmpdir "/sandtable-test-XXXXXX"};
    options.folder = mkdtemp(fixture.folder);
    options.url = test_store_url();
    if (options.url != NULL) {
        test_store_ask(&fixture, "DROP SCHEMA IF EXISTS sandtable CASCADE");
    }
    fixture.store = store_open(&options, &error);
    assert_non_null(fixture.store);
    assert_true(add_room(&fixture));
    return fixture;
}

void test_store_close(struct test_store *fixture)
{
    char path[PATH_MAX];
    assert_true(folder_locate(fixture->folder, false, path, &error));
    fixture->store->close(fixture->store);
    unlink(path);
    assert_int_equal(rmdir(fixture->folder), 0);
}

void play(struct test_store *fixture, int ticks, uint64_t restore_tick)
{
    const size_t count = (size_t)ticks / STRIDE;
    struct store_write *writes = calloc(count, sizeof *writes);
    for (size_t i = 0; i < count; i++, fixture->last_tick += STRIDE) {
        const uint64_t tick = fixture->last_tick + STRIDE;
        writes[i] = (struct store_write){.room_id = fixture->room, .epoch = fixture->epoch};
        writes[i].batch = batch_of(fixture->last_tick + 1, tick, tick == restore_tick);
    }
    assert_true(fixture->store->write(fixture->store, writes, count, &error));
    for (size_t i = 0; i < count; i++) {
        fixture->first_tick =
            writes[i].first_tick != 0 ? writes[i].first_tick : fixture->first_tick;
        batch_release(writes[i].batch);
    }
    free(writes);
}

bool write_noise(struct test_store *fixture, bool is_in_page)
{
    struct batch *batch = batch_of(fixture->last_tick + 1, fixture->last_tick + STRIDE, true);
    uint8_t noise[50000];
    sqlite3_randomness(sizeof noise, noise);
    put_bytes(is_in_page ? &batch->page.events : &batch->snapshot.bytes, noise, sizeof noise);
    struct store_write write = {.room_id = fixture->room, .batch = batch, .epoch = fixture->epoch};
    const bool is_written = fixture->store->write(fixture->store, &write, 1, &error);
    fixture->last_tick += is_written ? STRIDE : 0;
    fixture->first_tick = write.first_tick != 0 ? write.first_tick : fixture->first_tick;
    batch_release(batch);
    return is_written;
}

int64_t seek(const struct test_store *fixture, uint64_t tick)
{
    struct history *history = fixture->store->open_history(fixture->store, fixture->room, 0, tick);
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
