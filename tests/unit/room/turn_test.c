#include <stdio.h>

#include "sim/bodies/bodies.h"
#include "stage.h"

static void send_dot(struct stage *stage, uint64_t connection, int seq, const char *material)
{
    stage_send(stage, MESSAGE_INPUT, connection,
               "{'type':'rect','seq':%d,'material':'%s','x':0,'y':63,'w':1,'h':1}", seq, material);
}

TEST(a_tick_orders_commands_by_player_and_not_by_arrival)
{
    struct stage stage = stage_open();
    stage_join(&stage, 20, "");
    stage_join(&stage, 10, "");
    send_dot(&stage, 10, 1, "sand");
    send_dot(&stage, 20, 1, "wall");
    stage_tick(&stage, 1);
    assert_string_equal(stage_material_at(&stage, 0, 63), "wall");
    stage_close(&stage);
}

TEST(one_ack_covers_a_ticks_commands)
{
    struct stage stage = stage_open();
    stage_join(&stage, 1, "");
    stage_tick(&stage, 4);
    send_dot(&stage, 1, 3, "sand");
    send_dot(&stage, 1, 9, "sand");
    stage_tick(&stage, 2);
    const cJSON *ack = stage_hear(&stage, 1, "ack");
    assert_int_equal(number_at(ack, "seq"), 9);
    assert_int_equal(number_at(ack, "tick"), 5);
    assert_null(stage_hear(&stage, 1, "ack"));
    stage_close(&stage);
}

TEST(a_costly_burst_waits_and_holds_up_nobody_else)
{
    struct stage stage = stage_open();
    stage_join(&stage, 1, "");
    stage_join(&stage, 2, "");
    for (int seq = 1; seq <= 1000; seq++) {
        stage_send(&stage, MESSAGE_INPUT, 1,
                   "{'type':'rect','seq':%d,'material':'empty','x':0,'y':0,'w':64,'h':64}", seq);
    }
    send_dot(&stage, 2, 1, "sand");
    stage_tick(&stage, 1);
    assert_int_equal(number_at(stage_hear(&stage, 2, "ack"), "tick"), 1);
    int seq = number_at(stage_hear(&stage, 1, "ack"), "seq");
    assert_in_range(seq, 1, 999);
    while (seq < 1000) {
        stage_tick(&stage, 1);
        seq = number_at(stage_hear(&stage, 1, "ack"), "seq");
    }
    assert_null(stage_hear(&stage, 1, "error"));
    stage_close(&stage);
}

TEST(a_full_queue_refuses_the_next_command_and_not_its_seq)
{
    struct stage stage = stage_open();
    stage_join(&stage, 1, "");
    for (int seq = 1; seq <= 2049; seq++) {
        send_dot(&stage, 1, seq, "sand");
    }
    const cJSON *error = stage_hear(&stage, 1, "error");
    assert_string_equal(text_at(error, "code"), "too_fast");
    assert_int_equal(number_at(error, "seq"), 2049);
    stage_tick(&stage, 1);
    send_dot(&stage, 1, 2049, "sand");
    assert_null(stage_hear(&stage, 1, "error"));
    stage_close(&stage);
}

TEST(commands_outlive_their_sender_and_then_the_room_stands_still)
{
    struct stage stage = stage_open();
    assert_false(room_wants_ticks(stage.room));
    stage_join(&stage, 1, "");
    send_dot(&stage, 1, 1, "sand");
    stage_signal(&stage, MESSAGE_LEAVE, 1);
    assert_true(room_wants_ticks(stage.room));
    stage_tick(&stage, 1);
    assert_string_equal(stage_material_at(&stage, 0, 63), "sand");
    assert_false(room_wants_ticks(stage.room));
    assert_null(stage_hear(&stage, 0, "ack"));
    stage_close(&stage);
}

TEST(those_who_have_left_cannot_pile_up_commands)
{
    struct stage stage = stage_open();
    char keys[3][128];
    for (uint64_t i = 0; i < 3; i++) {
        snprintf(keys[i], sizeof keys[i], ",'token':'%s'",
                 text_at(stage_join(&stage, i + 1, ""), "token"));
    }
    send_dot(&stage, 3, 2, "sand");
    stage_tick(&stage, 1);
    for (uint64_t connection = 1; connection <= 3; connection++) {
        for (int seq = 10; seq < 2010; seq++) {
            send_dot(&stage, connection, seq, "sand");
        }
        stage_signal(&stage, MESSAGE_LEAVE, connection);
    }
    assert_int_equal(number_at(stage_join(&stage, 4, keys[1]), "seq"), 2009);
    assert_int_equal(number_at(stage_join(&stage, 5, keys[2]), "seq"), 2);
    send_dot(&stage, 5, 3, "sand");
    stage_tick(&stage, 1);
    assert_int_equal(number_at(stage_hear(&stage, 5, "ack"), "seq"), 3);
    stage_close(&stage);
}

TEST(a_token_takes_over_the_player_with_its_role_and_seq)
{
    struct stage stage = stage_open();
    char keys[128];
    snprintf(keys, sizeof keys, ",'token':'%s'",
             text_at(stage_join(&stage, 1, ",'key':'host','name':'Ada'"), "token"));
    send_dot(&stage, 1, 5, "sand");
    const cJSON *welcome = stage_join(&stage, 2, keys);
    assert_int_equal(number_at(welcome, "player"), 1);
    assert_int_equal(number_at(welcome, "seq"), 5);
    assert_string_equal(text_at(welcome, "role"), "host");
    assert_string_equal(text_at(welcome, "name"), "Ada");
    assert_string_equal(text_at(stage_hear(&stage, 1, "error"), "code"), "replaced");
    stage_signal(&stage, MESSAGE_LEAVE, 1);
    stage_tick(&stage, 1);
    assert_int_equal(number_at(stage_hear(&stage, 2, "ack"), "seq"), 5);
    stage_close(&stage);
}

TEST(a_crowd_arriving_sends_few_and_short_rosters)
{
    struct stage stage = stage_open();
    for (uint64_t connection = 1; connection <= 60; connection++) {
        stage_join(&stage, connection, "");
        stage_tick(&stage, 1);
    }
    stage_tick(&stage, 60);
    assert_int_equal(number_at(stage_hear(&stage, 0, "players"), "count"), 1);
    assert_int_equal(number_at(stage_hear(&stage, 0, "players"), "count"), 31);
    const cJSON *last = stage_hear(&stage, 0, "players");
    assert_int_equal(number_at(last, "count"), 60);
    assert_int_equal(cJSON_GetArraySize(json_member(last, "players")), 50);
    assert_null(stage_hear(&stage, 0, "players"));
    stage_close(&stage);
}

static void send_grab(struct stage *stage, uint64_t connection, int seq)
{
    stage_send(stage, MESSAGE_INPUT, connection,
               "{'type':'grab','seq':%d,'x':30,'y':30,'radius':64}", seq);
}

/* It has a node for every hand, as a node takes only one. */
static struct stage stage_with_rope(void)
{
    struct stage stage = stage_open();
    stage_join(&stage, 1, "");
    stage_send(&stage, MESSAGE_INPUT, 1,
               "{'type':'rope','seq':1,'from':[2,30],'to':[60,30],'nodes':%d}", MAX_HANDS);
    return stage;
}

TEST(a_grab_that_outwaits_its_player_is_released_too)
{
    struct stage stage = stage_with_rope();
    send_grab(&stage, 1, 2);
    stage_signal(&stage, MESSAGE_LEAVE, 1);
    stage_tick(&stage, 1);
    assert_int_equal(number_at(stage_hear(&stage, 0, "released"), "tick"), 1);
    assert_false(world_bodies(room_world(stage.room))->hands[0].is_holding);
    assert_false(room_wants_ticks(stage.room));
    stage_close(&stage);
}

TEST(a_grab_is_refused_until_a_hand_is_free)
{
    enum { LAST = MAX_HANDS + 1 };
    struct stage stage = stage_with_rope();
    send_grab(&stage, 1, 2);
    for (uint64_t connection = 2; connection <= LAST; connection++) {
        stage_join(&stage, connection, "");
        send_grab(&stage, connection, 1);
    }
    stage_tick(&stage, 1);
    assert_string_equal(text_at(stage_hear(&stage, LAST, "error"), "code"), "too_many_hands");
    stage_signal(&stage, MESSAGE_LEAVE, 5);
    send_grab(&stage, LAST, 2);
    stage_tick(&stage, 1);
    assert_int_equal(number_at(stage_hear(&stage, LAST, "ack"), "hand"), 4);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_orders_commands_by_player_and_not_by_arrival),
        cmocka_unit_test(one_ack_covers_a_ticks_commands),
        cmocka_unit_test(a_costly_burst_waits_and_holds_up_nobody_else),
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
