#include <stdio.h>

#include "room/state.h"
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

static struct key_hash token_of(int number)
{
    char token[16];
    snprintf(token, sizeof token, "%d", number);
    return key_hash_of(token);
}

TEST(a_huge_audience_is_remembered_even_while_it_is_away)
{
    enum { LIMIT = 30000, FORGOTTEN = 5000 };
    struct players players = {.limit = LIMIT};
    for (int number = 1; number <= 2 * LIMIT + FORGOTTEN; number++) {
        const struct key_hash token = token_of(number);
        players_add(&players, &token, (uint64_t)number);
    }
    for (int number = 1; number <= 2 * LIMIT + FORGOTTEN; number += 500) {
        const struct key_hash token = token_of(number);
        const struct player *player = players_find_number(&players, number);
        assert_int_equal(player == NULL, number <= FORGOTTEN);
        assert_ptr_equal(players_find_token(&players, &token), player);
        assert_ptr_equal(players_next_of(&players, (uint64_t)number, &(size_t){0}), player);
    }
    players_free(&players);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_hears_less_often_who_is_there_and_a_newcomer_at_once),
        cmocka_unit_test(each_connection_of_a_crowd_is_told_apart_as_others_leave),
        cmocka_unit_test(a_huge_audience_is_remembered_even_while_it_is_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
