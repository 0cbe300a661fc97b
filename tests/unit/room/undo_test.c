#include "checked_room.h"
#include "sim/bodies/bodies.h"

enum { ADA = 1, BO, CY, SECONDS = TICKS_PER_SECOND };

static struct checked_room *full_room(void)
{
    struct checked_room *checked = checked_room_open();
    for (int client = 0; client < CLIENT_COUNT; client++) {
        checked_room_join(checked, client);
    }
    return checked;
}

static void draw(struct checked_room *checked, int client, const char *material, int x, int y)
{
    checked_room_say(checked, client, "'type':'rect','material':'%s','x':%d,'y':%d,'w':8,'h':8",
                     material, x, y);
}

static void pour(struct checked_room *checked, int client, int stroke, int x)
{
    checked_room_say(checked, client,
                     "'type':'brush','material':'sand','stroke':%d,'points':[[%d,5]]", stroke, x);
}

/* Whatever the answer, the room must agree with the oracle. */
static void expect(struct checked_room *checked, int client, const char *answer)
{
    checked_room_settle(checked);
    assert_string_equal(checked->clients[client].answer, answer);
    checked_room_check(checked);
}

static void undo(struct checked_room *checked, int client, const char *answer)
{
    checked_room_say(checked, client, "'type':'undo'");
    expect(checked, client, answer);
}

static void rewind_to(struct checked_room *checked, uint64_t tick)
{
    checked_room_say(checked, HOST, "'type':'rewind','tick':%d", (int)tick);
    expect(checked, HOST, "done");
}

static void assert_cell(struct checked_room *checked, int x, int y, const char *material)
{
    assert_string_equal(test_room_material_at(&checked->test, x, y), material);
}

static void tick_without_jobs(struct checked_room *checked, int ticks)
{
    test_room_tick(&checked->test, ticks);
    checked_room_listen(checked);
}

/* Gives the rounds that the waiting request's rebuild takes. */
static int count_rounds(struct checked_room *checked)
{
    tick_without_jobs(checked, 1);
    int rounds = 0;
    while (checked_room_run_job(checked)) {
        rounds++;
    }
    return rounds;
}

TEST(the_burnt_wood_stands_again_and_the_wall_drawn_meanwhile_stays)
{
    struct checked_room *checked = full_room();
    draw(checked, BO, "wood", 10, 40);
    checked_room_play(checked, 5);
    draw(checked, ADA, "fire", 10, 48);
    checked_room_play(checked, 10 * SECONDS);
    draw(checked, BO, "wall", 40, 10);
    checked_room_play(checked, 15 * SECONDS);
    assert_cell(checked, 13, 45, "empty");
    undo(checked, ADA, "done");
    assert_cell(checked, 13, 45, "wood");
    assert_cell(checked, 40, 10, "wall");
    const cJSON *restored = test_room_hear(&checked->test, 0, "restored");
    assert_int_equal(number_at(restored, "player"), checked->clients[ADA].player);
    assert_int_equal(number_at(restored, "from"), 6);
    assert_int_equal(checked->saved_tick, checked_room_now(checked));
    checked_room_close(checked);
}

TEST(undos_sent_at_once_walk_back_through_strokes_that_are_still_queued)
{
    struct checked_room *checked = full_room();
    for (int i = 0; i < 6; i++) {
        pour(checked, ADA, i / 2, 10 * i);
    }
    checked_room_say(checked, ADA, "'type':'undo'");
    checked_room_say(checked, ADA, "'type':'undo'");
    undo(checked, ADA, "done");
    undo(checked, ADA, "nothing_to_undo");
    assert_int_equal(checked->done_count, 3);
    checked_room_close(checked);
}

TEST(a_stroke_goes_whole_however_long_but_not_what_follows_its_undo)
{
    struct checked_room *checked = full_room();
    for (int i = 0; i < 4; i++) {
        pour(checked, ADA, 7, 10 * i);
        checked_room_play(checked, 25 * SECONDS);
    }
    checked_room_say(checked, ADA, "'type':'undo'");
    pour(checked, ADA, 7, 50);
    expect(checked, ADA, "done");
    checked_room_play(checked, 30 * SECONDS);
    undo(checked, ADA, "nothing_to_undo");
    checked_room_close(checked);
}

TEST(undos_hold_in_every_order_across_snapshots_and_restarts)
{
    static const int orders[][3] = {{ADA, BO, CY}, {ADA, CY, BO}, {BO, ADA, CY},
                                    {BO, CY, ADA}, {CY, ADA, BO}, {CY, BO, ADA}};
    for (int order = 0; order < 6; order++) {
        struct checked_room *checked = full_room();
        checked_room_play(checked, 14 * SECONDS);
        for (int client = ADA; client <= CY; client++) {
            draw(checked, client, client == BO ? "water" : "sand", 20 + client, 10);
            checked_room_play(checked, 4 * SECONDS);
        }
        for (int i = 0; i < 3; i++) {
            draw(checked, HOST, "dirt", 16 + 4 * i, 0);
            undo(checked, orders[order][i], "done");
            if (i == order % 2) {
                checked_room_crash(checked);
                for (int client = 0; client < CLIENT_COUNT; client++) {
                    checked_room_join(checked, client);
                }
            }
        }
        checked_room_close(checked);
    }
}

TEST(a_long_chain_of_overlapping_undos_does_not_reach_ever_further_back)
{
    struct checked_room *checked = full_room();
    int rounds = 0;
    pour(checked, ADA, 0, 0);
    for (int i = 1; i <= 20; i++) {
        checked_room_play(checked, 5 * SECONDS);
        pour(checked, ADA + i % 2, i, 3 * i);
        pour(checked, HOST, i, 60 - 3 * i);
        checked_room_play(checked, 5 * SECONDS);
        checked_room_say(checked, BO - i % 2, "'type':'undo'");
        rounds = count_rounds(checked);
        expect(checked, BO - i % 2, "done");
    }
    assert_in_range(rounds, 1, 60 * SECONDS / 128);
    checked_room_close(checked);
}

/* Thirty players each draw every 7 s, and undo that 5 s later. The room ticks twice a round, so
   rebuilds overlap with strokes, and with further undos. */
TEST(a_crowd_that_keeps_undoing_steps_little_more_than_each_strokes_age)
{
    enum { CROWD = 30, PERIOD = 7 * SECONDS, AGE = 5 * SECONDS, ROUND_TICKS = 128 };
    struct test_room test = test_room_open();
    for (int player = 1; player <= CROWD; player++) {
        test_room_join(&test, player, "");
    }
    int stepped_ticks = 0; /* since the last rebuild ended, rounded up to whole rounds */
    int done_count = 0;
    for (int tick = 0; tick < 180 * SECONDS; tick++) {
        for (int player = 1; player <= CROWD; player++) {
            const int moment = tick - player * PERIOD / CROWD;
            if (moment >= 0 && moment % PERIOD == 0) {
                test_room_send(&test, MESSAGE_INPUT, player,
                               "{'type':'brush','seq':%d,'material':'sand','points':[[%d,5]]}",
                               tick, 2 * player);
            } else if (moment % PERIOD == AGE) {
                test_room_send(&test, MESSAGE_INPUT, player, "{'type':'undo','seq':%d}", tick);
            }
        }
        test_room_tick(&test, 1);
        struct job *job = tick % 2 == 0 ? room_take_job(test.room) : NULL;
        if (job != NULL) {
            job->run(job);
            job->finish(job);
            stepped_ticks += ROUND_TICKS;
            assert_in_range(stepped_ticks, 0, AGE + 2 * SECONDS + 3 * ROUND_TICKS);
        }
        for (; test_room_hear(&test, 0, "restored") != NULL; done_count++) {
            stepped_ticks = 0;
        }
        message_list_free(&test.heard);
    }
    assert_in_range(done_count, 745, 750);
    test_room_close(&test);
}

TEST(a_revert_among_overlapping_undos_does_not_go_back_to_the_first_of_them)
{
    struct checked_room *checked = full_room();
    pour(checked, ADA, 0, 0);
    for (int i = 1; i <= 80; i++) {
        pour(checked, ADA + i % 2, i, i % 60);
        pour(checked, i == 65 ? CY : HOST, i, 60 - i % 60);
        checked_room_play(checked, 3 * SECONDS);
        checked_room_say(checked, BO - i % 2, "'type':'undo'");
        checked_room_play(checked, SECONDS);
    }
    checked_room_say(checked, HOST, "'type':'revert','player':%d,'tick':1",
                     checked->clients[CY].player);
    const int age_ticks = 16 * 4 * SECONDS;
    assert_in_range(count_rounds(checked) * 128, age_ticks, 2 * age_ticks);
    expect(checked, HOST, "done");
    checked_room_close(checked);
}

TEST(undos_share_a_rebuild_and_none_waits_behind_a_run_of_another_players)
{
    struct checked_room *checked = full_room();
    for (int i = 0; i < 5; i++) {
        pour(checked, ADA, i, 10 * i);
    }
    draw(checked, BO, "water", 20, 10);
    checked_room_play(checked, SECONDS);
    for (int i = 0; i < 5; i++) {
        checked_room_say(checked, ADA, "'type':'undo'");
    }
    checked_room_say(checked, BO, "'type':'undo'");
    checked_room_say(checked, CY, "'type':'undo'");
    checked_room_play(checked, 2);
    assert_int_equal(checked->done_count, 2);
    assert_string_equal(checked->clients[BO].answer, "done");
    assert_string_equal(checked->clients[CY].answer, "nothing_to_undo");
    checked_room_check(checked);
    expect(checked, ADA, "done");
    checked_room_crash(checked);
    checked_room_check(checked);
    checked_room_close(checked);
}

TEST(an_undo_that_is_too_costly_does_not_fail_those_that_shared_its_rebuild)
{
    struct checked_room *checked = full_room();
    draw(checked, BO, "wall", 0, 0);
    checked_room_play(checked, 5 * SECONDS);
    draw(checked, ADA, "wall", 20, 0);
    checked_room_say(checked, ADA, "'type':'undo'");
    checked_room_say(checked, BO, "'type':'undo'");
    for (int round = 0; round < 2; round++) {
        tick_without_jobs(checked, 200);
        checked_room_run_job(checked);
    }
    assert_string_equal(checked->clients[BO].answer, "too_costly");
    expect(checked, ADA, "done");
    checked_room_close(checked);
}

TEST(the_room_plays_on_and_a_revert_takes_what_the_vandal_does_meanwhile)
{
    struct checked_room *checked = full_room();
    draw(checked, ADA, "wall", 0, 0);
    checked_room_play(checked, 10);
    draw(checked, ADA, "wall", 10, 0);
    checked_room_play(checked, 10 * SECONDS);
    checked_room_say(checked, HOST, "'type':'revert','player':%d,'tick':11",
                     checked->clients[ADA].player);
    while (checked->done_count == 0) {
        checked_room_say(checked, ADA, "'type':'rect','material':'wall','x':20,'y':0,'w':1,'h':1");
        pour(checked, BO, 1, 40);
        tick_without_jobs(checked, 3);
        checked_room_run_job(checked);
        tick_without_jobs(checked, 1);
    }
    checked_room_check(checked);
    assert_cell(checked, 0, 0, "wall");
    assert_cell(checked, 10, 0, "empty");
    assert_cell(checked, 20, 0, "empty");
    checked_room_close(checked);
}

TEST(a_rewind_can_be_rewound_and_nothing_is_undone_across_one)
{
    struct checked_room *checked = full_room();
    checked_room_play(checked, 10);
    draw(checked, ADA, "wall", 0, 0);
    checked_room_play(checked, 10);
    rewind_to(checked, 5);
    assert_cell(checked, 0, 0, "empty");
    rewind_to(checked, 15);
    assert_cell(checked, 0, 0, "wall");
    undo(checked, ADA, "crosses_restore");
    checked_room_say(checked, HOST, "'type':'revert','player':2,'tick':0");
    expect(checked, HOST, "crosses_restore");
    draw(checked, ADA, "sand", 20, 0);
    undo(checked, ADA, "done");
    checked_room_close(checked);
}

TEST(a_paused_room_undoes_and_a_scene_brings_its_own_settings)
{
    struct checked_room *checked = full_room();
    checked_room_say(checked, HOST, "'type':'set','paused':true");
    draw(checked, ADA, "sand", 0, 0);
    undo(checked, ADA, "done");
    assert_cell(checked, 0, 0, "empty");
    assert_non_null(test_room_hear(&checked->test, 0, "settings"));
    checked_room_say(checked, HOST, "'type':'scene','scene':'garden','seed':9");
    expect(checked, HOST, "done");
    const cJSON *settings = json_member(test_room_hear(&checked->test, 0, "settings"), "settings");
    assert_true(cJSON_IsFalse(json_member(settings, "paused")));
    checked_room_close(checked);
}

TEST(a_rewind_lets_go_of_what_was_held_then)
{
    struct checked_room *checked = full_room();
    checked_room_say(checked, ADA, "'type':'spring','from':[10,10],'to':[30,10]");
    checked_room_say(checked, ADA, "'type':'grab','x':30,'y':10");
    checked_room_play(checked, 5);
    checked_room_say(checked, ADA, "'type':'release'");
    checked_room_say(checked, HOST, "'type':'rewind','tick':3");
    checked_room_settle(checked);
    assert_true(world_bodies(room_world(checked->test.room))->hands[0].is_holding);
    checked_room_play(checked, SECONDS);
    assert_false(world_bodies(room_world(checked->test.room))->hands[0].is_holding);
    assert_non_null(test_room_hear(&checked->test, 0, "released"));
    checked_room_crash(checked); /* loading checks the log against the world that was seen */
    checked_room_close(checked);
}

TEST(a_rebuild_that_cannot_catch_up_is_refused_in_seconds_and_changes_nothing)
{
    for (int rate = TICKS_PER_SECOND; rate > 0; rate -= 55) {
        struct checked_room *checked = full_room();
        draw(checked, ADA, "wall", 0, 0);
        checked_room_play(checked, 20 * SECONDS);
        room_set_pace(checked->test.room, rate, full_pace());
        checked_room_say(checked, ADA, "'type':'undo'");
        for (int round = 0; round < 2; round++) {
            tick_without_jobs(checked, 100 + rate * 5 / 3);
            checked_room_run_job(checked);
        }
        assert_string_equal(checked->clients[ADA].answer, "too_costly");
        checked_room_check(checked);
        undo(checked, ADA, "done");
        checked_room_close(checked);
    }
}

TEST(an_undo_outlasts_its_sender_and_a_stopping_room_drops_it)
{
    struct checked_room *checked = checked_room_open();
    checked_room_join(checked, ADA);
    for (int is_stopping = 0; is_stopping <= 1; is_stopping++) {
        draw(checked, ADA, "wall", 0, 0);
        checked_room_play(checked, 10 * SECONDS);
        checked_room_say(checked, ADA, "'type':'undo'");
        checked_room_leave(checked, ADA);
        tick_without_jobs(checked, 1);
        if (is_stopping) {
            room_stop(checked->test.room);
            assert_true(checked_room_run_job(checked));
            assert_false(checked_room_run_job(checked));
        }
        while (!is_stopping && room_wants_ticks(checked->test.room)) {
            checked_room_play(checked, 1);
        }
        assert_cell(checked, 0, 0, is_stopping ? "wall" : "empty");
        checked_room_join(checked, ADA);
    }
    checked_room_close(checked);
}

TEST(wrong_requests_are_refused_with_their_cause)
{
    static const struct {
        int client;
        const char *members;
        const char *code;
    } cases[] = {
        {ADA, "'type':'rewind','tick':0", "forbidden"},
        {ADA, "'type':'revert','player':1,'tick':0", "forbidden"},
        {ADA, "'type':'scene','scene':'empty'", "forbidden"},
        {ADA, "'type':'room','undo':false", "forbidden"},
        {HOST, "'type':'room','udno':false", "unknown_field"},
        {HOST, "'type':'rewind'", "missing_field"},
        {HOST, "'type':'rewind','tick':999999", "out_of_range"},
        {HOST, "'type':'revert','player':2,'tick':0", "out_of_range"},
        {HOST, "'type':'revert','player':9,'tick':600", "nothing_to_undo"},
        {HOST, "'type':'scene','scene':'gardn'", "unknown_scene"},
    };
    struct checked_room *checked = full_room();
    checked_room_say(checked, HOST, "'type':'set','paused':true");
    checked_room_play(checked, 901 * SECONDS);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        checked_room_say(checked, cases[i].client, "%s", cases[i].members);
        expect(checked, cases[i].client, cases[i].code);
    }
    checked_room_close(checked);
}

TEST(undo_is_rationed_and_stays_off_across_a_restart)
{
    struct checked_room *checked = full_room();
    for (int i = 0; i < 15; i++) {
        undo(checked, ADA, "nothing_to_undo");
    }
    undo(checked, ADA, "too_fast");
    checked_room_play(checked, SECONDS);
    undo(checked, ADA, "nothing_to_undo");
    test_room_send(&checked->test, MESSAGE_INPUT, checked->clients[HOST].connection,
                   "{'type':'room','undo':false}");
    checked_room_play(checked, SECONDS / 2);
    assert_true(cJSON_IsFalse(json_member(test_room_hear(&checked->test, 0, "room"), "undo")));
    checked_room_crash(checked);
    checked_room_join(checked, BO);
    undo(checked, BO, "undo_off");
    checked_room_close(checked);
}

TEST(waiting_requests_are_bounded_and_some_places_are_kept_for_hosts)
{
    struct checked_room *checked = full_room();
    for (int i = 0; i < 15; i++) {
        for (int client = ADA; client <= CY; client++) {
            checked_room_say(checked, client, "'type':'undo'");
        }
    }
    tick_without_jobs(checked, 3 * SECONDS);
    for (int i = 0; i < 3; i++) {
        checked_room_say(checked, ADA, "'type':'undo'");
    }
    tick_without_jobs(checked, 1);
    assert_string_equal(checked->clients[ADA].answer, "");
    checked_room_say(checked, BO, "'type':'undo'");
    tick_without_jobs(checked, 1);
    assert_string_equal(checked->clients[BO].answer, "too_fast");

    for (int i = 0; i < 16; i++) {
        checked_room_say(checked, HOST, "'type':'rewind','tick':0");
    }
    tick_without_jobs(checked, 1);
    assert_string_equal(checked->clients[HOST].answer, "");
    checked_room_say(checked, HOST, "'type':'rewind','tick':0");
    tick_without_jobs(checked, 1);
    assert_string_equal(checked->clients[HOST].answer, "too_fast");
    expect(checked, HOST, "done");
    assert_int_equal(checked->done_count, 16);
    checked_room_close(checked);
}

/* Ada has one undo begun, and four waiting behind it. */
static struct checked_room *checked_room_with_a_queue(void)
{
    struct checked_room *checked = full_room();
    for (int i = 0; i < 5; i++) {
        checked_room_say(checked, ADA, "'type':'rect','material':'wall','x':%d,'y':0,'w':1,'h':1",
                         i);
    }
    checked_room_play(checked, SECONDS);
    for (int i = 0; i < 5; i++) {
        checked_room_say(checked, ADA, "'type':'undo'");
    }
    tick_without_jobs(checked, 2);
    return checked;
}

static void expect_only_the_first_undo(struct checked_room *checked)
{
    checked_room_play(checked, 2 * SECONDS);
    assert_string_equal(test_room_material_at(&checked->test, 4, 0), "empty");
    assert_string_equal(test_room_material_at(&checked->test, 3, 0), "wall");
    checked_room_close(checked);
}

TEST(undos_lapse_when_their_sender_has_long_left)
{
    struct checked_room *checked = checked_room_with_a_queue();
    checked_room_leave(checked, ADA);
    tick_without_jobs(checked, 6 * SECONDS);
    expect_only_the_first_undo(checked);
}

TEST(waiting_undos_lapse_with_a_kick_or_a_freeze)
{
    static const char *const orders[] = {"'type':'kick','player':2", "'type':'room','frozen':true"};
    for (int i = 0; i < 2; i++) {
        struct checked_room *checked = checked_room_with_a_queue();
        test_room_send(&checked->test, MESSAGE_INPUT, checked->clients[HOST].connection, "{%s}",
                       orders[i]);
        expect_only_the_first_undo(checked);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_burnt_wood_stands_again_and_the_wall_drawn_meanwhile_stays),
        cmocka_unit_test(undos_sent_at_once_walk_back_through_strokes_that_are_still_queued),
        cmocka_unit_test(a_stroke_goes_whole_however_long_but_not_what_follows_its_undo),
        cmocka_unit_test(undos_hold_in_every_order_across_snapshots_and_restarts),
        cmocka_unit_test(a_long_chain_of_overlapping_undos_does_not_reach_ever_further_back),
        cmocka_unit_test(a_crowd_that_keeps_undoing_steps_little_more_than_each_strokes_age),
        cmocka_unit_test(a_revert_among_overlapping_undos_does_not_go_back_to_the_first_of_them),
        cmocka_unit_test(undos_share_a_rebuild_and_none_waits_behind_a_run_of_another_players),
        cmocka_unit_test(an_undo_that_is_too_costly_does_not_fail_those_that_shared_its_rebuild),
        cmocka_unit_test(the_room_plays_on_and_a_revert_takes_what_the_vandal_does_meanwhile),
        cmocka_unit_test(a_rewind_can_be_rewound_and_nothing_is_undone_across_one),
        cmocka_unit_test(a_paused_room_undoes_and_a_scene_brings_its_own_settings),
        cmocka_unit_test(a_rewind_lets_go_of_what_was_held_then),
        cmocka_unit_test(a_rebuild_that_cannot_catch_up_is_refused_in_seconds_and_changes_nothing),
        cmocka_unit_test(an_undo_outlasts_its_sender_and_a_stopping_room_drops_it),
        cmocka_unit_test(undos_lapse_when_their_sender_has_long_left),
        cmocka_unit_test(waiting_undos_lapse_with_a_kick_or_a_freeze),
        cmocka_unit_test(wrong_requests_are_refused_with_their_cause),
        cmocka_unit_test(undo_is_rationed_and_stays_off_across_a_restart),
        cmocka_unit_test(waiting_requests_are_bounded_and_some_places_are_kept_for_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
