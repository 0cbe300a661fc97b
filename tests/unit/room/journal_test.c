#include "codec/snapshot/snapshot.h"
#include "fake_disk.h"
#include "room/context/write_meter.h"
#include "room/journal.h"
#include "room/state.h"
#include "sim/bodies/bodies.h"
#include "test_room.h"

enum { SECOND = TICKS_PER_SECOND };

static void play(struct test_room *test, struct disk *disk, int ticks)
{
    while (ticks-- > 0) {
        test_room_tick(test, 1);
        disk_write(disk, test->room, SIZE_MAX);
    }
}

static void draw(struct test_room *test, int seq)
{
    test_room_send(test, MESSAGE_INPUT, 1,
                   "{'type':'rect','seq':%d,'material':'wall','x':%d,'y':0,'w':1,'h':1}", seq, seq);
}

static void reload(struct test_room *test, struct disk *disk)
{
    struct room *old = test->room;
    test->room = disk_load(disk, room_record(old), &(struct room_policy){.ticks_per_frame = 2},
                           &(struct secret){{8}});
    room_destroy(old);
}

static int snapshot_count(const struct disk *disk)
{
    int count = 0;
    for (size_t i = 0; i < disk->count; i++) {
        count += batch_has_snapshot(disk->batches[i]);
    }
    return count;
}

static void saved_comes_soon_after_an_ack_and_only_once_written(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    test_room_join(&test, 2, "");
    play(&test, &disk, SECOND);
    draw(&test, 1);
    test_room_tick(&test, SECOND / 4);
    const int tick = number_at(test_room_hear(&test, 1, "ack"), "tick");
    assert_null(test_room_hear(&test, 1, "saved"));
    disk_write(&disk, test.room, SIZE_MAX);
    assert_true(number_at(test_room_hear(&test, 1, "saved"), "tick") >= tick);
    play(&test, &disk, 10 * SECOND);
    assert_null(test_room_hear(&test, 1, "saved"));
    assert_null(test_room_hear(&test, 2, "saved"));
    test_room_close(&test);
    disk_free(&disk);
}

static void saved_does_not_come_for_what_a_deleted_room_drew(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    draw(&test, 1);
    test_room_tick(&test, SECOND);
    for (struct batch *it = NULL; (it = journal_take_batch(test.room)) != NULL; batch_release(it)) {
        journal_discarded(test.room);
    }
    assert_non_null(test_room_hear(&test, 1, "ack"));
    assert_null(test_room_hear(&test, 1, "saved"));
    test_room_close(&test);
}

static void a_still_room_writes_little_and_a_changing_one_takes_snapshots(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    play(&test, &disk, 100 * SECOND);
    assert_int_equal(snapshot_count(&disk), 1);
    assert_in_range(disk.count, 20, 22);
    for (int seq = 1; seq <= 6; seq++) {
        draw(&test, seq);
        play(&test, &disk, 10 * SECOND);
    }
    assert_int_equal(snapshot_count(&disk), 4);
    test_room_close(&test);
    disk_free(&disk);
}

/* Plays ticks that cost 10 ms each, and gives the batch of the first that brings a snapshot. */
static const struct batch *play_to_snapshot(struct test_room *test, struct disk *disk)
{
    for (const int count = snapshot_count(disk); snapshot_count(disk) == count;) {
        play(test, disk, 1);
        journal_note_cost(test->room, 10000000);
    }
    return disk->batches[disk->count - 1];
}

static void costly_ticks_bring_snapshots_that_last_only_until_the_next(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    draw(&test, 1);
    play(&test, &disk, 1);
    uint64_t previous = 0;
    while (previous < 30 * SECOND) {
        const struct batch *batch = play_to_snapshot(&test, &disk);
        assert_in_range(batch->snapshot.tick - previous, 1, 150);
        assert_int_equal(batch->superseded_tick, previous == 20 * SECOND ? 0 : previous);
        previous = batch->snapshot.tick;
    }
    assert_in_range(snapshot_count(&disk), 15, 18);
    test_room_close(&test);
    disk_free(&disk);
}

static void costly_ticks_do_not_pile_snapshots_on_a_slow_disk(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    play(&test, &disk, 1);
    for (int i = 0; i < SECOND; i++) {
        journal_note_cost(test.room, 2000000000);
        test_room_tick(&test, 1);
    }
    disk_write(&disk, test.room, SIZE_MAX);
    assert_int_equal(snapshot_count(&disk), 2);
    play(&test, &disk, 1);
    assert_int_equal(snapshot_count(&disk), 3);
    test_room_close(&test);
    disk_free(&disk);
}

static void an_undo_after_a_fresh_start_keeps_what_the_store_had_lost(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    play(&test, &disk, SECOND);
    draw(&test, 1);
    play(&test, &disk, 1);
    journal_flush(test.room);
    disk_write(&disk, test.room, SIZE_MAX);
    disk.batches[disk.count - 1]->page.events.size = 0;
    test_room_tick(&test, 1);
    journal_start_afresh(test.room);
    draw(&test, 2);
    play(&test, &disk, 2);
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'undo','seq':3}");
    for (int i = 0; i < 3; i++) {
        play(&test, &disk, 1);
        test_room_finish_jobs(&test);
    }
    assert_non_null(test_room_hear(&test, 1, "done"));
    assert_string_equal(test_room_material_at(&test, 1, 0), "wall");
    assert_string_not_equal(test_room_material_at(&test, 2, 0), "wall");
    test_room_close(&test);
    disk_free(&disk);
}

static void a_resting_room_takes_one_snapshot_however_often_it_is_loaded(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    draw(&test, 1);
    play(&test, &disk, 3);
    test_room_signal(&test, MESSAGE_LEAVE, 1);
    const uint64_t checksum = state_checksum(room_world(test.room));
    for (int i = 0; i < 3; i++) {
        journal_rest(test.room);
        disk_write(&disk, test.room, SIZE_MAX);
        reload(&test, &disk);
        assert_int_equal(snapshot_count(&disk), 2);
        assert_int_equal(state_checksum(room_world(test.room)), checksum);
    }
    test_room_close(&test);
    disk_free(&disk);
}

static void a_hand_held_at_a_crash_lets_go_and_that_is_logged(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'spring','seq':1,'from':[9,9],'to':[9,30]}");
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'grab','seq':2,'x':9,'y':30}");
    play(&test, &disk, SECOND);
    reload(&test, &disk);
    assert_true(world_bodies(room_world(test.room))->hands[0].is_holding);
    test_room_join(&test, 2, "");
    play(&test, &disk, SECOND);
    reload(&test, &disk);
    assert_false(world_bodies(room_world(test.room))->hands[0].is_holding);
    test_room_close(&test);
    disk_free(&disk);
}

static void a_disk_that_never_answers_counts_as_failing(void **state)
{
    (void)state;
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test_room_join(&test, 1, "");
    disk_collect(&disk, test.room);
    test_room_tick(&test, 6 * SECOND);
    assert_true(cJSON_IsFalse(json_member(test_room_hear(&test, 0, "saving"), "ok")));
    disk_write(&disk, test.room, SIZE_MAX);
    assert_true(cJSON_IsTrue(json_member(test_room_hear(&test, 0, "saving"), "ok")));
    test_room_close(&test);
    disk_free(&disk);
}

static enum write_kind refused_kind;
static int64_t charged_log_bytes;

static bool refuse_one_kind(const struct write_meter *meter, enum write_kind kind,
                            const char *address, struct error *error)
{
    (void)meter;
    (void)address;
    return kind != refused_kind || FAIL(error, "rate_limited", "wait");
}

static void note_charge(const struct write_meter *meter, enum write_kind kind, const char *address,
                        int64_t bytes)
{
    (void)meter;
    (void)address;
    charged_log_bytes += kind == WRITE_LOG ? bytes : 0;
}

static void an_address_past_a_limit_has_only_that_kind_of_write_held_back(void **state)
{
    (void)state;
    const struct write_meter meter = {refuse_one_kind, note_charge};
    struct test_room test = test_room_open();
    struct disk disk = {0};
    test.room->context.policy.write_meter = &meter;
    test_room_join(&test, 1, "");
    play(&test, &disk, 1);

    refused_kind = WRITE_SNAPSHOT;
    charged_log_bytes = 0;
    draw(&test, 1);
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'undo','seq':2}");
    assert_string_equal(text_at(test_room_hear(&test, 1, "error"), "code"), "too_fast");
    play(&test, &disk, 30 * SECOND);
    journal_rest(test.room);
    disk_write(&disk, test.room, SIZE_MAX);
    assert_non_null(test_room_hear(&test, 1, "saved"));
    assert_true(charged_log_bytes > 0);
    assert_int_equal(snapshot_count(&disk), 1);

    refused_kind = WRITE_LOG;
    draw(&test, 3);
    assert_string_equal(text_at(test_room_hear(&test, 1, "error"), "code"), "too_fast");
    play(&test, &disk, 1);
    assert_int_equal(snapshot_count(&disk), 2);
    test_room_close(&test);
    disk_free(&disk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_comes_soon_after_an_ack_and_only_once_written),
        cmocka_unit_test(saved_does_not_come_for_what_a_deleted_room_drew),
        cmocka_unit_test(a_still_room_writes_little_and_a_changing_one_takes_snapshots),
        cmocka_unit_test(costly_ticks_bring_snapshots_that_last_only_until_the_next),
        cmocka_unit_test(costly_ticks_do_not_pile_snapshots_on_a_slow_disk),
        cmocka_unit_test(an_undo_after_a_fresh_start_keeps_what_the_store_had_lost),
        cmocka_unit_test(a_resting_room_takes_one_snapshot_however_often_it_is_loaded),
        cmocka_unit_test(a_hand_held_at_a_crash_lets_go_and_that_is_logged),
        cmocka_unit_test(a_disk_that_never_answers_counts_as_failing),
        cmocka_unit_test(an_address_past_a_limit_has_only_that_kind_of_write_held_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
