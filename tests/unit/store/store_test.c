/* What every store does. */
#include <string.h>

#include "base/memory.h"
#include "test_store.h"
#include "unit.h"

TEST(old_snapshots_are_thinned_but_never_a_restore)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    play(&fixture, 3 * HOUR + 10 * MINUTE, 3 * MINUTE);
    assert_int_equal(fixture.first_tick, 0);
    assert_int_equal(seek(&fixture, 2 * MINUTE - 1), 0);
    assert_int_equal(seek(&fixture, 3 * MINUTE - 1), 2 * MINUTE);
    assert_int_equal(seek(&fixture, 4 * MINUTE - 1), 3 * MINUTE);
    assert_int_equal(seek(&fixture, 11 * MINUTE + STRIDE), 11 * MINUTE + STRIDE);
    test_store_close(&fixture);
}

static void supersede(struct test_store *fixture, uint64_t tick)
{
    struct batch *batch = batch_of(fixture->last_tick + 1, fixture->last_tick + STRIDE, false);
    batch->superseded_tick = tick;
    struct store_write write = {.room_id = fixture->room, .batch = batch, .epoch = fixture->epoch};
    assert_true(fixture->store->write(fixture->store, &write, 1, &error));
    fixture->last_tick += STRIDE;
    batch_release(batch);
}

TEST(a_superseded_snapshot_goes_unless_the_history_starts_there)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    play(&fixture, MINUTE, 0);
    supersede(&fixture, MINUTE);
    assert_int_equal(seek(&fixture, MINUTE), MINUTE - STRIDE);
    test_store_ask(&fixture, "UPDATE rooms SET first_tick = last_tick");
    supersede(&fixture, MINUTE + STRIDE);
    assert_int_equal(seek(&fixture, MINUTE + STRIDE), MINUTE + STRIDE);
    test_store_close(&fixture);
}

TEST(a_limit_keeps_at_least_that_much_from_a_snapshot_on)
{
    struct test_store fixture =
        test_store_open((struct store_options){.keep_ticks = UINT64_C(8) * MINUTE});
    play(&fixture, 30 * MINUTE, 0);
    assert_in_range(fixture.last_tick - fixture.first_tick, 8 * MINUTE, 9 * MINUTE);
    assert_int_equal(test_store_ask(&fixture, "SELECT first_tick FROM rooms"), fixture.first_tick);
    assert_int_equal(test_store_ask(&fixture, "SELECT min(last_tick) FROM pages"),
                     fixture.first_tick);
    assert_int_equal(seek(&fixture, fixture.first_tick), fixture.first_tick);
    assert_int_equal(seek(&fixture, fixture.first_tick - 1), -1);
    assert_string_equal(error.code, "history_gone");
    test_store_close(&fixture);
}

TEST(a_deleted_room_leaves_nothing_and_takes_no_late_writes)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    play(&fixture, 2 * HOUR, 0);
    assert_false(add_room(&fixture));
    assert_string_equal(error.code, "name_taken");
    assert_true(fixture.store->delete_room(fixture.store, fixture.room, &error));
    struct store_write late = {.room_id = fixture.room,
                               .batch = batch_of(2 * HOUR + 1, 2 * HOUR + STRIDE, false),
                               .epoch = fixture.epoch};
    assert_true(fixture.store->write(fixture.store, &late, 1, &error) && late.is_deleted);
    batch_release(late.batch);
    assert_int_equal(test_store_ask(&fixture, "SELECT count(*) FROM pages"), 0);
    assert_int_equal(test_store_ask(&fixture, "SELECT count(*) FROM snapshots"), 0);

    const int64_t deleted = fixture.room;
    assert_true(add_room(&fixture));
    assert_int_not_equal(fixture.room, deleted);
    test_store_close(&fixture);
}

TEST(a_damaged_page_is_named)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    play(&fixture, MINUTE, 0);
    test_store_ask(&fixture, "UPDATE pages SET packed = substr(packed, 2) WHERE first_tick = 1");
    assert_int_equal(seek(&fixture, 5), -1);
    assert_string_equal(error.message, "the stored page for tick 5 is damaged. " DAMAGE_REMEDY);
    test_store_close(&fixture);
}

static int damage_count;

static void count_damage(const struct error *damage)
{
    assert_non_null(strstr(damage->message, "is damaged"));
    damage_count++;
}

/* The tick of the snapshot that a user who hears of damage is given, or -1. */
static int64_t salvage(const struct test_store *fixture, uint64_t tick)
{
    struct history *history = fixture->store->open_history(fixture->store, fixture->room, 0, tick);
    history->on_damage = count_damage;
    damage_count = 0;
    struct stored_snapshot snapshot = {0};
    const bool is_read = history->read_snapshot(history, tick, &snapshot, &error);
    buffer_free(&snapshot.bytes);
    history->close(history);
    return is_read ? (int64_t)snapshot.tick : -1;
}

TEST(a_damaged_snapshot_is_passed_over_unless_nothing_can_rebuild_it)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    play(&fixture, 3 * MINUTE, 2 * MINUTE);
    test_store_ask(&fixture, "UPDATE snapshots SET packed = substr(packed, 2) WHERE tick <> 2400");
    assert_int_equal(salvage(&fixture, 2 * MINUTE - 1), 2400);
    assert_int_equal(damage_count, 3);

    assert_int_equal(salvage(&fixture, 3 * MINUTE), -1);
    assert_string_equal(error.message,
                        "the stored snapshot for tick 7200 is damaged. " DAMAGE_REMEDY);
    assert_int_equal(salvage(&fixture, 2399), -1);
    assert_string_equal(error.message, "the stored snapshot for tick 0 is damaged. " DAMAGE_REMEDY);
    assert_int_equal(seek(&fixture, MINUTE + 1), -1);
    assert_string_equal(error.message,
                        "the stored snapshot for tick 3600 is damaged. " DAMAGE_REMEDY);
    test_store_close(&fixture);
}

TEST(a_room_past_its_share_of_the_disk_loses_its_oldest_history_and_saves_on)
{
    struct test_store fixture =
        test_store_open((struct store_options){.max_room_megabytes = 1, .max_megabytes = 2});
    for (int i = 0; i < 60; i++) {
        assert_true(write_noise(&fixture, i % 2 == 0));
        assert_true(fixture.first_tick == 0 || i >= 19);
    }
    assert_in_range((fixture.last_tick - fixture.first_tick) / STRIDE, 18, 22);
    struct history *history = fixture.store->open_history(fixture.store, fixture.room,
                                                          fixture.first_tick, fixture.last_tick);
    struct stored_snapshot first = {0};
    assert_true(history->read_snapshot(history, fixture.first_tick, &first, &error));
    assert_int_equal(first.tick, fixture.first_tick);
    buffer_free(&first.bytes);
    history->close(history);
    test_store_close(&fixture);
}

static void write_players(struct test_store *fixture, const struct saved_player *players,
                          size_t count)
{
    struct batch *batch = batch_of(1, STRIDE, false);
    batch->players = memcpy(allocate(count, sizeof *players), players, count * sizeof *players);
    batch->player_count = count;
    struct store_write write = {.room_id = fixture->room, .batch = batch, .epoch = fixture->epoch};
    assert_true(fixture->store->write(fixture->store, &write, 1, &error));
    batch_release(batch);
}

TEST(players_keep_every_field_and_a_write_may_be_repeated)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    struct saved_player players[] = {
        {.number = 1, .name = "Gone"},
        {.number = 2,
         .role = 2,
         .seq = INT64_C(1) << 52,
         .name = "\xd0\x97\xd0\xbe\xd1\x8f'); --\\",
         .token_hash = {0, 255, 0, 1},
         .profile = {.is_banned = true, .identity = UINT64_MAX, .paint = {-5, 9}}},
    };
    write_players(&fixture, players, 2);
    players[0].is_forgotten = true;
    write_players(&fixture, players, 2);

    struct saved_player *read = NULL;
    size_t count = 0;
    assert_true(fixture.store->read_players(fixture.store, fixture.room, &read, &count, &error));
    assert_int_equal(count, 1);
    assert_true(read->number == 2 && read->role == 2 && read->seq == players[1].seq);
    assert_string_equal(read->name, players[1].name);
    assert_memory_equal(read->token_hash, players[1].token_hash, TOKEN_HASH_BYTES);
    assert_true(read->profile.is_banned && !read->profile.is_address_banned);
    assert_true(read->profile.identity == UINT64_MAX && read->profile.paint.sixtieths == -5);
    assert_int_equal(test_store_ask(&fixture, "SELECT count(*) FROM pages"), 2);
    free(read);
    test_store_close(&fixture);
}

TEST(a_setting_is_replaced_and_may_be_empty)
{
    struct test_store fixture = test_store_open((struct store_options){0});
    struct store *store = fixture.store;
    for (const char *const *it = (const char *const[]){"one", "two", "", NULL}; *it != NULL; it++) {
        struct buffer value = {0};
        assert_true(store->write_setting(store, "name", bytes_of_string(*it), &error));
        assert_true(store->read_setting(store, "name", &value, &error));
        put_u8(&value, 0);
        assert_string_equal((char *)value.data, *it);
        buffer_free(&value);
    }
    test_store_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_snapshots_are_thinned_but_never_a_restore),
        cmocka_unit_test(a_superseded_snapshot_goes_unless_the_history_starts_there),
        cmocka_unit_test(a_limit_keeps_at_least_that_much_from_a_snapshot_on),
        cmocka_unit_test(a_deleted_room_leaves_nothing_and_takes_no_late_writes),
        cmocka_unit_test(a_damaged_page_is_named),
        cmocka_unit_test(a_damaged_snapshot_is_passed_over_unless_nothing_can_rebuild_it),
        cmocka_unit_test(a_room_past_its_share_of_the_disk_loses_its_oldest_history_and_saves_on),
        cmocka_unit_test(players_keep_every_field_and_a_write_may_be_repeated),
        cmocka_unit_test(a_setting_is_replaced_and_may_be_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
