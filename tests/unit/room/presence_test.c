#include <stdio.h>

#include "room/state.h"
#include "test_room.h"

enum { CROWD = 1600 };

/* Connections say hello in another order than they were made. */
static uint64_t connection_of(int client)
{
    return (uint64_t)(client * 7 % CROWD) + 1;
}

static struct test_room open_crowded(void)
{
    struct test_room test = test_room_open();
    for (int client = 0; client < CROWD; client++) {
        test_room_join_unread(&test, connection_of(client));
    }
    test_room_tick(&test, 1);
    assert_int_equal(number_at(test_room_hear(&test, 0, "players"), "count"), CROWD);
    return test;
}

TEST(a_crowd_hears_less_often_who_is_there_and_a_newcomer_at_once)
{
    struct test_room test = open_crowded();
    test_room_join(&test, CROWD + 1, "");
    assert_int_equal(number_at(test_room_hear(&test, CROWD + 1, "players"), "count"), CROWD + 1);
    for (int client = 0; client < 99; client++) {
        test_room_signal(&test, MESSAGE_LEAVE, connection_of(client));
        test_room_tick(&test, 1);
    }
    assert_null(test_room_hear(&test, 0, "players"));
    test_room_tick(&test, 1);
    const cJSON *roster = test_room_hear(&test, 0, "players");
    assert_int_equal(number_at(roster, "count"), CROWD + 1 - 99);
    assert_int_equal(number_at(cJSON_GetObjectItem(roster, "players")->child, "player"), 100);
    test_room_close(&test);
}

TEST(each_connection_of_a_crowd_is_told_apart_as_others_leave)
{
    struct test_room test = open_crowded();
    for (int client = 0; client < CROWD; client += 2) {
        test_room_signal(&test, MESSAGE_LEAVE, connection_of(client));
    }
    for (int client = 0; client < CROWD; client++) {
        test_room_send(&test, MESSAGE_INPUT, connection_of(client), "{}");
        assert_int_equal(test_room_hear(&test, connection_of(client), "error") != NULL, client % 2);
    }
    test_room_close(&test);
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

TEST(everyone_hears_once_that_the_room_is_slow_and_so_does_a_newcomer)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    assert_null(test_room_hear(&test, 1, "pace"));
    room_set_pace(test.room, 24, (struct pace){24, PACE_BUSY_SERVER});
    room_set_pace(test.room, 22, (struct pace){24, PACE_BUSY_SERVER});
    assert_string_equal(text_at(test_room_hear(&test, 0, "pace"), "cause"), "server");
    assert_null(test_room_hear(&test, 0, "pace"));
    test_room_join(&test, 2, "");
    assert_int_equal(number_at(test_room_hear(&test, 2, "pace"), "ticks_per_second"), 24);
    room_set_pace(test.room, 60, full_pace());
    assert_null(json_member(test_room_hear(&test, 0, "pace"), "cause"));
    test_room_close(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_hears_less_often_who_is_there_and_a_newcomer_at_once),
        cmocka_unit_test(each_connection_of_a_crowd_is_told_apart_as_others_leave),
        cmocka_unit_test(a_huge_audience_is_remembered_even_while_it_is_away),
        cmocka_unit_test(everyone_hears_once_that_the_room_is_slow_and_so_does_a_newcomer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
