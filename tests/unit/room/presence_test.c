#include "stage.h"

enum { CROWD = 1600 };

/* Connections say hello in another order than they were made. */
static uint64_t connection_of(int guest)
{
    return (uint64_t)(guest * 7 % CROWD) + 1;
}

static struct stage open_crowded(void)
{
    struct stage stage = stage_open();
    for (int guest = 0; guest < CROWD; guest++) {
        stage_join(&stage, connection_of(guest), "");
    }
    stage_tick(&stage, 1);
    assert_int_equal(number_at(stage_hear(&stage, 0, "players"), "count"), CROWD);
    return stage;
}

TEST(a_crowd_hears_less_often_who_is_there_and_a_newcomer_at_once)
{
    struct stage stage = open_crowded();
    stage_join(&stage, CROWD + 1, "");
    assert_int_equal(number_at(stage_hear(&stage, CROWD + 1, "players"), "count"), CROWD + 1);
    for (int guest = 0; guest < 99; guest++) {
        stage_signal(&stage, MESSAGE_LEAVE, connection_of(guest));
        stage_tick(&stage, 1);
    }
    assert_null(stage_hear(&stage, 0, "players"));
    stage_tick(&stage, 1);
    const cJSON *roster = stage_hear(&stage, 0, "players");
    assert_int_equal(number_at(roster, "count"), CROWD + 1 - 99);
    assert_int_equal(number_at(cJSON_GetObjectItem(roster, "players")->child, "player"), 100);
    stage_close(&stage);
}

TEST(each_connection_of_a_crowd_is_told_apart_as_others_leave)
{
    struct stage stage = open_crowded();
    for (int guest = 0; guest < CROWD; guest += 2) {
        stage_signal(&stage, MESSAGE_LEAVE, connection_of(guest));
    }
    for (int guest = 0; guest < CROWD; guest++) {
        stage_send(&stage, MESSAGE_INPUT, connection_of(guest), "{}");
        assert_int_equal(stage_hear(&stage, connection_of(guest), "error") != NULL, guest % 2);
    }
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_hears_less_often_who_is_there_and_a_newcomer_at_once),
        cmocka_unit_test(each_connection_of_a_crowd_is_told_apart_as_others_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
