#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "room/state.h"
#include "sim/bodies/bodies.h"
#include "test_room.h"

/* Connections, which are the players' numbers too. */
enum { OWNER = 1, ADA, BO };

#define DOT "'type':'rect','material':'wall','x':0,'y':0,'w':1,'h':1"
#define STAMP_OF_SAND "'type':'stamp','x':9,'y':9,'materials':['wall','sand'],'rows':['01']"

static struct test_room open_class(void)
{
    struct test_room test = test_room_open();
    test_room_join(&test, OWNER, ",'key':'host'");
    test_room_join(&test, ADA, ",'name':'Ada'");
    test_room_join(&test, BO, ",'name':'Борис'");
    return test;
}

/* Sends these members with a seq above all before. */
static void post(struct test_room *test, int who, const char *members)
{
    static int seq;
    test_room_send(test, MESSAGE_INPUT, (uint64_t)who, "{'seq':%d,%s}", ++seq, members);
}

/* Forgets what has been heard, posts, and ticks. Gives the error's code, or "ok". */
static const char *say(struct test_room *test, int who, const char *members)
{
    room_take_messages(test->room, &test->heard);
    message_list_free(&test->heard);
    post(test, who, members);
    test_room_tick(test, 1);
    test_room_finish_jobs(test);
    const cJSON *error = test_room_hear(test, (uint64_t)who, "error");
    return error != NULL ? text_at(error, "code") : "ok";
}

#define EXPECT(who, members, outcome) assert_string_equal(say(&test, who, members), outcome)

static bool is_set(const cJSON *json, const char *key)
{
    assert_true(cJSON_IsBool(json_member(json, key)));
    return cJSON_IsTrue(json_member(json, key));
}

static const cJSON *listed(const cJSON *answer, int place)
{
    return cJSON_GetArrayItem(json_member(answer, "players"), place);
}

TEST(only_hosts_give_orders)
{
    static const char *const orders[] = {
        "'type':'room','frozen':false", "'type':'player','player':3,'chosen':true",
        "'type':'kick','player':3",     "'type':'ban','player':3",
        "'type':'unban','player':3",    "'type':'roster'",
        "'type':'who','x':1,'y':1",     "'type':'set','slow':2",
    };
    struct test_room test = open_class();
    assert_string_equal(text_at(test_room_join(&test, 4, ",'key':'host','role':'viewer'"), "role"),
                        "viewer");
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        EXPECT(ADA, orders[i], "forbidden");
        EXPECT(4, orders[i], "forbidden");
        EXPECT(OWNER, orders[i], "ok");
    }
    EXPECT(4, DOT, "forbidden");
    EXPECT(4, "'type':'undo'", "forbidden");
    test_room_close(&test);
}

TEST(a_cohost_has_no_power_over_hosts)
{
    struct test_room test = open_class();
    EXPECT(OWNER, "'type':'player','player':2,'role':'host'", "ok");
    assert_string_equal(text_at(test_room_hear(&test, ADA, "you"), "role"), "host");
    assert_null(test_room_hear(&test, BO, "player"));
    EXPECT(ADA, "'type':'ban','player':1", "forbidden");
    EXPECT(ADA, "'type':'player','player':1,'role':'viewer'", "forbidden");
    EXPECT(ADA, "'type':'player','player':3,'role':'viewer'", "ok");
    assert_string_equal(text_at(test_room_hear(&test, OWNER, "player"), "role"), "viewer");
    EXPECT(BO, DOT, "forbidden");
    EXPECT(OWNER, "'type':'kick','player':1", "forbidden");
    EXPECT(OWNER, "'type':'kick','player':9", "unknown_player");
    EXPECT(OWNER, "'type':'player','player':2,'role':'painter'", "ok");
    EXPECT(ADA, "'type':'roster'", "forbidden");
    test_room_close(&test);
}

TEST(a_bad_rule_changes_none_of_them)
{
    static const char *const cases[][2] = {
        {"'frozn':true", "unknown_field"},
        {"'barred':'fire'", "wrong_type"},
        {"'barred':[3]", "wrong_type"},
        {"'barred':['fyre']", "unknown_material"},
        {"'regions':{}", "wrong_type"},
        {"'regions':[7]", "missing_field"},
        {"'regions':[{'x':0,'y':0,'w':0,'h':1}]", "out_of_range"},
        {"'budget':-1", "out_of_range"},
        {"'newcomers':'host'", "out_of_range"},
    };
    struct test_room test = open_class();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char members[128];
        snprintf(members, sizeof members, "'type':'room','frozen':true,%s", cases[i][0]);
        EXPECT(OWNER, members, cases[i][1]);
        EXPECT(ADA, DOT, "ok");
    }
    test_room_close(&test);
}

TEST(a_freeze_stops_what_waits_and_spares_the_chosen)
{
    struct test_room test = open_class();
    post(&test, ADA, DOT);
    EXPECT(OWNER, "'type':'room','frozen':true", "ok");
    assert_string_equal(text_at(test_room_hear(&test, ADA, "error"), "code"), "frozen");
    assert_false(is_set(test_room_hear(&test, ADA, "you"), "may_draw"));
    assert_string_equal(test_room_material_at(&test, 0, 0), "empty");
    EXPECT(ADA, "'type':'undo'", "frozen");
    EXPECT(OWNER, "'type':'player','player':2,'chosen':true", "ok");
    assert_true(is_set(test_room_hear(&test, ADA, "you"), "may_draw"));
    EXPECT(ADA, DOT, "ok");
    EXPECT(BO, DOT, "frozen");
    EXPECT(OWNER, DOT, "ok");
    EXPECT(OWNER, "'type':'room','frozen':true,'birds':false", "ok");
    EXPECT(ADA, DOT, "ok");
    EXPECT(OWNER, "'type':'room','frozen':false", "ok");
    EXPECT(OWNER, "'type':'room','frozen':true", "ok");
    EXPECT(ADA, DOT, "frozen");
    test_room_close(&test);
}

TEST(a_freeze_lets_go_of_what_is_held)
{
    struct test_room test = open_class();
    EXPECT(ADA, "'type':'spring','from':[10,10],'to':[30,10]", "ok");
    EXPECT(ADA, "'type':'grab','x':30,'y':10", "ok");
    assert_true(world_bodies(room_world(test.room))->hands[0].is_holding);
    EXPECT(OWNER, "'type':'room','frozen':true", "ok");
    test_room_tick(&test, 1);
    assert_false(world_bodies(room_world(test.room))->hands[0].is_holding);
    EXPECT(ADA, "'type':'release'", "ok");
    test_room_close(&test);
}

TEST(a_kick_drops_what_waits_and_the_player_may_return)
{
    struct test_room test = open_class();
    char token[64];
    snprintf(token, sizeof token, ",'token':'%s'", text_at(test_room_join(&test, 4, ""), "token"));
    post(&test, 4, DOT);
    EXPECT(OWNER, "'type':'kick','player':4", "ok");
    assert_false(is_set(test_room_hear(&test, OWNER, "player"), "present"));
    assert_string_equal(test_room_material_at(&test, 0, 0), "empty");
    assert_int_equal(number_at(test_room_join(&test, 5, token), "player"), 4);
    test_room_close(&test);
}

TEST(a_bar_holds_for_every_tool_and_colour)
{
    struct test_room test = open_class();
    EXPECT(OWNER, "'type':'room','barred':['SAND','empty'],'bodies':false,'birds':false", "ok");
    EXPECT(ADA, "'type':'brush','material':'sand','points':[[5,5]]", "barred");
    EXPECT(ADA, "'type':'fill','material':'empty','x':5,'y':5", "barred");
    EXPECT(ADA, STAMP_OF_SAND, "barred");
    EXPECT(ADA, "'type':'rope','from':[1,1],'to':[30,1]", "barred");
    EXPECT(ADA, "'type':'birds','x':30,'y':30", "barred");
    int colour_count = 0;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct material *it = &world_materials(room_world(test.room))[id];
        if (strcmp(it->variant_of, "sand") == 0) {
            char members[128];
            snprintf(members, sizeof members,
                     "'type':'rect','material':'%s','x':0,'y':0,'w':1,'h':1", it->name);
            EXPECT(ADA, members, "barred");
            colour_count++;
        }
    }
    assert_true(colour_count > 0);
    EXPECT(ADA, DOT, "ok");
    EXPECT(OWNER, STAMP_OF_SAND, "ok");
    test_room_close(&test);
}

TEST(a_region_is_protected_to_the_cell)
{
    struct test_room test = open_class();
    EXPECT(OWNER, "'type':'room','regions':[{'x':20,'y':20,'w':10,'h':10}]", "ok");
    EXPECT(ADA, "'type':'fill','material':'wood','x':0,'y':0", "protected");
    EXPECT(ADA, "'type':'brush','material':'wall','radius':0,'points':[[0,25],[60,25]]",
           "protected");
    assert_string_equal(test_room_material_at(&test, 0, 25), "empty");
    EXPECT(ADA, "'type':'brush','material':'wall','radius':5,'points':[[17,16]]", "protected");
    EXPECT(ADA, "'type':'brush','material':'wall','radius':5,'points':[[16,16]]", "ok");
    EXPECT(ADA, "'type':'cut','from':[25,0],'to':[25,60]", "protected");
    EXPECT(ADA, "'type':'rect','material':'wall','x':29,'y':0,'w':1,'h':64", "protected");
    EXPECT(ADA, "'type':'rect','material':'wall','x':30,'y':0,'w':1,'h':64", "ok");
    EXPECT(ADA, "'type':'fill','material':'wood','x':40,'y':25", "ok"); /* the wall holds it in */
    EXPECT(OWNER, "'type':'fill','material':'wood','x':0,'y':0", "ok");
    test_room_close(&test);
}

static int paint_after(struct test_room *test, const char *members)
{
    assert_string_equal(say(test, ADA, members), "ok");
    return number_at(test_room_hear(test, ADA, "ack"), "paint");
}

TEST(a_budget_is_spent_by_the_cell_and_comes_back_by_the_second)
{
    static const char *const nothing = "'type':'rect','material':'wall','x':99,'y':0,'w':9,'h':9";
    struct test_room test = open_class();
    EXPECT(OWNER, "'type':'room','budget':100", "ok");
    assert_int_equal(paint_after(&test, "'type':'brush','material':'wall','radius':1,"
                                        "'points':[[5,5],[6,5],[7,5],[8,5]]"),
                     100 - 14);
    assert_int_equal(paint_after(&test, "'type':'fill','material':'wood','x':5,'y':5"), 72);
    EXPECT(ADA, "'type':'rect','material':'wall','x':0,'y':20,'w':37,'h':2", "over_budget");
    assert_int_equal(
        paint_after(&test, "'type':'rect','material':'wall','x':0,'y':20,'w':36,'h':2"), 0);
    EXPECT(BO, DOT, "ok");
    test_room_tick(&test, 600);
    EXPECT(OWNER, "'type':'room','refill':30", "ok");
    test_room_tick(&test, 59);
    assert_int_equal(paint_after(&test, nothing), 30);
    test_room_tick(&test, 600);
    assert_int_equal(paint_after(&test, DOT), 99);
    EXPECT(OWNER, "'type':'room','budget':5,'refill':0", "ok");
    assert_int_equal(number_at(test_room_hear(&test, ADA, "you"), "paint"), 5);
    test_room_close(&test);
}

TEST(who_lists_the_latest_first_and_forgets_after_a_quarter_of_an_hour)
{
    struct test_room test = open_class();
    EXPECT(OWNER, "'type':'set','paused':true", "ok");
    EXPECT(BO, "'type':'fill','material':'wood','x':60,'y':60", "ok");
    EXPECT(ADA, DOT, "ok");
    EXPECT(ADA, DOT, "ok");
    EXPECT(OWNER, "'type':'who','x':3,'y':4,'radius':5", "ok");
    const cJSON *answer = test_room_hear(&test, OWNER, "who");
    assert_int_equal(number_at(listed(answer, 0), "player"), ADA);
    assert_int_equal(number_at(listed(answer, 0), "commands"), 2);
    assert_int_equal(number_at(listed(answer, 1), "player"), BO);
    EXPECT(OWNER, "'type':'who','x':4,'y':4,'radius':5", "ok");
    assert_int_equal(number_at(listed(test_room_hear(&test, OWNER, "who"), 0), "player"), BO);
    test_room_tick(&test, 15 * 60 * TICKS_PER_SECOND);
    EXPECT(OWNER, "'type':'who','x':0,'y':0", "ok");
    answer = test_room_hear(&test, OWNER, "who");
    assert_non_null(answer);
    assert_null(listed(answer, 0));
    test_room_close(&test);
}

TEST(a_revert_without_a_tick_stops_at_the_last_scene)
{
    struct test_room test = open_class();
    EXPECT(ADA, DOT, "ok");
    EXPECT(OWNER, "'type':'scene','scene':'empty'", "ok");
    test_room_tick(&test, 1);
    EXPECT(ADA, DOT, "ok");
    EXPECT(OWNER, "'type':'revert','player':2,'tick':0", "crosses_restore");
    EXPECT(OWNER, "'type':'revert','player':2", "ok");
    test_room_tick(&test, 1);
    assert_string_equal(test_room_material_at(&test, 0, 0), "empty");
    test_room_close(&test);
}

/* Cy's two tabs, of which each has drawn a dot on the top row. */
enum { CY = BO + 1, CY_AGAIN };
#define AS_CY ",'name':'Cy','identity':'the secret of one browser'"

static struct test_room open_class_with_tabs(void)
{
    struct test_room test = open_class();
    test_room_join(&test, CY, AS_CY);
    test_room_join(&test, CY_AGAIN, AS_CY);
    EXPECT(CY_AGAIN, DOT, "ok");
    EXPECT(ADA, "'type':'rect','material':'wall','x':1,'y':0,'w':1,'h':1", "ok");
    EXPECT(CY, "'type':'rect','material':'wall','x':2,'y':0,'w':1,'h':1", "ok");
    return test;
}

static void assert_top_row(struct test_room *test, const char *expected)
{
    test_room_tick(test, 1);
    for (int x = 0; expected[x] != '\0'; x++) {
        assert_string_equal(test_room_material_at(test, x, 0),
                            expected[x] == '#' ? "wall" : "empty");
    }
}

TEST(a_revert_is_of_one_tab_unless_it_asks_for_the_person)
{
    struct test_room test = open_class_with_tabs();
    EXPECT(OWNER, "'type':'revert','player':4", "ok");
    assert_top_row(&test, "##.");
    EXPECT(OWNER, "'type':'revert','player':4,'person':true", "ok");
    assert_top_row(&test, ".#.");
    test_room_close(&test);
}

TEST(no_tab_of_a_reverted_person_comes_back_with_a_later_undo)
{
    struct test_room test = open_class_with_tabs();
    EXPECT(OWNER, "'type':'revert','player':4,'person':true", "ok");
    assert_top_row(&test, ".#.");
    EXPECT(ADA, "'type':'undo'", "ok");
    assert_top_row(&test, "...");
    test_room_close(&test);
}

TEST(a_refused_revert_gives_a_name_and_a_time)
{
    struct test_room test = open_class();
    test_room_tick(&test, 3 * 60 * TICKS_PER_SECOND);
    post(&test, OWNER, "'type':'revert','player':2");
    test_room_tick(&test, 1);
    test_room_finish_jobs(&test);
    assert_string_equal(text_at(test_room_hear(&test, OWNER, "error"), "message"),
                        "there is nothing by Ada to take back from the last 3 minutes");
    test_room_close(&test);
}

TEST(a_roster_of_people_has_one_entry_for_all_of_a_persons_tabs)
{
    struct test_room test = open_class_with_tabs();
    test_room_signal(&test, MESSAGE_LEAVE, CY_AGAIN);
    EXPECT(OWNER, "'type':'roster'", "ok");
    assert_int_equal(number_at(test_room_hear(&test, OWNER, "roster"), "total"), 5);
    EXPECT(OWNER, "'type':'roster','people':true", "ok");
    const cJSON *answer = test_room_hear(&test, OWNER, "roster");
    assert_int_equal(number_at(answer, "total"), 4);
    assert_true(is_set(listed(answer, 0), "present"));
    assert_int_equal(number_at(listed(answer, 1), "player"), BO);

    EXPECT(OWNER, "'type':'ban','player':4", "ok");
    EXPECT(OWNER, "'type':'roster','people':true,'banned':true", "ok");
    assert_int_equal(number_at(listed(test_room_hear(&test, OWNER, "roster"), 0), "player"),
                     CY_AGAIN);
    EXPECT(OWNER, "'type':'who','x':1,'y':0,'people':true", "ok");
    answer = test_room_hear(&test, OWNER, "who");
    assert_true(is_set(listed(answer, 0), "banned"));
    assert_int_equal(number_at(listed(answer, 0), "commands"), 2);
    assert_int_equal(number_at(listed(answer, 1), "player"), ADA);
    assert_null(listed(answer, 2));
    test_room_close(&test);
}

TEST(who_leaves_out_a_hosts_clear_and_not_a_painters)
{
    static const char clear[] = "'type':'rect','material':'empty','x':0,'y':0,'w':64,'h':64";
    struct test_room test = open_class();
    EXPECT(ADA, clear, "ok");
    EXPECT(OWNER, clear, "ok");
    EXPECT(OWNER, "'type':'who','x':1,'y':1", "ok");
    const cJSON *answer = test_room_hear(&test, OWNER, "who");
    assert_int_equal(number_at(listed(answer, 0), "player"), ADA);
    assert_null(listed(answer, 1));
    test_room_close(&test);
}

/* Adds players who are away, without the cost of welcoming each. */
static void add_visitors(struct test_room *test, int count)
{
    while (count-- > 0) {
        players_add(&test->room->players, &(struct key_hash){{0}}, 0);
    }
}

TEST(the_roster_pages_and_a_crowd_does_not_wash_out_a_ban)
{
    struct test_room test = open_class();
    EXPECT(OWNER, "'type':'ban','player':3", "ok");
    add_visitors(&test, 20020);
    EXPECT(OWNER, "'type':'kick','player':4", "unknown_player");
    EXPECT(OWNER, "'type':'roster','search':'бОР','banned':true", "ok");
    const cJSON *answer = test_room_hear(&test, OWNER, "roster");
    assert_int_equal(number_at(answer, "total"), 1);
    assert_int_equal(number_at(listed(answer, 0), "player"), BO);
    assert_false(is_set(answer, "more"));
    EXPECT(OWNER, "'type':'roster','before':500", "ok");
    answer = test_room_hear(&test, OWNER, "roster");
    assert_int_equal(number_at(listed(answer, 99), "player"), 400);
    assert_null(listed(answer, 100));
    assert_true(is_set(answer, "more"));
    test_room_close(&test);
}

TEST(bans_are_bounded)
{
    struct test_room test = open_class();
    add_visitors(&test, MAX_BANNED_PLAYERS);
    for (int i = 0; i < MAX_BANNED_PLAYERS; i++) {
        test.room->players.known[BO + i]->profile.is_banned = true;
    }
    EXPECT(OWNER, "'type':'ban','player':2", "too_many_bans");
    EXPECT(OWNER, "'type':'unban','player':4", "ok");
    EXPECT(OWNER, "'type':'ban','player':2", "ok");
    test_room_close(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_hosts_give_orders),
        cmocka_unit_test(a_cohost_has_no_power_over_hosts),
        cmocka_unit_test(a_bad_rule_changes_none_of_them),
        cmocka_unit_test(a_freeze_stops_what_waits_and_spares_the_chosen),
        cmocka_unit_test(a_freeze_lets_go_of_what_is_held),
        cmocka_unit_test(a_kick_drops_what_waits_and_the_player_may_return),
        cmocka_unit_test(a_bar_holds_for_every_tool_and_colour),
        cmocka_unit_test(a_region_is_protected_to_the_cell),
        cmocka_unit_test(a_budget_is_spent_by_the_cell_and_comes_back_by_the_second),
        cmocka_unit_test(who_lists_the_latest_first_and_forgets_after_a_quarter_of_an_hour),
        cmocka_unit_test(a_revert_without_a_tick_stops_at_the_last_scene),
        cmocka_unit_test(the_roster_pages_and_a_crowd_does_not_wash_out_a_ban),
        cmocka_unit_test(a_revert_is_of_one_tab_unless_it_asks_for_the_person),
        cmocka_unit_test(no_tab_of_a_reverted_person_comes_back_with_a_later_undo),
        cmocka_unit_test(a_refused_revert_gives_a_name_and_a_time),
        cmocka_unit_test(a_roster_of_people_has_one_entry_for_all_of_a_persons_tabs),
        cmocka_unit_test(who_leaves_out_a_hosts_clear_and_not_a_painters),
        cmocka_unit_test(bans_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
