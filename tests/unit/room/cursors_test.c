#include "codec/log/log_cursor.h"
#include "room/journal.h"
#include "stage.h"

/* Counts the cursors in the log, and gives the last. */
static int count_cursors(struct stage *stage, struct event *last)
{
    struct history *history = journal_open_history(stage->room);
    struct log_cursor log = {.history = history};
    struct error error;
    int count = 0;
    for (uint64_t tick = history->first_tick; tick <= history->last_tick; tick++) {
        for (; log_cursor_peek(&log, tick, &error) == READ_OK; log_cursor_advance(&log)) {
            if (log.event.kind == EVENT_CURSOR) {
                *last = log.event;
                count++;
            }
        }
    }
    log_cursor_free(&log);
    history->close(history);
    return count;
}

TEST(a_player_has_ten_cursors_a_second_logged_and_no_answer)
{
    struct stage stage = stage_open();
    const int player = number_at(stage_join(&stage, 1, ""), "player");
    for (int tick = 0; tick < 60; tick++) {
        stage_send(&stage, MESSAGE_INPUT, 1, "{'type':'cursor','x':%d,'y':-2}", tick);
        stage_tick(&stage, 1);
    }
    struct event last = {0};
    assert_int_equal(count_cursors(&stage, &last), 10);
    assert_int_equal(last.player, player);
    assert_int_equal(last.cursor.x, 54);
    assert_int_equal(last.cursor.y, -2);
    assert_null(stage_hear(&stage, 1, "error"));
    assert_null(stage_hear(&stage, 1, "ack"));
    stage_close(&stage);
}

TEST(cursors_that_find_no_place_on_screen_are_not_logged)
{
    struct stage stage = stage_open();
    for (uint64_t connection = 1; connection <= 100; connection++) {
        stage_join(&stage, connection, "");
        stage_send(&stage, MESSAGE_INPUT, connection, "{'type':'cursor','x':1,'y':2}");
    }
    stage_tick(&stage, 1);
    struct event last = {0};
    assert_int_equal(count_cursors(&stage, &last), 20);
    stage_close(&stage);
}

TEST(a_cursor_needs_both_coordinates_in_range)
{
    struct stage stage = stage_open();
    stage_join(&stage, 1, "");
    stage_send(&stage, MESSAGE_INPUT, 1, "{'type':'cursor','x':1}");
    assert_string_equal(text_at(stage_hear(&stage, 1, "error"), "code"), "missing_field");
    stage_send(&stage, MESSAGE_INPUT, 1, "{'type':'cursor','x':1,'y':40000}");
    assert_string_equal(text_at(stage_hear(&stage, 1, "error"), "code"), "out_of_range");
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_has_ten_cursors_a_second_logged_and_no_answer),
        cmocka_unit_test(cursors_that_find_no_place_on_screen_are_not_logged),
        cmocka_unit_test(a_cursor_needs_both_coordinates_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
