#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/world.h"
#include "store/schema.h"
#include "store/store.h"
#include "unit.h"

enum { MINUTE = 60 * TICKS_PER_SECOND, HOUR = 60 * MINUTE, STRIDE = MINUTE / 3 };

struct shelf {
    char folder[64];
    char path[96];
    struct store *store;
    int64_t room;
    uint64_t first_tick;
    uint64_t last_tick;
};

static struct error error;

/* Its page and its snapshot hold the number of its last tick. */
static struct batch *batch_of(uint64_t first_tick, uint64_t last_tick, bool is_restore)
{
    struct batch *batch = batch_create();
    batch->page = (struct page){.first_tick = first_tick, .last_tick = last_tick};
    batch->snapshot = (struct stored_snapshot){.tick = last_tick, .is_restore = is_restore};
    put_u64(&batch->page.events, last_tick);
    put_u64(&batch->snapshot.bytes, last_tick);
    return batch;
}

static bool add_room(struct shelf *shelf)
{
    struct stored_room room = {.name = "test", .record = bytes_of_string("{}")};
    struct batch *first = batch_of(0, 0, false);
    const bool is_added = shelf->store->add_room(shelf->store, &room, first, &error);
    batch_release(first);
    shelf->room = is_added ? room.id : shelf->room;
    return is_added;
}

static struct shelf shelf_open(uint64_t keep_ticks)
{
    struct shelf shelf = {.folder = P_tmpdir "/sandtable-test-XXXXXX"};
    assert_non_null(mkdtemp(shelf.folder));
    snprintf(shelf.path, sizeof shelf.path, "%s/sandtable.db", shelf.folder);
    shelf.store = store_open_folder(
        &(struct store_options){.folder = shelf.folder, .keep_ticks = keep_ticks}, &error);
    assert_true(add_room(&shelf));
    return shelf;
}

static void shelf_close(struct shelf *shelf)
{
    shelf->store->close(shelf->store);
    assert_int_equal(unlink(shelf->path), 0);
    assert_int_equal(rmdir(shelf->folder), 0);
}

/* Writes a snapshot every STRIDE ticks. The one of `restore_tick` is a restore. */
static void play(struct shelf *shelf, int ticks, uint64_t restore_tick)
{
    const size_t count = (size_t)ticks / STRIDE;
    struct store_write *writes = calloc(count, sizeof *writes);
    for (size_t i = 0; i < count; i++, shelf->last_tick += STRIDE) {
        const uint64_t tick = shelf->last_tick + STRIDE;
        writes[i].room_id = shelf->room;
        writes[i].batch = batch_of(shelf->last_tick + 1, tick, tick == restore_tick);
    }
    assert_true(shelf->store->write(shelf->store, writes, count, &error));
    for (size_t i = 0; i < count; i++) {
        shelf->first_tick = writes[i].first_tick != 0 ? writes[i].first_tick : shelf->first_tick;
        batch_release(writes[i].batch);
    }
    free(writes);
}

/* The tick of the snapshot from which a seek would start, or -1 if it could not. */
static int64_t seek(const struct shelf *shelf, uint64_t tick)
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

static int64_t ask(sqlite3 *database, const char *sql)
{
    int64_t answer = 0;
    assert_true(query_read(query_begin(database, sql, NULL, 0), &answer, &error));
    return answer;
}

static int64_t ask_file(const struct shelf *shelf, const char *sql)
{
    sqlite3 *database = database_open(shelf->path, SQLITE_OPEN_READWRITE, &error);
    const int64_t answer = ask(database, sql);
    sqlite3_close(database);
    return answer;
}

static void old_snapshots_are_thinned_but_never_a_restore(void **state)
{
    (void)state;
    struct shelf shelf = shelf_open(0);
    play(&shelf, 3 * HOUR + 10 * MINUTE, 3 * MINUTE);
    assert_int_equal(shelf.first_tick, 0);
    assert_int_equal(seek(&shelf, 2 * MINUTE - 1), 0);
    assert_int_equal(seek(&shelf, 3 * MINUTE - 1), 2 * MINUTE);
    assert_int_equal(seek(&shelf, 4 * MINUTE - 1), 3 * MINUTE);
    assert_int_equal(seek(&shelf, 11 * MINUTE + STRIDE), 11 * MINUTE + STRIDE);
    shelf_close(&shelf);
}

static void a_limit_keeps_at_least_that_much_from_a_snapshot_on(void **state)
{
    (void)state;
    struct shelf shelf = shelf_open(8 * MINUTE);
    play(&shelf, 30 * MINUTE, 0);
    assert_in_range(shelf.last_tick - shelf.first_tick, 8 * MINUTE, 9 * MINUTE);
    assert_int_equal(ask_file(&shelf, "SELECT first_tick FROM rooms"), shelf.first_tick);
    assert_int_equal(ask_file(&shelf, "SELECT min(last_tick) FROM pages"), shelf.first_tick);
    assert_int_equal(seek(&shelf, shelf.first_tick), shelf.first_tick);
    assert_int_equal(seek(&shelf, shelf.first_tick - 1), -1);
    assert_string_equal(error.code, "history_gone");
    shelf_close(&shelf);
}

static void a_deleted_room_leaves_nothing_and_takes_no_late_writes(void **state)
{
    (void)state;
    struct shelf shelf = shelf_open(0);
    const int64_t empty_size = ask_file(&shelf, "PRAGMA page_count");
    play(&shelf, 2 * HOUR, 0);
    assert_false(add_room(&shelf));
    assert_string_equal(error.code, "name_taken");
    assert_true(shelf.store->delete_room(shelf.store, shelf.room, &error));
    play(&shelf, MINUTE, 0);
    assert_int_equal(ask_file(&shelf, "SELECT count(*) FROM pages"), 0);
    assert_int_equal(ask_file(&shelf, "PRAGMA page_count"), empty_size);

    const int64_t deleted = shelf.room;
    assert_true(add_room(&shelf));
    assert_int_not_equal(shelf.room, deleted);
    shelf_close(&shelf);
}

static void a_damaged_page_is_named(void **state)
{
    (void)state;
    struct shelf shelf = shelf_open(0);
    play(&shelf, MINUTE, 0);
    ask_file(&shelf, "UPDATE pages SET packed = substr(packed, 2) WHERE first_tick = 1");
    assert_int_equal(seek(&shelf, 5), -1);
    assert_string_equal(error.message, "the stored page for tick 5 is damaged");
    shelf_close(&shelf);
}

static void migration_takes_the_missing_steps_or_none(void **state)
{
    (void)state;
    const char *steps[] = {"CREATE TABLE a (x); INSERT INTO a VALUES (1)", NULL, NULL, NULL};
    sqlite3 *database = database_open(":memory:", SQLITE_OPEN_READWRITE, &error);
    assert_true(schema_migrate(database, steps, &error));

    steps[1] = "UPDATE a SET x = x + 1";
    steps[2] = "DROP TABLE missing";
    assert_false(schema_migrate(database, steps, &error));
    assert_non_null(strstr(error.message, "schema version 3"));
    assert_int_equal(ask(database, "SELECT x FROM a"), 1);
    assert_int_equal(ask(database, "PRAGMA user_version"), 1);

    steps[2] = "UPDATE a SET x = x * 10";
    assert_true(schema_migrate(database, steps, &error) && schema_migrate(database, steps, &error));
    assert_int_equal(ask(database, "SELECT x FROM a"), 20);

    steps[2] = NULL;
    assert_false(schema_migrate(database, steps, &error));
    assert_string_equal(error.code, "too_new");
    sqlite3_close(database);
}

static void another_programs_database_is_left_alone(void **state)
{
    (void)state;
    sqlite3 *database = database_open(":memory:", SQLITE_OPEN_READWRITE, &error);
    ask(database, "CREATE TABLE recipes (name)");
    assert_false(schema_migrate(database, schema_steps, &error));
    assert_int_equal(ask(database, "SELECT count(*) FROM sqlite_schema"), 1);
    sqlite3_close(database);
}

/* Writes a batch with 50 kB that cannot be compressed, in its page or in its snapshot. */
static bool write_noise(struct shelf *shelf, bool is_in_page)
{
    struct batch *batch = batch_of(shelf->last_tick + 1, shelf->last_tick + STRIDE, true);
    uint8_t noise[50000];
    sqlite3_randomness(sizeof noise, noise);
    put_bytes(is_in_page ? &batch->page.events : &batch->snapshot.bytes, noise, sizeof noise);
    struct store_write write = {.room_id = shelf->room, .batch = batch};
    const bool is_written = shelf->store->write(shelf->store, &write, 1, &error);
    shelf->last_tick += is_written ? STRIDE : 0;
    shelf->first_tick = write.first_tick != 0 ? write.first_tick : shelf->first_tick;
    batch_release(batch);
    return is_written;
}

static struct shelf shelf_open_within(struct store_options options)
{
    struct shelf shelf = shelf_open(0);
    shelf.store->close(shelf.store);
    options.folder = shelf.folder;
    shelf.store = store_open_folder(&options, &error);
    return shelf;
}

TEST(a_room_past_its_share_of_the_disk_loses_its_oldest_history_and_saves_on)
{
    struct shelf shelf =
        shelf_open_within((struct store_options){.max_room_megabytes = 1, .max_megabytes = 2});
    for (int i = 0; i < 60; i++) {
        assert_true(write_noise(&shelf, i % 2 == 0));
        assert_true(shelf.first_tick == 0 || i >= 19);
    }
    assert_in_range((shelf.last_tick - shelf.first_tick) / STRIDE, 18, 22);
    struct history *history =
        shelf.store->open_history(shelf.store, shelf.room, shelf.first_tick, shelf.last_tick);
    struct stored_snapshot first = {0};
    assert_true(history->read_snapshot(history, shelf.first_tick, &first, &error));
    assert_int_equal(first.tick, shelf.first_tick);
    buffer_free(&first.bytes);
    history->close(history);
    shelf_close(&shelf);
}

TEST(a_filling_store_refuses_rooms_and_then_writes_until_a_room_is_deleted)
{
    struct shelf shelf = shelf_open_within((struct store_options){.max_megabytes = 1});
    for (int i = 0; i < 15; i++) {
        assert_true(write_noise(&shelf, false));
    }
    assert_false(add_room(&shelf));
    assert_string_equal(error.code, "server_full");
    for (int i = 15; write_noise(&shelf, false); i++) {
        assert_true(i < 20);
    }
    assert_non_null(strstr(error.message, "--max-data"));
    assert_true(shelf.store->delete_room(shelf.store, shelf.room, &error));
    assert_true(add_room(&shelf));
    assert_true(write_noise(&shelf, false));
    shelf_close(&shelf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_snapshots_are_thinned_but_never_a_restore),
        cmocka_unit_test(a_limit_keeps_at_least_that_much_from_a_snapshot_on),
        cmocka_unit_test(a_deleted_room_leaves_nothing_and_takes_no_late_writes),
        cmocka_unit_test(a_damaged_page_is_named),
        cmocka_unit_test(migration_takes_the_missing_steps_or_none),
        cmocka_unit_test(another_programs_database_is_left_alone),
        cmocka_unit_test(a_room_past_its_share_of_the_disk_loses_its_oldest_history_and_saves_on),
        cmocka_unit_test(a_filling_store_refuses_rooms_and_then_writes_until_a_room_is_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
