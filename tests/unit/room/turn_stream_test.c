#include <stdlib.h>
#include <string.h>

#include "codec/frame/frame_deflate.h"
#include "codec/frame/lockstep_replica.h"
#include "codec/snapshot/snapshot.h"
#include "test_room.h"

/* A room with one player, and someone who follows its turns. */
struct watched_room {
    struct test_room test;
    struct lockstep_replica replica;
    struct frame_header header;
    struct buffer body;
    int seq;
    int turns;
    int snapshots;
};

static void signal_turns(struct watched_room *watched, enum message_kind kind)
{
    room_receive(watched->test.room, &(struct message){.kind = kind, .stream = STREAM_TURNS});
}

static bool unpack_next(struct watched_room *watched, enum message_kind kind)
{
    struct error error;
    struct message *message = test_room_take(&watched->test, kind);
    if (message == NULL) {
        return false;
    }
    assert_true(
        frame_unpack(message_bytes(message), SIZE_MAX, &watched->header, &watched->body, &error));
    /* The network finds each frame by the tick that it builds on. */
    assert_true(kind == MESSAGE_KEYFRAME ||
                message->tick - message->span == world_tick(watched->replica.world));
    free(message);
    return true;
}

/* Gives the code of what went wrong, or "". */
static const char *play(struct watched_room *watched)
{
    struct error error = {.code = ""};
    bool is_well =
        replica_take(&watched->replica, &watched->header, buffer_bytes(&watched->body), &error);
    while (is_well && replica_can_step(&watched->replica)) {
        is_well = replica_step(&watched->replica, &error);
    }
    return error.code;
}

static void follow(struct watched_room *watched)
{
    watched->turns = watched->snapshots = 0;
    while (unpack_next(watched, MESSAGE_FRAME)) {
        assert_string_equal(play(watched), "");
        *(watched->header.kind == FRAME_TURN ? &watched->turns : &watched->snapshots) += 1;
    }
}

static void enter(struct watched_room *watched)
{
    test_room_finish_jobs(&watched->test);
    assert_true(unpack_next(watched, MESSAGE_KEYFRAME));
    assert_string_equal(play(watched), "");
}

static void open_watched(struct watched_room *watched)
{
    *watched = (struct watched_room){.test = test_room_open()};
    test_room_join(&watched->test, 1, ",'name':'Ada'");
    signal_turns(watched, MESSAGE_WATCH);
    enter(watched);
}

static void close_watched(struct watched_room *watched)
{
    test_room_close(&watched->test);
    replica_free(&watched->replica);
    buffer_free(&watched->body);
}

static void paint(struct watched_room *watched, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        const int seq = ++watched->seq;
        test_room_send(
            &watched->test, MESSAGE_INPUT, 1,
            "{'type':'brush','seq':%d,'material':'sand','radius':2,'points':[[%d,3],[%d,3]]}", seq,
            seq % TEST_ROOM_SIDE, (seq + 1) % TEST_ROOM_SIDE);
        test_room_tick(&watched->test, 1);
    }
}

static void assert_current(struct watched_room *watched)
{
    test_room_tick(&watched->test, 1);
    for (follow(watched);
         world_tick(watched->replica.world) < world_tick(room_world(watched->test.room));
         follow(watched)) {
        assert_true(world_tick(room_world(watched->test.room)) < 1000);
        test_room_tick(&watched->test, 1);
    }
    assert_int_equal(state_checksum(watched->replica.world),
                     state_checksum(room_world(watched->test.room)));
}

/* Leaves the job that compresses the new world unfinished. */
static void undo(struct watched_room *watched)
{
    test_room_send(&watched->test, MESSAGE_INPUT, 1, "{'type':'undo','seq':%d}", ++watched->seq);
    while (test_room_hear(&watched->test, 1, "done") == NULL) {
        assert_null(test_room_hear(&watched->test, 1, "error"));
        test_room_finish_jobs(&watched->test);
        test_room_tick(&watched->test, 1);
    }
}

static void point(struct watched_room *watched, int player, int x)
{
    test_room_send(&watched->test, MESSAGE_INPUT, (uint64_t)player,
                   "{'type':'cursor','x':%d,'y':1}", x);
}

static const struct cursors *cursors_after(struct watched_room *watched, int ticks)
{
    test_room_tick(&watched->test, ticks);
    follow(watched);
    return &watched->replica.cursors;
}

TEST(turns_come_thirty_times_a_second_while_anyone_draws_and_else_ten)
{
    struct watched_room watched;
    open_watched(&watched);
    paint(&watched, 60);
    follow(&watched);
    assert_int_equal(watched.turns, 30);
    test_room_tick(&watched.test, 60);
    follow(&watched);
    assert_int_equal(watched.turns, 10);
    assert_current(&watched);
    close_watched(&watched);
}

TEST(a_snapshot_in_mid_stroke_leads_into_the_turns_after_it)
{
    struct watched_room watched;
    open_watched(&watched);
    paint(&watched, 5);
    signal_turns(&watched, MESSAGE_WATCH);
    paint(&watched, 1);
    follow(&watched);
    paint(&watched, 6);
    enter(&watched);
    assert_int_equal(watched.header.tick, 6);
    assert_string_equal(watched.replica.cursors.list[0].name, "Ada");
    assert_current(&watched);
    close_watched(&watched);
}

TEST(turns_wait_behind_the_snapshot_of_a_restore)
{
    struct watched_room watched;
    open_watched(&watched);
    paint(&watched, 5);
    undo(&watched);
    const uint64_t restored = world_tick(room_world(watched.test.room));
    paint(&watched, 10);
    follow(&watched);
    assert_in_range(world_tick(watched.replica.world), restored - 2, restored - 1);
    test_room_finish_jobs(&watched.test);
    follow(&watched);
    assert_int_equal(watched.snapshots, 1);
    assert_int_equal(watched.turns, 5);
    assert_current(&watched);
    close_watched(&watched);
}

TEST(a_restore_during_a_slow_snapshot_follows_it)
{
    struct watched_room watched;
    open_watched(&watched);
    paint(&watched, 5);
    undo(&watched);
    struct job *slow = room_take_job(watched.test.room);
    paint(&watched, 3);
    undo(&watched);
    paint(&watched, 3);
    slow->run(slow);
    slow->finish(slow);
    paint(&watched, 3);
    test_room_finish_jobs(&watched.test);
    follow(&watched);
    assert_int_equal(watched.snapshots, 2);
    assert_current(&watched);
    close_watched(&watched);
}

TEST(a_stream_that_stops_and_starts_sends_nothing_from_before)
{
    struct watched_room watched;
    open_watched(&watched);
    paint(&watched, 5);
    undo(&watched);
    paint(&watched, 4);
    follow(&watched);
    signal_turns(&watched, MESSAGE_UNWATCH);
    paint(&watched, 4);
    signal_turns(&watched, MESSAGE_WATCH);
    test_room_finish_jobs(&watched.test);
    assert_false(unpack_next(&watched, MESSAGE_FRAME));
    assert_false(unpack_next(&watched, MESSAGE_KEYFRAME));
    paint(&watched, 2);
    free(test_room_take(&watched.test, MESSAGE_FRAME));
    enter(&watched);
    assert_current(&watched);
    close_watched(&watched);
}

TEST(a_follower_that_strays_takes_only_a_snapshot)
{
    struct watched_room watched;
    open_watched(&watched);
    world_step(watched.replica.world); /* it is now a step older than the room's */
    world_set_tick(watched.replica.world, 0);
    paint(&watched, 4);
    assert_true(unpack_next(&watched, MESSAGE_FRAME));
    assert_string_equal(play(&watched), "checksum_mismatch");
    assert_true(unpack_next(&watched, MESSAGE_FRAME));
    assert_string_equal(play(&watched), "gap");
    signal_turns(&watched, MESSAGE_WATCH);
    enter(&watched);
    assert_current(&watched);
    close_watched(&watched);
}

TEST(a_turn_that_is_cut_short_or_damaged_never_gives_a_wrong_world)
{
    for (size_t place = 0, size = 1; place < 2 * size; place++) {
        struct watched_room watched;
        open_watched(&watched);
        paint(&watched, 2);
        assert_true(unpack_next(&watched, MESSAGE_FRAME));
        size = watched.body.size;
        if (place < size) {
            watched.body.size = place;
        } else {
            watched.body.data[place - size] ^= 0x85;
        }
        assert_true(strlen(play(&watched)) > 0 ||
                    state_checksum(watched.replica.world) ==
                        state_checksum(room_world(watched.test.room)));
        close_watched(&watched);
    }
}

TEST(a_cursor_goes_when_it_leaves_the_world_or_lies_still)
{
    struct watched_room watched;
    open_watched(&watched);
    point(&watched, 1, 9);
    assert_int_equal(cursors_after(&watched, 6)->list[0].at.x, 9);
    point(&watched, 1, TEST_ROOM_SIDE);
    assert_int_equal(cursors_after(&watched, 6)->count, 0);
    point(&watched, 1, 9);
    assert_int_equal(cursors_after(&watched, 294)->count, 1);
    assert_int_equal(watched.body.size, 0);
    assert_int_equal(cursors_after(&watched, 6)->count, 0);
    close_watched(&watched);
}

TEST(in_a_crowd_the_stillest_cursor_makes_way_for_one_with_a_name)
{
    enum { CROWD = 70, STILL = 7 };
    struct watched_room watched;
    open_watched(&watched);
    for (int player = 2; player <= CROWD; player++) {
        test_room_join(&watched.test, (uint64_t)player, "");
    }
    for (int player = 1; player <= CROWD; player++) {
        point(&watched, player, 1);
    }
    assert_int_equal(cursors_after(&watched, 60)->count, MAX_CURSORS);
    for (int player = 1; player <= MAX_CURSORS; player++) {
        if (player != STILL) {
            point(&watched, player, 2);
        }
    }
    point(&watched, CROWD, 3);
    point(&watched, CROWD - 1, 3);
    const struct cursors *cursors = cursors_after(&watched, 6);
    assert_int_equal(cursors->count, MAX_CURSORS);
    for (int i = 0; i < MAX_CURSORS; i++) {
        assert_int_equal(cursors->list[i].player, i + 1 == STILL ? CROWD : i + 1);
    }
    assert_string_equal(cursors->list[STILL - 1].name, "Guest 70");
    close_watched(&watched);
}

TEST(a_follower_keeps_in_step_at_any_pace_and_length_of_round)
{
    struct watched_room watched;
    open_watched(&watched);
    for (int i = 0; i < 60; i++) {
        room_set_pace(watched.test.room, 60 - i, full_pace());
        paint(&watched, i % 3);
        room_take_ticks(watched.test.room, 1 + i % 4);
        follow(&watched);
    }
    assert_current(&watched);
    paint(&watched, 3);
    follow(&watched);
    assert_int_equal(watched.turns, 3);
    close_watched(&watched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_come_thirty_times_a_second_while_anyone_draws_and_else_ten),
        cmocka_unit_test(a_snapshot_in_mid_stroke_leads_into_the_turns_after_it),
        cmocka_unit_test(turns_wait_behind_the_snapshot_of_a_restore),
        cmocka_unit_test(a_restore_during_a_slow_snapshot_follows_it),
        cmocka_unit_test(a_stream_that_stops_and_starts_sends_nothing_from_before),
        cmocka_unit_test(a_follower_that_strays_takes_only_a_snapshot),
        cmocka_unit_test(a_turn_that_is_cut_short_or_damaged_never_gives_a_wrong_world),
        cmocka_unit_test(a_cursor_goes_when_it_leaves_the_world_or_lies_still),
        cmocka_unit_test(in_a_crowd_the_stillest_cursor_makes_way_for_one_with_a_name),
        cmocka_unit_test(a_follower_keeps_in_step_at_any_pace_and_length_of_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
