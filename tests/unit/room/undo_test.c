#include "party.h"
#include "sim/bodies/bodies.h"

enum { ADA = 1, BO, CY, SECONDS = TICKS_PER_SECOND };

static struct party *full_party(void)
{
    struct party *party = party_open();
    for (int guest = 0; guest < GUEST_COUNT; guest++) {
        party_join(party, guest);
    }
    return party;
}

static void draw(struct party *party, int guest, const char *material, int x, int y)
{
    party_say(party, guest, "'type':'rect','material':'%s','x':%d,'y':%d,'w':8,'h':8", material, x,
              y);
}

static void pour(struct party *party, int guest, int stroke, int x)
{
    party_say(party, guest, "'type':'brush','material':'sand','stroke':%d,'points':[[%d,5]]",
              stroke, x);
}

/* Whatever the answer, the room must agree with the oracle. */
static void expect(struct party *party, int guest, const char *answer)
{
    party_settle(party);
    assert_string_equal(party->guests[guest].answer, answer);
    party_check(party);
}

static void undo(struct party *party, int guest, const char *answer)
{
    party_say(party, guest, "'type':'undo'");
    expect(party, guest, answer);
}

static void rewind_to(struct party *party, uint64_t tick)
{
    party_say(party, HOST, "'type':'rewind','tick':%d", (int)tick);
    expect(party, HOST, "done");
}

static void assert_cell(struct party *party, int x, int y, const char *material)
{
    assert_string_equal(stage_material_at(&party->stage, x, y), material);
}

static void tick_without_jobs(struct party *party, int ticks)
{
    stage_tick(&party->stage, ticks);
    party_listen(party);
}

TEST(the_burnt_wood_stands_again_and_the_wall_drawn_meanwhile_stays)
{
    struct party *party = full_party();
    draw(party, BO, "wood", 10, 40);
    party_play(party, 5);
    draw(party, ADA, "fire", 10, 48);
    party_play(party, 10 * SECONDS);
    draw(party, BO, "wall", 40, 10);
    party_play(party, 15 * SECONDS);
    assert_cell(party, 13, 45, "empty");
    undo(party, ADA, "done");
    assert_cell(party, 13, 45, "wood");
    assert_cell(party, 40, 10, "wall");
    const cJSON *restored = stage_hear(&party->stage, 0, "restored");
    assert_int_equal(number_at(restored, "player"), party->guests[ADA].player);
    assert_int_equal(number_at(restored, "from"), 6);
    assert_int_equal(party->saved_tick, party_now(party));
    party_close(party);
}

TEST(undos_sent_at_once_walk_back_through_strokes_that_are_still_queued)
{
    struct party *party = full_party();
    for (int i = 0; i < 6; i++) {
        pour(party, ADA, i / 2, 10 * i);
    }
    party_say(party, ADA, "'type':'undo'");
    party_say(party, ADA, "'type':'undo'");
    undo(party, ADA, "done");
    undo(party, ADA, "nothing_to_undo");
    assert_int_equal(party->done_count, 3);
    party_close(party);
}

TEST(a_stroke_goes_whole_however_long_but_not_what_follows_its_undo)
{
    struct party *party = full_party();
    for (int i = 0; i < 4; i++) {
        pour(party, ADA, 7, 10 * i);
        party_play(party, 25 * SECONDS);
    }
    party_say(party, ADA, "'type':'undo'");
    pour(party, ADA, 7, 50);
    expect(party, ADA, "done");
    party_play(party, 30 * SECONDS);
    undo(party, ADA, "nothing_to_undo");
    party_close(party);
}

TEST(undos_hold_in_every_order_across_snapshots_and_restarts)
{
    static const int orders[][3] = {{ADA, BO, CY}, {ADA, CY, BO}, {BO, ADA, CY},
                                    {BO, CY, ADA}, {CY, ADA, BO}, {CY, BO, ADA}};
    for (int order = 0; order < 6; order++) {
        struct party *party = full_party();
        party_play(party, 14 * SECONDS);
        for (int guest = ADA; guest <= CY; guest++) {
            draw(party, guest, guest == BO ? "water" : "sand", 20 + guest, 10);
            party_play(party, 4 * SECONDS);
        }
        for (int i = 0; i < 3; i++) {
            draw(party, HOST, "dirt", 16 + 4 * i, 0);
            undo(party, orders[order][i], "done");
            if (i == order % 2) {
                party_crash(party);
                for (int guest = 0; guest < GUEST_COUNT; guest++) {
                    party_join(party, guest);
                }
            }
        }
        party_close(party);
    }
}

TEST(a_long_chain_of_overlapping_undos_does_not_reach_ever_further_back)
{
    struct party *party = full_party();
    int rounds = 0;
    pour(party, ADA, 0, 0);
    for (int i = 1; i <= 20; i++) {
        party_play(party, 5 * SECONDS);
        pour(party, ADA + i % 2, i, 3 * i);
        pour(party, HOST, i, 60 - 3 * i);
        party_play(party, 5 * SECONDS);
        party_say(party, BO - i % 2, "'type':'undo'");
        tick_without_jobs(party, 1);
        for (rounds = 0; party_run_job(party);) {
            rounds++;
        }
        expect(party, BO - i % 2, "done");
    }
    assert_in_range(rounds, 1, 60 * SECONDS / 128);
    party_close(party);
}

TEST(the_room_plays_on_and_a_revert_takes_what_the_vandal_does_meanwhile)
{
    struct party *party = full_party();
    draw(party, ADA, "wall", 0, 0);
    party_play(party, 10);
    draw(party, ADA, "wall", 10, 0);
    party_play(party, 10 * SECONDS);
    party_say(party, HOST, "'type':'revert','player':%d,'tick':11", party->guests[ADA].player);
    while (party->done_count == 0) {
        party_say(party, ADA, "'type':'rect','material':'wall','x':20,'y':0,'w':1,'h':1");
        pour(party, BO, 1, 40);
        tick_without_jobs(party, 3);
        party_run_job(party);
        tick_without_jobs(party, 1);
    }
    party_check(party);
    assert_cell(party, 0, 0, "wall");
    assert_cell(party, 10, 0, "empty");
    assert_cell(party, 20, 0, "empty");
    party_close(party);
}

TEST(a_rewind_can_be_rewound_and_nothing_is_undone_across_one)
{
    struct party *party = full_party();
    party_play(party, 10);
    draw(party, ADA, "wall", 0, 0);
    party_play(party, 10);
    rewind_to(party, 5);
    assert_cell(party, 0, 0, "empty");
    rewind_to(party, 15);
    assert_cell(party, 0, 0, "wall");
    undo(party, ADA, "crosses_restore");
    party_say(party, HOST, "'type':'revert','player':2,'tick':0");
    expect(party, HOST, "crosses_restore");
    draw(party, ADA, "sand", 20, 0);
    undo(party, ADA, "done");
    party_close(party);
}

TEST(a_paused_room_undoes_and_a_scene_brings_its_own_settings)
{
    struct party *party = full_party();
    party_say(party, HOST, "'type':'set','paused':true");
    draw(party, ADA, "sand", 0, 0);
    undo(party, ADA, "done");
    assert_cell(party, 0, 0, "empty");
    assert_non_null(stage_hear(&party->stage, 0, "settings"));
    party_say(party, HOST, "'type':'scene','scene':'garden','seed':9");
    expect(party, HOST, "done");
    const cJSON *settings = json_member(stage_hear(&party->stage, 0, "settings"), "settings");
    assert_true(cJSON_IsFalse(json_member(settings, "paused")));
    party_close(party);
}

TEST(a_rewind_lets_go_of_what_was_held_then)
{
    struct party *party = full_party();
    party_say(party, ADA, "'type':'spring','from':[10,10],'to':[30,10]");
    party_say(party, ADA, "'type':'grab','x':30,'y':10");
    party_play(party, 5);
    party_say(party, ADA, "'type':'release'");
    party_say(party, HOST, "'type':'rewind','tick':3");
    party_settle(party);
    assert_true(world_bodies(room_world(party->stage.room))->hands[0].is_holding);
    party_play(party, SECONDS);
    assert_false(world_bodies(room_world(party->stage.room))->hands[0].is_holding);
    assert_non_null(stage_hear(&party->stage, 0, "released"));
    party_crash(party); /* loading checks the log against the world that was seen */
    party_close(party);
}

TEST(a_rebuild_that_cannot_catch_up_is_refused_and_changes_nothing)
{
    struct party *party = full_party();
    draw(party, ADA, "wall", 0, 0);
    party_play(party, 5 * SECONDS);
    party_say(party, ADA, "'type':'undo'");
    for (int round = 0; round < 2; round++) {
        tick_without_jobs(party, 200);
        party_run_job(party);
    }
    assert_string_equal(party->guests[ADA].answer, "too_costly");
    party_check(party);
    undo(party, ADA, "done");
    party_close(party);
}

TEST(an_undo_outlasts_its_sender_and_a_stopping_room_drops_it)
{
    struct party *party = party_open();
    party_join(party, ADA);
    for (int is_stopping = 0; is_stopping <= 1; is_stopping++) {
        draw(party, ADA, "wall", 0, 0);
        party_play(party, 10 * SECONDS);
        party_say(party, ADA, "'type':'undo'");
        party_leave(party, ADA);
        tick_without_jobs(party, 1);
        if (is_stopping) {
            room_stop(party->stage.room);
            assert_true(party_run_job(party));
            assert_false(party_run_job(party));
        }
        while (!is_stopping && room_wants_ticks(party->stage.room)) {
            party_play(party, 1);
        }
        assert_cell(party, 0, 0, is_stopping ? "wall" : "empty");
        party_join(party, ADA);
    }
    party_close(party);
}

TEST(wrong_requests_are_refused_with_their_cause)
{
    static const struct {
        int guest;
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
    struct party *party = full_party();
    party_say(party, HOST, "'type':'set','paused':true");
    party_play(party, 901 * SECONDS);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        party_say(party, cases[i].guest, "%s", cases[i].members);
        expect(party, cases[i].guest, cases[i].code);
    }
    party_close(party);
}

TEST(undo_is_rationed_and_stays_off_across_a_restart)
{
    struct party *party = full_party();
    for (int i = 0; i < 15; i++) {
        undo(party, ADA, "nothing_to_undo");
    }
    undo(party, ADA, "too_fast");
    party_play(party, SECONDS);
    undo(party, ADA, "nothing_to_undo");
    stage_send(&party->stage, MESSAGE_INPUT, party->guests[HOST].connection,
               "{'type':'room','undo':false}");
    party_play(party, SECONDS / 2);
    assert_true(cJSON_IsFalse(json_member(stage_hear(&party->stage, 0, "room"), "undo")));
    party_crash(party);
    party_join(party, BO);
    undo(party, BO, "undo_off");
    party_close(party);
}

TEST(waiting_requests_are_bounded_and_some_places_are_kept_for_hosts)
{
    struct party *party = full_party();
    for (int i = 0; i < 15; i++) {
        for (int guest = ADA; guest <= CY; guest++) {
            party_say(party, guest, "'type':'undo'");
        }
    }
    tick_without_jobs(party, 3 * SECONDS);
    for (int i = 0; i < 3; i++) {
        party_say(party, ADA, "'type':'undo'");
    }
    tick_without_jobs(party, 1);
    assert_string_equal(party->guests[ADA].answer, "");
    party_say(party, BO, "'type':'undo'");
    tick_without_jobs(party, 1);
    assert_string_equal(party->guests[BO].answer, "too_fast");

    for (int i = 0; i < 16; i++) {
        party_say(party, HOST, "'type':'rewind','tick':0");
    }
    tick_without_jobs(party, 1);
    assert_string_equal(party->guests[HOST].answer, "");
    party_say(party, HOST, "'type':'rewind','tick':0");
    tick_without_jobs(party, 1);
    assert_string_equal(party->guests[HOST].answer, "too_fast");
    expect(party, HOST, "done");
    assert_int_equal(party->done_count, 16);
    party_close(party);
}

/* Ada has one undo begun, and four waiting behind it. */
static struct party *party_with_a_queue(void)
{
    struct party *party = full_party();
    for (int i = 0; i < 5; i++) {
        party_say(party, ADA, "'type':'rect','material':'wall','x':%d,'y':0,'w':1,'h':1", i);
    }
    party_play(party, SECONDS);
    for (int i = 0; i < 5; i++) {
        party_say(party, ADA, "'type':'undo'");
    }
    tick_without_jobs(party, 2);
    return party;
}

static void expect_only_the_first_undo(struct party *party)
{
    party_play(party, 2 * SECONDS);
    assert_string_equal(stage_material_at(&party->stage, 4, 0), "empty");
    assert_string_equal(stage_material_at(&party->stage, 3, 0), "wall");
    party_close(party);
}

TEST(undos_lapse_when_their_sender_has_long_left)
{
    struct party *party = party_with_a_queue();
    party_leave(party, ADA);
    tick_without_jobs(party, 6 * SECONDS);
    expect_only_the_first_undo(party);
}

TEST(waiting_undos_lapse_with_a_kick_or_a_freeze)
{
    static const char *const orders[] = {"'type':'kick','player':2", "'type':'room','frozen':true"};
    for (int i = 0; i < 2; i++) {
        struct party *party = party_with_a_queue();
        stage_send(&party->stage, MESSAGE_INPUT, party->guests[HOST].connection, "{%s}", orders[i]);
        expect_only_the_first_undo(party);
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
        cmocka_unit_test(the_room_plays_on_and_a_revert_takes_what_the_vandal_does_meanwhile),
        cmocka_unit_test(a_rewind_can_be_rewound_and_nothing_is_undone_across_one),
        cmocka_unit_test(a_paused_room_undoes_and_a_scene_brings_its_own_settings),
        cmocka_unit_test(a_rewind_lets_go_of_what_was_held_then),
        cmocka_unit_test(a_rebuild_that_cannot_catch_up_is_refused_and_changes_nothing),
        cmocka_unit_test(an_undo_outlasts_its_sender_and_a_stopping_room_drops_it),
        cmocka_unit_test(undos_lapse_when_their_sender_has_long_left),
        cmocka_unit_test(waiting_undos_lapse_with_a_kick_or_a_freeze),
        cmocka_unit_test(wrong_requests_are_refused_with_their_cause),
        cmocka_unit_test(undo_is_rationed_and_stays_off_across_a_restart),
        cmocka_unit_test(waiting_requests_are_bounded_and_some_places_are_kept_for_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
