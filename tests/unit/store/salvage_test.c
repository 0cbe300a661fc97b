/* Checking, backing up and salvaging a database with a page of zeroes in it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "codec/snapshot/snapshot.h"
#include "store/copy/copy.h"
#include "store/sqlite/sqlite.h"
#include "test_store.h"
#include "text/pack.h"
#include "unit.h"

enum {
    FILE_PAGE_BYTES = 4096,
    LAST_TICK = 330,
    SNAPSHOT_TICKS = 100,
    RESTORE_TICK = 200,
    NOISY_TICK = 250, /* its page is larger than one of the file's */
    BUSY = 1,         /* the rooms' ids: `busy` is played after `quiet` has ended */
    QUIET = 2,
    QUIET_LAST_TICK = 10,
};

static struct buffer sound_file;
static char folder[] = P_tmpdir "/sandtable-test-XXXXXX";
static char copy_folder[] = P_tmpdir "/sandtable-test-XXXXXX";
static char path[PATH_MAX];
static char copy_path[PATH_MAX];
static char told[4000];

/* A page for each tick. */
static struct batch *batch_at(struct world *world)
{
    const uint64_t tick = world_tick(world);
    struct page_writer *writer = page_writer_create(tick);
    if (tick == RESTORE_TICK) {
        page_writer_add(writer, &(struct event){.kind = EVENT_RESTORE, .tick = tick});
    }
    const uint64_t checksum = state_checksum(world);
    page_writer_add(writer,
                    &(struct event){.kind = EVENT_CHECK, .tick = tick, .state_checksum = checksum});
    for (uint64_t i = 0; i < (tick == NOISY_TICK ? 3000 : 12); i++) {
        const uint32_t noise = (uint32_t)(checksum * (i * i * i + 1) >> 20);
        const struct point cursor = {(int)(noise & 1023), (int)(noise >> 10 & 1023)};
        page_writer_add(
            writer,
            &(struct event){.kind = EVENT_CURSOR, .tick = tick, .player = 1, .cursor = cursor});
    }
    struct batch *batch = batch_create();
    batch->page = page_writer_finish(writer, tick);
    page_writer_destroy(writer);
    if (tick % SNAPSHOT_TICKS == 0) {
        batch->snapshot =
            (struct stored_snapshot){.tick = tick, .is_restore = tick == RESTORE_TICK};
        snapshot_write(&batch->snapshot.bytes, world);
    }
    return batch;
}

static struct world *add_room_named(struct store *store, const char *name)
{
    struct rules *rules = pack_compile(NULL, &error);
    struct world *world = world_create(
        &(struct world_options){
            .width = 64, .height = 64, .seed = 1, .scene = "fall", .rules = rules},
        &error);
    assert_non_null(world);
    free(rules);
    struct batch *first = batch_at(world);
    first->players = calloc(1, sizeof *first->players);
    first->players[first->player_count++] = (struct saved_player){.number = 1, .name = "Ada"};
    struct stored_room room = {.name = name, .record = bytes_of_string("{}")};
    assert_true(store->add_room(store, &room, first, &error));
    batch_release(first);
    return world;
}

static void play_to(struct store *store, int64_t room, struct world *world, size_t last_tick)
{
    struct store_write writes[LAST_TICK];
    for (size_t i = 0; i < last_tick; i++) {
        world_step(world);
        writes[i] = (struct store_write){.room_id = room, .batch = batch_at(world)};
    }
    assert_true(store->write(store, writes, last_tick, &error));
    for (size_t i = 0; i < last_tick; i++) {
        batch_release(writes[i].batch);
    }
    world_destroy(world);
}

static int make_sound_file(void **state)
{
    (void)state;
    assert_true(folder_locate(mkdtemp(folder), false, path, &error));
    assert_true(folder_locate(mkdtemp(copy_folder), false, copy_path, &error));
    struct store *store = store_open(&(struct store_options){.folder = folder}, &error);
    struct world *busy = add_room_named(store, "busy");
    play_to(store, QUIET, add_room_named(store, "quiet"), QUIET_LAST_TICK);
    play_to(store, BUSY, busy, LAST_TICK);
    store->close(store);
    FILE *file = fopen(path, "rb");
    for (uint8_t page[FILE_PAGE_BYTES]; fread(page, sizeof page, 1, file) == 1;) {
        put_bytes(&sound_file, page, sizeof page);
    }
    return fclose(file);
}

static void empty_folders(void)
{
    static const char *const suffixes[] = {"", "-wal", "-shm", NULL};
    for (const char *const *it = suffixes; *it != NULL; it++) {
        char name[PATH_MAX + 8];
        snprintf(name, sizeof name, "%s%s", path, *it);
        unlink(name);
    }
    unlink(copy_path);
}

static int remove_folders(void **state)
{
    (void)state;
    empty_folders();
    buffer_free(&sound_file);
    return rmdir(folder) | rmdir(copy_folder);
}

/* Pages count from 1, as in SQLite, so 0 zeroes none. */
static void lay_file(size_t size, int64_t zeroed_page)
{
    static const uint8_t zeroes[FILE_PAGE_BYTES];
    empty_folders();
    FILE *file = fopen(path, "wb");
    fwrite(sound_file.data, 1, size, file);
    if (zeroed_page > 0) {
        fseek(file, (long)(zeroed_page - 1) * FILE_PAGE_BYTES, SEEK_SET);
        fwrite(zeroes, 1, sizeof zeroes, file);
    }
    assert_int_equal(fclose(file), 0);
}

static int64_t ask_file(const char *file, const char *sql)
{
    struct database *database = sqlite_open(file, SQLITE_OPEN_READWRITE, &error);
    const int64_t answer = ask(database, sql);
    database_close(database);
    return answer;
}

#define HISTORY_LEAVES "SELECT pageno FROM dbstat WHERE name = 'pages' AND pagetype = 'leaf'"

static void zero_page(const char *sql)
{
    lay_file(sound_file.size, 0);
    lay_file(sound_file.size, ask_file(path, sql));
}

static bool is_record_sound(struct bytes record)
{
    return record.size == 2;
}

static void make_record(struct buffer *record, const char *name, int width, int height)
{
    assert_true(strcmp(name, "busy") == 0 || strcmp(name, "quiet") == 0);
    assert_true(width == 64 && height == 64);
    put_bytes(record, "[]", 2);
}

static void note_sentence(const char *sentence)
{
    snprintf(told + strlen(told), sizeof told - strlen(told), "%s\n", sentence);
}

enum task { CHECK, BACK_UP, SALVAGE };

/* A salvage here also plays each history of the copy, against its checksums. */
static bool perform(enum task task, struct copy_totals *totals)
{
    told[0] = '\0';
    unlink(copy_path);
    const struct copy_options options = {.from.folder = folder,
                                         .to.folder = task == CHECK ? NULL : copy_folder,
                                         .accepts_loss = task == SALVAGE,
                                         .is_move = task == SALVAGE,
                                         .is_record_sound = is_record_sound,
                                         .make_record = make_record,
                                         .on_damage = note_sentence};
    return store_copy(&options, totals, &error);
}

static int64_t salvaged_last_tick(void)
{
    return ask_file(copy_path, "SELECT last_tick FROM rooms WHERE name = 'busy'");
}

TEST(a_gap_in_the_middle_of_a_history_costs_only_the_ticks_up_to_the_next_snapshot)
{
    struct copy_totals totals;
    zero_page(HISTORY_LEAVES " LIMIT 1 OFFSET 1");
    assert_false(perform(BACK_UP, &totals));
    assert_non_null(strstr(error.message, "sandtable salvage"));
    assert_int_not_equal(access(copy_path, F_OK), 0);

    assert_true(perform(SALVAGE, &totals));
    assert_int_equal(totals.losses, 1);
    assert_non_null(strstr(told, "room \"busy\": its history is damaged from 0:00:00 to 0:00:01"));
    assert_non_null(strstr(told, " to 100), so replays miss"));
    assert_int_equal(ask_file(copy_path, "SELECT max(first_tick) FROM rooms"), 0);
    assert_int_equal(salvaged_last_tick(), LAST_TICK);
    assert_int_equal(ask_file(copy_path, "SELECT count(*) FROM pages WHERE last_tick > 100"),
                     LAST_TICK - 100);
}

static bool save_in_quiet_room(const char *data_folder)
{
    struct store *store = store_open(&(struct store_options){.folder = data_folder}, &error);
    struct store_write write = {.room_id = QUIET,
                                .batch = batch_of(QUIET_LAST_TICK + 1, QUIET_LAST_TICK + 1, false)};
    const bool is_saved = store->write(store, &write, 1, &error);
    batch_release(write.batch);
    store->close(store);
    return is_saved;
}

TEST(a_bad_last_page_stops_all_saving_until_the_store_is_salvaged)
{
    struct copy_totals totals;
    zero_page(HISTORY_LEAVES " ORDER BY path DESC LIMIT 1");
    assert_false(save_in_quiet_room(folder));
    assert_non_null(strstr(error.message, "sandtable salvage"));

    assert_true(perform(SALVAGE, &totals));
    assert_non_null(strstr(told, " to 330), its end"));
    assert_null(strstr(told, "quiet"));
    assert_in_range(salvaged_last_tick(), 300, LAST_TICK - 1);
    assert_true(save_in_quiet_room(copy_folder));
}

TEST(a_bad_index_costs_a_backup_nothing)
{
    struct copy_totals totals;
    zero_page("SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_pages_1'");
    assert_true(perform(BACK_UP, &totals));
    assert_true(totals.damages == 1 && totals.losses == 0);
}

static int64_t count_rows(const char *file)
{
    return ask_file(file, "SELECT (SELECT count(*) FROM pages) + (SELECT count(*) FROM players)"
                          " + (SELECT count(*) FROM rooms WHERE record = '{}')");
}

TEST(whichever_page_is_zeroed_it_is_found_and_the_rest_is_salvaged)
{
    struct copy_totals checked = {0};
    struct copy_totals salvaged = {0};
    lay_file(sound_file.size, 0);
    const int64_t rows = count_rows(path);
    const int64_t snapshots_root =
        ask_file(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'snapshots'");
    assert_true(perform(CHECK, &checked) && checked.damages == 0 && checked.rooms == 2);

    lay_file(sound_file.size, 1);
    assert_false(perform(CHECK, &checked));
    assert_non_null(strstr(error.message, "restore a backup"));

    for (int64_t page = 2; page <= (int64_t)(sound_file.size / FILE_PAGE_BYTES); page++) {
        lay_file(sound_file.size, page);
        if (!perform(CHECK, &checked) || !perform(SALVAGE, &salvaged) || checked.damages == 0) {
            fail_msg("page %d: %s\n%s", (int)page, error.message, told);
        }
        assert_memory_equal(&checked, &salvaged, sizeof checked);
        assert_true(salvaged.losses > 0 || count_rows(copy_path) == rows);
        assert_true(salvaged.rooms == 2 || strstr(told, "the room is lost") != NULL);
        assert_true(page == snapshots_root || salvaged_last_tick() >= 300);
    }
}

TEST(a_file_that_is_cut_short_is_refused_and_what_is_left_is_salvaged)
{
    const size_t sizes[] = {0, 1, sound_file.size - 100, sound_file.size - FILE_PAGE_BYTES};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        struct copy_totals totals;
        const bool is_empty = sizes[i] <= 1;
        lay_file(sizes[i], 0);
        assert_null(store_open(&(struct store_options){.folder = folder}, &error));
        assert_non_null(strstr(error.message, is_empty ? "Restore a backup" : "sandtable salvage"));
        assert_int_equal(perform(SALVAGE, &totals), !is_empty);
        assert_true(is_empty || (totals.damages > 0 && totals.rooms == 2));
    }
}

TEST(a_garbled_version_is_damage_and_no_later_release)
{
    static const char *const garblings[] = {"PRAGMA user_version = 1482184792",
                                            "PRAGMA user_version = -1", "PRAGMA user_version = 0"};
    for (size_t i = 0; i < sizeof garblings / sizeof *garblings; i++) {
        struct copy_totals totals;
        lay_file(sound_file.size, 0);
        ask_file(path, garblings[i]);
        assert_null(store_open(&(struct store_options){.folder = folder}, &error));
        assert_non_null(strstr(error.message, "its header is damaged. " DAMAGE_REMEDY));
        assert_true(perform(SALVAGE, &totals));
        assert_true(totals.damages == 1 && totals.losses == 0 && totals.rooms == 2);
    }
}

TEST(a_crash_in_the_first_start_leaves_nothing_in_the_way)
{
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.part", path);
    lay_file(FILE_PAGE_BYTES, 0);
    assert_int_equal(rename(path, draft), 0);
    struct store *store = store_open(&(struct store_options){.folder = folder}, &error);
    assert_non_null(store);
    store->close(store);
    assert_int_not_equal(access(draft, F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_gap_in_the_middle_of_a_history_costs_only_the_ticks_up_to_the_next_snapshot),
        cmocka_unit_test(a_bad_last_page_stops_all_saving_until_the_store_is_salvaged),
        cmocka_unit_test(a_bad_index_costs_a_backup_nothing),
        cmocka_unit_test(whichever_page_is_zeroed_it_is_found_and_the_rest_is_salvaged),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused_and_what_is_left_is_salvaged),
        cmocka_unit_test(a_garbled_version_is_damage_and_no_later_release),
        cmocka_unit_test(a_crash_in_the_first_start_leaves_nothing_in_the_way),
    };
    return cmocka_run_group_tests(tests, make_sound_file, remove_folders);
}
