#include "codec/log/log_cursor.h"
#include "room/journal.h"
#include "test_room.h"

/* Counts the cursors in the log, and gives the last. */
static int count_cursors(struct test_room *test, struct event *last)
{
    struct history *history = journal_open_history(test->room);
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
    struct test_room test = test_room_open();
    const int player = number_at(test_room_join(&test, 1, ""), "player");
    for (int tick = 0; tick < 60; tick++) {
        test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'cursor','x':%d,'y':-2}", tick);
        test_room_tick(&test, 1);
    }
    struct event last = {0};
    assert_int_equal(count_cursors(&test, &last), 10);
    assert_int_equal(last.player, player);
    assert_int_equal(last.cursor.x, 54);
    assert_int_equal(last.cursor.y, -2);
    assert_null(test_room_hear(&test, 1, "error"));
    assert_null(test_room_hear(&test, 1, "ack"));
    test_room_close(&test);
}

TEST(cursors_that_find_no_place_on_screen_are_not_logged)
{
    struct test_room test = test_room_open();
    for (uint64_t connection = 1; connection <= 100; connection++) {
        test_room_join(&test, connection, "");
        test_room_send(&test, MESSAGE_INPUT, connection, "{'type':'cursor','x':1,'y':2}");
    }
    test_room_tick(&test, 1);
    struct event last = {0};
    assert_int_equal(count_cursors(&test, &last), 20);
    test_room_close(&test);
}

TEST(a_cursor_needs_both_coordinates_in_range)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'cursor','x':1}");
    assert_string_equal(text_at(test_room_hear(&test, 1, "error"), "code"), "missing_field");
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'cursor','x':1,'y':40000}");
    assert_string_equal(text_at(test_room_hear(&test, 1, "error"), "code"), "out_of_range");
    test_room_close(&test);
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
