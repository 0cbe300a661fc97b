#include <stdlib.h>

#include "test_room.h"

/* Takes the next frame of this kind, and gives its tick, or -1. */
static int next_tick(struct test_room *test, enum message_kind kind)
{
    struct message *message = test_room_take(test, kind);
    const int tick = message != NULL ? (int)message->tick : -1;
    free(message);
    return tick;
}

static struct test_room open_and_watch(void)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    test_room_signal(&test, MESSAGE_WATCH, 0);
    return test;
}

TEST(a_still_room_sends_a_frame_a_second)
{
    struct test_room test = open_and_watch();
    test_room_tick(&test, 150);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), 60);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), 120);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), -1);
    test_room_close(&test);
}

TEST(a_still_room_that_runs_slowly_sends_a_frame_a_second_too)
{
    struct test_room test = open_and_watch();
    room_set_pace(test.room, 5, full_pace());
    test_room_tick(&test, 11);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), 5);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), 10);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), -1);
    test_room_close(&test);
}

TEST(ticks_that_are_taken_together_share_a_frame)
{
    struct test_room test = open_and_watch();
    test_room_send(&test, MESSAGE_INPUT, 1,
                   "{'type':'brush','seq':1,'material':'sand','density':100,'points':[[9,1]]}");
    for (int round = 1; round <= 3; round++) {
        assert_int_equal(room_take_ticks(test.room, 3), 3);
        assert_int_equal(next_tick(&test, MESSAGE_FRAME), 3 * round);
        assert_int_equal(next_tick(&test, MESSAGE_FRAME), -1);
    }
    test_room_close(&test);
}

TEST(a_command_that_changes_nothing_still_gets_its_frame)
{
    struct test_room test = open_and_watch();
    test_room_send(&test, MESSAGE_INPUT, 1,
                   "{'type':'brush','seq':1,'material':'empty','points':[[1,1]]}");
    test_room_tick(&test, 10);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), 2);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), -1);
    test_room_close(&test);
}

TEST(requests_during_a_keyframe_share_the_next)
{
    struct test_room test = open_and_watch();
    test_room_tick(&test, 3);
    test_room_signal(&test, MESSAGE_WATCH, 0);
    test_room_signal(&test, MESSAGE_WATCH, 0);
    test_room_finish_jobs(&test);
    assert_int_equal(next_tick(&test, MESSAGE_KEYFRAME), 0);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), 3);
    assert_int_equal(next_tick(&test, MESSAGE_KEYFRAME), 3);
    assert_int_equal(next_tick(&test, MESSAGE_KEYFRAME), -1);
    test_room_close(&test);
}

TEST(a_keyframe_from_before_a_gap_is_never_sent)
{
    struct test_room test = open_and_watch();
    test_room_signal(&test, MESSAGE_UNWATCH, 0);
    test_room_tick(&test, 100);
    assert_int_equal(next_tick(&test, MESSAGE_FRAME), -1);
    test_room_signal(&test, MESSAGE_WATCH, 0);
    test_room_finish_jobs(&test);
    assert_int_equal(next_tick(&test, MESSAGE_KEYFRAME), 100);
    test_room_close(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_room_sends_a_frame_a_second),
        cmocka_unit_test(a_still_room_that_runs_slowly_sends_a_frame_a_second_too),
        cmocka_unit_test(ticks_that_are_taken_together_share_a_frame),
        cmocka_unit_test(a_command_that_changes_nothing_still_gets_its_frame),
        cmocka_unit_test(requests_during_a_keyframe_share_the_next),
        cmocka_unit_test(a_keyframe_from_before_a_gap_is_never_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
