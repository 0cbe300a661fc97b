#include <stdio.h>

#include "sim/bodies/bodies.h"
#include "test_room.h"

static void send_dot(struct test_room *test, uint64_t connection, int seq, const char *material)
{
    test_room_send(test, MESSAGE_INPUT, connection,
                   "{'type':'rect','seq':%d,'material':'%s','x':0,'y':63,'w':1,'h':1}", seq,
                   material);
}

TEST(a_tick_orders_commands_by_player_and_not_by_arrival)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 20, "");
    test_room_join(&test, 10, "");
    send_dot(&test, 10, 1, "sand");
    send_dot(&test, 20, 1, "wall");
    test_room_tick(&test, 1);
    assert_string_equal(test_room_material_at(&test, 0, 63), "wall");
    test_room_close(&test);
}

TEST(one_ack_covers_a_ticks_commands)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    test_room_tick(&test, 4);
    send_dot(&test, 1, 3, "sand");
    send_dot(&test, 1, 9, "sand");
    test_room_tick(&test, 2);
    const cJSON *ack = test_room_hear(&test, 1, "ack");
    assert_int_equal(number_at(ack, "seq"), 9);
    assert_int_equal(number_at(ack, "tick"), 5);
    assert_null(test_room_hear(&test, 1, "ack"));
    test_room_close(&test);
}

static void send_part(struct test_room *test, int seq, bool has_more)
{
    test_room_send(test, MESSAGE_INPUT, 1,
                   "{'type':'rect','seq':%d,'material':'wall','x':%d,'y':0,'w':1,'h':1,'more':%s}",
                   seq, seq, has_more ? "true" : "false");
}

TEST(a_group_lands_in_one_tick_however_slowly_it_arrives)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    for (int seq = 1; seq <= 3; seq++) {
        assert_string_equal(test_room_material_at(&test, 1, 0), "empty");
        send_part(&test, seq, seq < 3);
        test_room_tick(&test, 5);
    }
    const cJSON *ack = test_room_hear(&test, 1, "ack");
    assert_int_equal(number_at(ack, "seq"), 3);
    assert_int_equal(number_at(ack, "tick"), 11);
    test_room_close(&test);
}

TEST(a_group_that_is_never_ended_lands_after_ten_seconds)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    send_part(&test, 1, true);
    test_room_tick(&test, 599);
    assert_string_equal(test_room_material_at(&test, 1, 0), "empty");
    test_room_tick(&test, 1);
    assert_string_equal(test_room_material_at(&test, 1, 0), "wall");
    test_room_close(&test);
}

TEST(a_costly_burst_waits_and_holds_up_nobody_else)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    test_room_join(&test, 2, "");
    for (int seq = 1; seq <= 1000; seq++) {
        test_room_send(&test, MESSAGE_INPUT, 1,
                       "{'type':'rect','seq':%d,'material':'empty','x':0,'y':0,'w':64,'h':64}",
                       seq);
    }
    send_dot(&test, 2, 1, "sand");
    test_room_tick(&test, 1);
    assert_int_equal(number_at(test_room_hear(&test, 2, "ack"), "tick"), 1);
    int seq = number_at(test_room_hear(&test, 1, "ack"), "seq");
    assert_in_range(seq, 1, 999);
    while (seq < 1000) {
        test_room_tick(&test, 1);
        seq = number_at(test_room_hear(&test, 1, "ack"), "seq");
    }
    assert_null(test_room_hear(&test, 1, "error"));
    test_room_close(&test);
}

TEST(a_crowd_takes_turns_at_costly_commands_and_cheap_ones_do_not_wait)
{
    enum { CROWD = 400, PAINTER = CROWD + 1, PER_TICK = 8 };
    struct test_room test = test_room_open();
    for (int player = 1; player <= CROWD; player++) {
        test_room_join_unread(&test, player);
        for (int seq = 1; seq <= 40; seq++) {
            test_room_send(&test, MESSAGE_INPUT, player,
                           "{'type':'fill','seq':%d,'material':'empty','x':0,'y':0}", seq);
        }
    }
    test_room_join(&test, PAINTER, "");
    for (int tick = 1; tick <= CROWD / PER_TICK; tick++) {
        send_dot(&test, PAINTER, tick, "sand");
        test_room_tick(&test, 1);
        assert_int_equal(number_at(test_room_hear(&test, PAINTER, "ack"), "seq"), tick);
        for (int player = 1; player <= CROWD; player++) {
            assert_int_equal(test_room_hear(&test, player, "ack") != NULL,
                             (player - 1) / PER_TICK == tick - 1);
        }
        message_list_free(&test.heard);
    }
    test_room_close(&test);
}

TEST(gaps_do_not_keep_a_room_running_for_a_player_who_has_left)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    for (int seq = 1; seq <= 2000; seq++) {
        test_room_send(
            &test, MESSAGE_INPUT, 1,
            "{'type':'rect','seq':%d,'gap':6,'material':'wall','x':%d,'y':0,'w':1,'h':1}", seq,
            seq / 2000);
    }
    test_room_signal(&test, MESSAGE_LEAVE, 1);
    test_room_tick(&test, 10);
    assert_false(room_wants_ticks(test.room));
    assert_string_equal(test_room_material_at(&test, 1, 0), "wall");
    test_room_close(&test);
}

/* Asks until it is refused, and gives the count of answers. */
static int count_answers(struct test_room *test, const char *type, const char *keys)
{
    for (int count = 0;; count++) {
        assert_in_range(count, 0, 1000);
        test_room_send(test, MESSAGE_INPUT, 1, "{'type':'%s'%s}", type, keys);
        test_room_finish_jobs(test);
        if (test_room_hear(test, 1, type) == NULL) {
            assert_string_equal(text_at(test_room_hear(test, 1, "error"), "code"), "too_fast");
            return count;
        }
    }
}

TEST(a_hosts_questions_are_charged_for_what_they_search_and_orders_go_on)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, ",'key':'host'");
    for (int player = 2; player <= 4000; player++) {
        test_room_join_unread(&test, player);
        message_list_free(&test.heard);
    }
    assert_int_equal(count_answers(&test, "roster", ",'people':true"), 100);
    test_room_send(&test, MESSAGE_INPUT, 1, "{'type':'kick','player':2}");
    assert_non_null(test_room_hear(&test, 1, "player"));
    test_room_tick(&test, TICKS_PER_SECOND);
    assert_int_equal(count_answers(&test, "who", ",'x':0,'y':0"), 20); /* of 4,001 events each */
    test_room_close(&test);
}

TEST(a_full_queue_refuses_the_next_command_and_not_its_seq)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    for (int seq = 1; seq <= 2049; seq++) {
        send_dot(&test, 1, seq, "sand");
    }
    const cJSON *error = test_room_hear(&test, 1, "error");
    assert_string_equal(text_at(error, "code"), "too_fast");
    assert_int_equal(number_at(error, "seq"), 2049);
    test_room_tick(&test, 1);
    send_dot(&test, 1, 2049, "sand");
    assert_null(test_room_hear(&test, 1, "error"));
    test_room_close(&test);
}

TEST(commands_outlive_their_sender_and_then_the_room_stands_still)
{
    struct test_room test = test_room_open();
    assert_false(room_wants_ticks(test.room));
    test_room_join(&test, 1, "");
    send_dot(&test, 1, 1, "sand");
    test_room_signal(&test, MESSAGE_LEAVE, 1);
    assert_true(room_wants_ticks(test.room));
    test_room_tick(&test, 1);
    assert_string_equal(test_room_material_at(&test, 0, 63), "sand");
    assert_false(room_wants_ticks(test.room));
    assert_null(test_room_hear(&test, 0, "ack"));
    test_room_close(&test);
}

TEST(those_who_have_left_cannot_pile_up_commands)
{
    struct test_room test = test_room_open();
    char keys[3][128];
    for (uint64_t i = 0; i < 3; i++) {
        snprintf(keys[i], sizeof keys[i], ",'token':'%s'",
                 text_at(test_room_join(&test, i + 1, ""), "token"));
    }
    send_dot(&test, 3, 2, "sand");
    test_room_tick(&test, 1);
    for (uint64_t connection = 1; connection <= 3; connection++) {
        for (int seq = 10; seq < 2010; seq++) {
            send_dot(&test, connection, seq, "sand");
        }
        test_room_signal(&test, MESSAGE_LEAVE, connection);
    }
    assert_int_equal(number_at(test_room_join(&test, 4, keys[1]), "seq"), 2009);
    assert_int_equal(number_at(test_room_join(&test, 5, keys[2]), "seq"), 2);
    send_dot(&test, 5, 3, "sand");
    test_room_tick(&test, 1);
    assert_int_equal(number_at(test_room_hear(&test, 5, "ack"), "seq"), 3);
    test_room_close(&test);
}

TEST(a_token_takes_over_the_player_with_its_role_and_seq)
{
    struct test_room test = test_room_open();
    char keys[128];
    snprintf(keys, sizeof keys, ",'token':'%s'",
             text_at(test_room_join(&test, 1, ",'key':'host','name':'Ada'"), "token"));
    send_dot(&test, 1, 5, "sand");
    const cJSON *welcome = test_room_join(&test, 2, keys);
    assert_int_equal(number_at(welcome, "player"), 1);
    assert_int_equal(number_at(welcome, "seq"), 5);
    assert_string_equal(text_at(welcome, "role"), "host");
    assert_string_equal(text_at(welcome, "name"), "Ada");
    assert_string_equal(text_at(test_room_hear(&test, 1, "error"), "code"), "replaced");
    test_room_signal(&test, MESSAGE_LEAVE, 1);
    test_room_tick(&test, 1);
    assert_int_equal(number_at(test_room_hear(&test, 2, "ack"), "seq"), 5);
    test_room_close(&test);
}

TEST(a_crowd_arriving_sends_few_and_short_rosters)
{
    struct test_room test = test_room_open();
    for (uint64_t connection = 1; connection <= 60; connection++) {
        test_room_join(&test, connection, "");
        test_room_tick(&test, 1);
    }
    test_room_tick(&test, 60);
    assert_int_equal(number_at(test_room_hear(&test, 0, "players"), "count"), 1);
    assert_int_equal(number_at(test_room_hear(&test, 0, "players"), "count"), 31);
    const cJSON *last = test_room_hear(&test, 0, "players");
    assert_int_equal(number_at(last, "count"), 60);
    assert_int_equal(cJSON_GetArraySize(json_member(last, "players")), 50);
    assert_null(test_room_hear(&test, 0, "players"));
    test_room_close(&test);
}

static void send_grab(struct test_room *test, uint64_t connection, int seq)
{
    test_room_send(test, MESSAGE_INPUT, connection,
                   "{'type':'grab','seq':%d,'x':30,'y':30,'radius':64}", seq);
}

/* It has a node for every hand, as a node takes only one. */
static struct test_room test_room_with_rope(void)
{
    struct test_room test = test_room_open();
    test_room_join(&test, 1, "");
    test_room_send(&test, MESSAGE_INPUT, 1,
                   "{'type':'rope','seq':1,'from':[2,30],'to':[60,30],'nodes':%d}", MAX_HANDS);
    return test;
}

TEST(a_grab_that_outwaits_its_player_is_released_too)
{
    struct test_room test = test_room_with_rope();
    send_grab(&test, 1, 2);
    test_room_signal(&test, MESSAGE_LEAVE, 1);
    test_room_tick(&test, 1);
    assert_int_equal(number_at(test_room_hear(&test, 0, "released"), "tick"), 1);
    assert_false(world_bodies(room_world(test.room))->hands[0].is_holding);
    assert_false(room_wants_ticks(test.room));
    test_room_close(&test);
}

TEST(a_grab_is_refused_until_a_hand_is_free)
{
    enum { LAST = MAX_HANDS + 1 };
    struct test_room test = test_room_with_rope();
    send_grab(&test, 1, 2);
    for (uint64_t connection = 2; connection <= LAST; connection++) {
        test_room_join(&test, connection, "");
        send_grab(&test, connection, 1);
    }
    test_room_tick(&test, 1);
    assert_string_equal(text_at(test_room_hear(&test, LAST, "error"), "code"), "too_many_hands");
    test_room_signal(&test, MESSAGE_LEAVE, 5);
    send_grab(&test, LAST, 2);
    test_room_tick(&test, 1);
    assert_int_equal(number_at(test_room_hear(&test, LAST, "ack"), "hand"), 4);
    test_room_close(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_orders_commands_by_player_and_not_by_arrival),
        cmocka_unit_test(one_ack_covers_a_ticks_commands),
        cmocka_unit_test(a_group_lands_in_one_tick_however_slowly_it_arrives),
        cmocka_unit_test(a_group_that_is_never_ended_lands_after_ten_seconds),
        cmocka_unit_test(a_costly_burst_waits_and_holds_up_nobody_else),
        cmocka_unit_test(a_crowd_takes_turns_at_costly_commands_and_cheap_ones_do_not_wait),
        cmocka_unit_test(gaps_do_not_keep_a_room_running_for_a_player_who_has_left),
        cmocka_unit_test(a_hosts_questions_are_charged_for_what_they_search_and_orders_go_on),
        cmocka_unit_test(a_full_queue_refuses_the_next_command_and_not_its_seq),
        cmocka_unit_test(commands_outlive_their_sender_and_then_the_room_stands_still),
        cmocka_unit_test(those_who_have_left_cannot_pile_up_commands),
        cmocka_unit_test(a_token_takes_over_the_player_with_its_role_and_seq),
        cmocka_unit_test(a_crowd_arriving_sends_few_and_short_rosters),
        cmocka_unit_test(a_grab_that_outwaits_its_player_is_released_too),
        cmocka_unit_test(a_grab_is_refused_until_a_hand_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
