#include <stdlib.h>

#include "stage.h"

/* Takes the next frame of this kind, and gives its tick, or -1. */
static int next_tick(struct stage *stage, enum message_kind kind)
{
    struct message *message = stage_take(stage, kind);
    const int tick = message != NULL ? (int)message->tick : -1;
    free(message);
    return tick;
}

static struct stage open_and_watch(void)
{
    struct stage stage = stage_open();
    stage_join(&stage, 1, "");
    stage_signal(&stage, MESSAGE_WATCH, 0);
    return stage;
}

TEST(a_still_room_sends_a_frame_a_second)
{
    struct stage stage = open_and_watch();
    stage_tick(&stage, 150);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), 60);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), 120);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), -1);
    stage_close(&stage);
}

TEST(a_command_that_changes_nothing_still_gets_its_frame)
{
    struct stage stage = open_and_watch();
    stage_send(&stage, MESSAGE_INPUT, 1,
               "{'type':'brush','seq':1,'material':'empty','points':[[1,1]]}");
    stage_tick(&stage, 10);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), 2);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), -1);
    stage_close(&stage);
}

TEST(requests_during_a_keyframe_share_the_next)
{
    struct stage stage = open_and_watch();
    stage_tick(&stage, 3);
    stage_signal(&stage, MESSAGE_WATCH, 0);
    stage_signal(&stage, MESSAGE_WATCH, 0);
    stage_finish_jobs(&stage);
    assert_int_equal(next_tick(&stage, MESSAGE_KEYFRAME), 0);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), 3);
    assert_int_equal(next_tick(&stage, MESSAGE_KEYFRAME), 3);
    assert_int_equal(next_tick(&stage, MESSAGE_KEYFRAME), -1);
    stage_close(&stage);
}

TEST(a_keyframe_from_before_a_gap_is_never_sent)
{
    struct stage stage = open_and_watch();
    stage_signal(&stage, MESSAGE_UNWATCH, 0);
    stage_tick(&stage, 100);
    assert_int_equal(next_tick(&stage, MESSAGE_FRAME), -1);
    stage_signal(&stage, MESSAGE_WATCH, 0);
    stage_finish_jobs(&stage);
    assert_int_equal(next_tick(&stage, MESSAGE_KEYFRAME), 100);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_room_sends_a_frame_a_second),
        cmocka_unit_test(a_command_that_changes_nothing_still_gets_its_frame),
        cmocka_unit_test(requests_during_a_keyframe_share_the_next),
        cmocka_unit_test(a_keyframe_from_before_a_gap_is_never_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
