#include "host/rooms/tick_schedule.h"

#include "unit.h"

static const uint64_t second_ns = 1000000000;

/* Takes every tick that is due at `now_ns`, and counts them. */
static int take_due_ticks(struct pacer *pacer, uint64_t now_ns)
{
    int count = 0;
    for (; pacer_due_ns(pacer) <= now_ns; count++) {
        pacer_count_tick(pacer, now_ns);
    }
    return count;
}

TEST(an_hour_of_late_wake_ups_does_not_drift)
{
    struct pacer pacer = {.start_ns = 5};
    for (uint64_t tick = 0; tick < UINT64_C(60) * 3600; tick++) {
        pacer_count_tick(&pacer, pacer_due_ns(&pacer) + tick % 9 * 1000000);
    }
    assert_int_equal(pacer_due_ns(&pacer), 5 + 3600 * second_ns);
}

TEST(a_short_stall_is_made_up_for)
{
    struct pacer pacer = {0};
    assert_int_equal(take_due_ticks(&pacer, second_ns / 10), 7);
}

TEST(a_long_stall_is_let_go)
{
    struct pacer pacer = {0};
    assert_int_equal(take_due_ticks(&pacer, 30 * second_ns), 1);
    assert_int_equal(pacer_due_ns(&pacer), 30 * second_ns + second_ns / 60);
}

TEST(a_room_that_could_not_keep_up_owes_at_most_a_quarter_second)
{
    struct pacer pacer = {0};
    uint64_t now_ns = 0;
    for (int tick = 0; tick < 1000; tick++, now_ns += second_ns / 40) {
        pacer_count_tick(&pacer, now_ns);
    }
    assert_in_range(take_due_ticks(&pacer, now_ns), 1, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_late_wake_ups_does_not_drift),
        cmocka_unit_test(a_short_stall_is_made_up_for),
        cmocka_unit_test(a_long_stall_is_let_go),
        cmocka_unit_test(a_room_that_could_not_keep_up_owes_at_most_a_quarter_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
