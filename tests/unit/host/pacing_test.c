/* Runs the real pacer and governor on a model of a machine, whose clock is the test's. Threads that
   have work share the cores equally, as they do under Linux. */
#include "host/pacing/room_pacer.h"

#include <math.h>

#include "base/memory.h"
#include "unit.h"

enum { MOST_ROOMS = 200, MS = 1000000 };

static const uint64_t second_ns = 1000000000;
static const uint64_t quota_period_ns = 100000000;
static const uint64_t longest_stroke_ns = 150000000;

/* What a frame costs its room, and the network's thread. */
static const double encoding_ns = 80000;
static const double sending_ns = 60000;

struct model_room {
    double tick_ns;
    struct room_pacer pacer;
    struct round round;
    double left_ns; /* of the round at hand */

    /* Strokes made between these times are in frames that wait, and that are being sent. */
    uint64_t queued_until_ns;
    uint64_t sending_until_ns;
    uint64_t shown_until_ns;

    int ticks;
    int frames;
    int notices;
    uint64_t late_ns; /* for how long a stroke would have shown late */
};

struct machine {
    double cores;
    double quota_cores; /* 0 for none */
    double quota_left_ns;
    uint64_t now_ns;
    struct governor *governor;
    struct model_room rooms[MOST_ROOMS];
    int room_count;

    int queued_frames;
    uint64_t first_queued_ns;
    double batch_ns;
    double batch_left_ns;
};

static struct machine *machine_create(double cores)
{
    struct machine *machine = allocate(1, sizeof *machine);
    machine->cores = cores;
    machine->governor = governor_create(0);
    return machine;
}

static void machine_destroy(struct machine *machine)
{
    governor_destroy(machine->governor);
    free(machine);
}

/* Each would use `cores` at the full pace and frame rate. Gives the first of them. */
static struct model_room *add_rooms(struct machine *machine, int count, double cores)
{
    for (int i = 0; i < count; i++) {
        const uint64_t start_ns =
            machine->now_ns + (uint64_t)(machine->room_count * 7919 % 16) * MS;
        machine->rooms[machine->room_count++] = (struct model_room){
            .tick_ns = cores * 1e9 / TICKS_PER_SECOND - (encoding_ns + sending_ns) / 2,
            .pacer = room_pacer_start((uint64_t)i, start_ns)};
    }
    return &machine->rooms[machine->room_count - count];
}

static void start_round(struct model_room *room, uint64_t now_ns)
{
    const int ticks = room->pacer.round_ticks;
    room->left_ns = ticks * room->tick_ns + encoding_ns;
    room->round = (struct round){ticks, now_ns, 0, (uint64_t)room->left_ns, 0};
}

static void end_round(struct machine *machine, struct model_room *room)
{
    const enum pace_cause told = room->pacer.told.cause;
    room->round.end_ns = machine->now_ns;
    if (machine->queued_frames > 0) {
        const double worked_ns = machine->batch_ns - machine->batch_left_ns;
        room->round.net_starved_ns =
            (uint64_t)fmax((double)(machine->now_ns - machine->first_queued_ns) - worked_ns, 0);
    }
    governor_note(machine->governor, room_pacer_count(&room->pacer, &room->round),
                  machine->room_count, machine->now_ns);
    room_pacer_plan(&room->pacer, governor_allowance(machine->governor, machine->now_ns));
    room->notices += room->pacer.told.cause != told;
    room->ticks += room->round.ticks;
    room->frames++;
    room->queued_until_ns = room->round.start_ns;
    if (machine->queued_frames++ == 0) {
        machine->first_queued_ns = machine->now_ns;
    }
}

static void start_batch(struct machine *machine)
{
    machine->batch_left_ns = machine->batch_ns = machine->queued_frames * sending_ns;
    machine->queued_frames = 0;
    for (int i = 0; i < machine->room_count; i++) {
        machine->rooms[i].sending_until_ns = machine->rooms[i].queued_until_ns;
    }
}

static void end_batch(struct machine *machine)
{
    for (int i = 0; i < machine->room_count; i++) {
        struct model_room *room = &machine->rooms[i];
        const double late_until_ns = fmin((double)room->sending_until_ns,
                                          (double)machine->now_ns - (double)longest_stroke_ns);
        room->late_ns += (uint64_t)fmax(late_until_ns - (double)room->shown_until_ns, 0);
        room->shown_until_ns = room->sending_until_ns;
    }
}

/* Starts what is due, and runs until the next thing happens. */
static void advance(struct machine *machine)
{
    const uint64_t now_ns = machine->now_ns;
    if (machine->batch_left_ns <= 0 && machine->queued_frames > 0) {
        start_batch(machine);
    }
    if (now_ns % quota_period_ns == 0) {
        machine->quota_left_ns =
            machine->quota_cores > 0 ? machine->quota_cores * (double)quota_period_ns : INFINITY;
    }
    double span_ns = (double)(quota_period_ns - now_ns % quota_period_ns);
    int running = machine->batch_left_ns > 0;
    double least_left_ns = running > 0 ? machine->batch_left_ns : INFINITY;
    for (int i = 0; i < machine->room_count; i++) {
        struct model_room *room = &machine->rooms[i];
        const uint64_t due_ns = room->left_ns > 0 ? 0 : room_pacer_due_ns(&room->pacer);
        if (due_ns > now_ns) {
            span_ns = fmin(span_ns, (double)(due_ns - now_ns));
            continue;
        }
        if (room->left_ns <= 0) {
            start_round(room, now_ns);
        }
        running++;
        least_left_ns = fmin(least_left_ns, room->left_ns);
    }
    double done_ns = 0;
    if (running > 0 && machine->quota_left_ns > 0) {
        const double speed = fmin(machine->cores / running, 1);
        span_ns =
            fmin(span_ns, ceil(fmin(least_left_ns, machine->quota_left_ns / running) / speed));
        done_ns = span_ns * speed;
    }
    machine->now_ns += (uint64_t)span_ns;
    machine->quota_left_ns -= done_ns * running;
    if (machine->batch_left_ns > 0 && (machine->batch_left_ns -= done_ns) <= 0) {
        end_batch(machine);
    }
    for (int i = 0; i < machine->room_count; i++) {
        struct model_room *room = &machine->rooms[i];
        if (room->left_ns > 0 && (room->left_ns -= done_ns) <= 0) {
            end_round(machine, room);
        }
    }
}

/* The rooms' counts are of this time alone. */
static void run(struct machine *machine, int seconds)
{
    for (int i = 0; i < machine->room_count; i++) {
        struct model_room *room = &machine->rooms[i];
        room->ticks = room->frames = room->notices = 0;
        room->late_ns = 0;
    }
    for (const uint64_t end_ns = machine->now_ns + (uint64_t)seconds * second_ns;
         machine->now_ns < end_ns;) {
        advance(machine);
    }
}

enum { SETTLING_SECONDS = 8, SECONDS = 20 };

/* Settles, and then 99 strokes in 100 show in time, and no notice comes or goes. */
static void assert_copes(struct machine *machine)
{
    run(machine, SETTLING_SECONDS);
    run(machine, SECONDS);
    for (int i = 0; i < machine->room_count; i++) {
        assert_in_range(machine->rooms[i].late_ns, 0, SECONDS * second_ns / 100);
        assert_int_equal(machine->rooms[i].notices, 0);
    }
}

static void assert_full_pace(const struct model_room *room)
{
    assert_in_range(room->ticks, SECONDS * 60 - 8, SECONDS * 60 + 8);
    assert_int_equal(room->pacer.told.cause, PACE_FULL);
}

static void assert_slowed(const struct model_room *room, enum pace_cause cause, int least_rate)
{
    assert_in_range(room->ticks / SECONDS, least_rate, 53);
    assert_int_equal(room->pacer.told.cause, cause);
}

static struct allowance allowance_of(struct machine *machine)
{
    return governor_allowance(machine->governor, machine->now_ns);
}

TEST(a_server_with_time_to_spare_gives_nothing_up)
{
    struct machine *machine = machine_create(1);
    add_rooms(machine, 10, 0.01);
    const struct model_room *heavy = add_rooms(machine, 1, 0.5);
    assert_copes(machine);
    assert_full_pace(heavy);
    assert_int_equal(heavy->frames, heavy->ticks);
    machine_destroy(machine);
}

TEST(the_frame_rate_gives_way_before_any_pace)
{
    struct machine *machine = machine_create(1);
    const struct model_room *room = add_rooms(machine, 100, 0.011);
    assert_copes(machine);
    assert_full_pace(room);
    assert_in_range(room->frames / SECONDS, 15, 28);
    machine_destroy(machine);
}

/* Light rooms want 0.4 of what the machine has, and heavy ones 1.6. */
static void assert_heavy_rooms_give_way(struct machine *machine, double cores, int heavy_count)
{
    const struct model_room *light = add_rooms(machine, (int)(cores * 20), 0.02);
    const struct model_room *heavy = add_rooms(machine, heavy_count, cores * 1.6 / heavy_count);
    assert_copes(machine);
    assert_full_pace(light);
    assert_slowed(heavy, PACE_BUSY_SERVER, 14);
}

TEST(at_twice_the_load_only_the_heavy_rooms_slow_down)
{
    static const int cases[][2] = {{1, 2}, {1, 4}, {1, 10}, {1, 20}, {3, 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct machine *machine = machine_create(cases[i][0]);
        assert_heavy_rooms_give_way(machine, cases[i][0], cases[i][1]);
        machine_destroy(machine);
    }
}

TEST(a_quota_counts_as_fewer_cores)
{
    for (int halves = 1; halves <= 4; halves *= 2) {
        struct machine *machine = machine_create(16);
        machine->quota_cores = halves / 2.0;
        assert_heavy_rooms_give_way(machine, machine->quota_cores, 8);
        machine_destroy(machine);
    }
}

TEST(rooms_that_are_alike_slow_down_alike)
{
    struct machine *machine = machine_create(1);
    add_rooms(machine, 60, 2.0 / 60);
    assert_copes(machine);
    for (int i = 0; i < machine->room_count; i++) {
        assert_slowed(&machine->rooms[i], PACE_BUSY_SERVER, 20);
    }
    machine_destroy(machine);
}

TEST(light_rooms_that_slow_down_send_no_more_frames_for_it)
{
    struct machine *machine = machine_create(1);
    const struct model_room *room = add_rooms(machine, 100, 0.0125);
    assert_copes(machine);
    assert_in_range(room->ticks / SECONDS, 40, 59);
    assert_in_range(room->frames / SECONDS, 11, 15);
    machine_destroy(machine);
}

TEST(a_room_too_heavy_for_a_core_is_told_so_and_slows_no_other)
{
    for (int cores = 1; cores <= 2; cores++) {
        struct machine *machine = machine_create(cores);
        const struct model_room *light = add_rooms(machine, 10, 0.02);
        const struct model_room *heavy = add_rooms(machine, 1, 1.8);
        assert_copes(machine);
        assert_full_pace(light);
        assert_slowed(heavy, PACE_HEAVY_ROOM, 20);
        machine_destroy(machine);
    }
}

TEST(all_comes_back_when_the_load_goes)
{
    struct machine *machine = machine_create(1);
    assert_heavy_rooms_give_way(machine, 1, 10);
    machine->room_count = 21;
    run(machine, SETTLING_SECONDS);
    assert_int_equal(allowance_of(machine).round_ticks, 1);
    assert_true(allowance_of(machine).room_cores == 0);
    run(machine, SECONDS);
    assert_full_pace(&machine->rooms[20]);
    machine_destroy(machine);
}

TEST(a_server_that_has_stood_idle_starts_afresh)
{
    struct machine *machine = machine_create(1);
    add_rooms(machine, 20, 0.1);
    run(machine, SETTLING_SECONDS);
    assert_true(allowance_of(machine).room_cores > 0);
    machine->room_count = 0;
    run(machine, SECONDS);
    assert_int_equal(allowance_of(machine).round_ticks, 1);
    assert_true(allowance_of(machine).room_cores == 0);
    machine_destroy(machine);
}

TEST(one_long_stall_brings_no_notice)
{
    struct machine *machine = machine_create(1);
    const struct model_room *room = add_rooms(machine, 5, 0.1);
    run(machine, SETTLING_SECONDS);
    machine->now_ns += 10 * second_ns;
    run(machine, SETTLING_SECONDS);
    assert_int_equal(room->notices, 0);
    machine_destroy(machine);
}

TEST(lateness_with_no_backlog_costs_frames_but_no_pace)
{
    struct load_policy policy = load_policy_start();
    for (int i = 0; i < 100; i++) {
        load_policy_review(&policy, &(struct load_sample){0.5, 0.3, 0, 0.2, 10});
    }
    assert_true(policy.allowance.round_ticks > 1 && policy.allowance.room_cores == 0);
}

TEST(a_server_that_does_little_is_not_slowed_for_what_other_programs_do)
{
    struct load_policy policy = load_policy_start();
    for (int i = 0; i < 100; i++) {
        load_policy_review(&policy, &(struct load_sample){0.1, 0.1, 0.1, 0.1, 1});
        assert_true(policy.allowance.round_ticks == 1 && policy.allowance.room_cores == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_with_time_to_spare_gives_nothing_up),
        cmocka_unit_test(the_frame_rate_gives_way_before_any_pace),
        cmocka_unit_test(at_twice_the_load_only_the_heavy_rooms_slow_down),
        cmocka_unit_test(a_quota_counts_as_fewer_cores),
        cmocka_unit_test(rooms_that_are_alike_slow_down_alike),
        cmocka_unit_test(light_rooms_that_slow_down_send_no_more_frames_for_it),
        cmocka_unit_test(a_room_too_heavy_for_a_core_is_told_so_and_slows_no_other),
        cmocka_unit_test(all_comes_back_when_the_load_goes),
        cmocka_unit_test(a_server_that_has_stood_idle_starts_afresh),
        cmocka_unit_test(one_long_stall_brings_no_notice),
        cmocka_unit_test(lateness_with_no_backlog_costs_frames_but_no_pace),
        cmocka_unit_test(a_server_that_does_little_is_not_slowed_for_what_other_programs_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
