#include <stdlib.h>
#include <string.h>

#include "codec/frame/frame_deflate.h"
#include "codec/frame/lockstep_replica.h"
#include "codec/snapshot/snapshot.h"
#include "test_room.h"

/* A room with one player, and someone who follows its turns. */
struct show {
    struct test_room test;
    struct lockstep_replica replica;
    struct frame_header header;
    struct buffer body;
    int seq;
    int turns;
    int snapshots;
};

static void signal_turns(struct show *show, enum message_kind kind)
{
    room_receive(show->test.room, &(struct message){.kind = kind, .stream = STREAM_TURNS});
}

static bool unpack_next(struct show *show, enum message_kind kind)
{
    struct error error;
    struct message *message = test_room_take(&show->test, kind);
    if (message == NULL) {
        return false;
    }
    assert_true(frame_unpack(message_bytes(message), SIZE_MAX, &show->header, &show->body, &error));
    /* The network finds each frame by the tick that it builds on. */
    assert_true(kind == MESSAGE_KEYFRAME ||
                message->tick - message->span == world_tick(show->replica.world));
    free(message);
    return true;
}

/* Gives the code of what went wrong, or "". */
static const char *play(struct show *show)
{
    struct error error = {.code = ""};
    bool is_well = replica_take(&show->replica, &show->header, buffer_bytes(&show->body), &error);
    while (is_well && replica_can_step(&show->replica)) {
        is_well = replica_step(&show->replica, &error);
    }
    return error.code;
}

static void follow(struct show *show)
{
    show->turns = show->snapshots = 0;
    while (unpack_next(show, MESSAGE_FRAME)) {
        assert_string_equal(play(show), "");
        *(show->header.kind == FRAME_TURN ? &show->turns : &show->snapshots) += 1;
    }
}

static void enter(struct show *show)
{
    test_room_finish_jobs(&show->test);
    assert_true(unpack_next(show, MESSAGE_KEYFRAME));
    assert_string_equal(play(show), "");
}

static void open_show(struct show *show)
{
    *show = (struct show){.test = test_room_open()};
    test_room_join(&show->test, 1, ",'name':'Ada'");
    signal_turns(show, MESSAGE_WATCH);
    enter(show);
}

static void close_show(struct show *show)
{
    test_room_close(&show->test);
    replica_free(&show->replica);
    buffer_free(&show->body);
}

static void paint(struct show *show, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        const int seq = ++show->seq;
        test_room_send(
            &show->test, MESSAGE_INPUT, 1,
            "{'type':'brush','seq':%d,'material':'sand','radius':2,'points':[[%d,3],[%d,3]]}", seq,
            seq % TEST_ROOM_SIDE, (seq + 1) % TEST_ROOM_SIDE);
        test_room_tick(&show->test, 1);
    }
}

static void assert_current(struct show *show)
{
    test_room_tick(&show->test, 1);
    for (follow(show); world_tick(show->replica.world) < world_tick(room_world(show->test.room));
         follow(show)) {
        assert_true(world_tick(room_world(show->test.room)) < 1000);
        test_room_tick(&show->test, 1);
    }
    assert_int_equal(state_checksum(show->replica.world),
                     state_checksum(room_world(show->test.room)));
}

/* Leaves the job that compresses the new world unfinished. */
static void undo(struct show *show)
{
    test_room_send(&show->test, MESSAGE_INPUT, 1, "{'type':'undo','seq':%d}", ++show->seq);
    while (test_room_hear(&show->test, 1, "done") == NULL) {
        assert_null(test_room_hear(&show->test, 1, "error"));
        test_room_finish_jobs(&show->test);
        test_room_tick(&show->test, 1);
    }
}

static void point(struct show *show, int player, int x)
{
    test_room_send(&show->test, MESSAGE_INPUT, (uint64_t)player, "{'type':'cursor','x':%d,'y':1}",
                   x);
}

static const struct cursors *cursors_after(struct show *show, int ticks)
{
    test_room_tick(&show->test, ticks);
    follow(show);
    return &show->replica.cursors;
}

TEST(turns_come_thirty_times_a_second_while_anyone_draws_and_else_ten)
{
    struct show show;
    open_show(&show);
    paint(&show, 60);
    follow(&show);
    assert_int_equal(show.turns, 30);
    test_room_tick(&show.test, 60);
    follow(&show);
    assert_int_equal(show.turns, 10);
    assert_current(&show);
    close_show(&show);
}

TEST(a_snapshot_in_mid_stroke_leads_into_the_turns_after_it)
{
    struct show show;
    open_show(&show);
    paint(&show, 5);
    signal_turns(&show, MESSAGE_WATCH);
    paint(&show, 1);
    follow(&show);
    paint(&show, 6);
    enter(&show);
    assert_int_equal(show.header.tick, 6);
    assert_string_equal(show.replica.cursors.list[0].name, "Ada");
    assert_current(&show);
    close_show(&show);
}

TEST(turns_wait_behind_the_snapshot_of_a_restore)
{
    struct show show;
    open_show(&show);
    paint(&show, 5);
    undo(&show);
    const uint64_t restored = world_tick(room_world(show.test.room));
    paint(&show, 10);
    follow(&show);
    assert_in_range(world_tick(show.replica.world), restored - 2, restored - 1);
    test_room_finish_jobs(&show.test);
    follow(&show);
    assert_int_equal(show.snapshots, 1);
    assert_int_equal(show.turns, 5);
    assert_current(&show);
    close_show(&show);
}

TEST(a_restore_during_a_slow_snapshot_follows_it)
{
    struct show show;
    open_show(&show);
    paint(&show, 5);
    undo(&show);
    struct job *slow = room_take_job(show.test.room);
    paint(&show, 3);
    undo(&show);
    paint(&show, 3);
    slow->run(slow);
    slow->finish(slow);
    paint(&show, 3);
    test_room_finish_jobs(&show.test);
    follow(&show);
    assert_int_equal(show.snapshots, 2);
    assert_current(&show);
    close_show(&show);
}

TEST(a_stream_that_stops_and_starts_sends_nothing_from_before)
{
    struct show show;
    open_show(&show);
    paint(&show, 5);
    undo(&show);
    paint(&show, 4);
    follow(&show);
    signal_turns(&show, MESSAGE_UNWATCH);
    paint(&show, 4);
    signal_turns(&show, MESSAGE_WATCH);
    test_room_finish_jobs(&show.test);
    assert_false(unpack_next(&show, MESSAGE_FRAME));
    assert_false(unpack_next(&show, MESSAGE_KEYFRAME));
    paint(&show, 2);
    free(test_room_take(&show.test, MESSAGE_FRAME));
    enter(&show);
    assert_current(&show);
    close_show(&show);
}

TEST(a_follower_that_strays_takes_only_a_snapshot)
{
    struct show show;
    open_show(&show);
    world_step(show.replica.world); /* it is now a step older than the room's */
    world_set_tick(show.replica.world, 0);
    paint(&show, 4);
    assert_true(unpack_next(&show, MESSAGE_FRAME));
    assert_string_equal(play(&show), "checksum_mismatch");
    assert_true(unpack_next(&show, MESSAGE_FRAME));
    assert_string_equal(play(&show), "gap");
    signal_turns(&show, MESSAGE_WATCH);
    enter(&show);
    assert_current(&show);
    close_show(&show);
}

TEST(a_turn_that_is_cut_short_or_damaged_never_gives_a_wrong_world)
{
    for (size_t place = 0, size = 1; place < 2 * size; place++) {
        struct show show;
        open_show(&show);
        paint(&show, 2);
        assert_true(unpack_next(&show, MESSAGE_FRAME));
        size = show.body.size;
        if (place < size) {
            show.body.size = place;
        } else {
            show.body.data[place - size] ^= 0x85;
        }
        assert_true(strlen(play(&show)) > 0 || state_checksum(show.replica.world) ==
                                                   state_checksum(room_world(show.test.room)));
        close_show(&show);
    }
}

TEST(a_cursor_goes_when_it_leaves_the_world_or_lies_still)
{
    struct show show;
    open_show(&show);
    point(&show, 1, 9);
    assert_int_equal(cursors_after(&show, 6)->list[0].at.x, 9);
    point(&show, 1, TEST_ROOM_SIDE);
    assert_int_equal(cursors_after(&show, 6)->count, 0);
    point(&show, 1, 9);
    assert_int_equal(cursors_after(&show, 294)->count, 1);
    assert_int_equal(show.body.size, 0);
    assert_int_equal(cursors_after(&show, 6)->count, 0);
    close_show(&show);
}

TEST(in_a_crowd_the_stillest_cursor_makes_way_for_one_with_a_name)
{
    enum { CROWD = 70, STILL = 7 };
    struct show show;
    open_show(&show);
    for (int player = 2; player <= CROWD; player++) {
        test_room_join(&show.test, (uint64_t)player, "");
    }
    for (int player = 1; player <= CROWD; player++) {
        point(&show, player, 1);
    }
    assert_int_equal(cursors_after(&show, 60)->count, MAX_CURSORS);
    for (int player = 1; player <= MAX_CURSORS; player++) {
        if (player != STILL) {
            point(&show, player, 2);
        }
    }
    point(&show, CROWD, 3);
    point(&show, CROWD - 1, 3);
    const struct cursors *cursors = cursors_after(&show, 6);
    assert_int_equal(cursors->count, MAX_CURSORS);
    for (int i = 0; i < MAX_CURSORS; i++) {
        assert_int_equal(cursors->list[i].player, i + 1 == STILL ? CROWD : i + 1);
    }
    assert_string_equal(cursors->list[STILL - 1].name, "Guest 70");
    close_show(&show);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
