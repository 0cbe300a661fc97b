#include "host/pacing/tick_schedule.h"

#include "unit.h"

static const uint64_t second_ns = 1000000000;

/* Takes every tick that is due at `now_ns`, and counts them. */
static int take_due_ticks(struct tick_schedule *schedule, uint64_t now_ns)
{
    int count = 0;
    for (; tick_schedule_due_ns(schedule, 1) <= now_ns; count++) {
        tick_schedule_count(schedule, 1, now_ns);
    }
    return count;
}

TEST(an_hour_of_late_wake_ups_does_not_drift)
{
    struct tick_schedule schedule = {60, 5, 0};
    for (uint64_t tick = 0; tick < UINT64_C(60) * 3600; tick++) {
        tick_schedule_count(&schedule, 1, tick_schedule_due_ns(&schedule, 1) + tick % 9 * 1000000);
    }
    assert_int_equal(tick_schedule_due_ns(&schedule, 0), 5 + 3600 * second_ns);
}

TEST(a_short_stall_is_made_up_for)
{
    struct tick_schedule schedule = {60, 0, 0};
    assert_int_equal(take_due_ticks(&schedule, second_ns / 10), 6);
}

TEST(a_long_stall_is_let_go)
{
    struct tick_schedule schedule = {60, 0, 0};
    assert_int_equal(take_due_ticks(&schedule, 30 * second_ns), 1);
    assert_int_equal(tick_schedule_due_ns(&schedule, 1), 30 * second_ns + second_ns / 60);
}

TEST(a_room_that_could_not_keep_up_owes_at_most_a_quarter_second)
{
    struct tick_schedule schedule = {60, 0, 0};
    uint64_t now_ns = 0;
    for (int tick = 0; tick < 1000; tick++, now_ns += second_ns / 40) {
        tick_schedule_count(&schedule, 1, now_ns);
    }
    assert_in_range(take_due_ticks(&schedule, now_ns), 1, 16);
}

TEST(a_new_rate_holds_from_the_last_tick)
{
    struct tick_schedule schedule = {60, 0, 0};
    tick_schedule_count(&schedule, 6, second_ns / 10);
    tick_schedule_set_rate(&schedule, 20);
    assert_int_equal(tick_schedule_due_ns(&schedule, 2), second_ns / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_late_wake_ups_does_not_drift),
        cmocka_unit_test(a_short_stall_is_made_up_for),
        cmocka_unit_test(a_long_stall_is_let_go),
        cmocka_unit_test(a_room_that_could_not_keep_up_owes_at_most_a_quarter_second),
        cmocka_unit_test(a_new_rate_holds_from_the_last_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
