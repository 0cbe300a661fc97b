#include "host/pacing/room_pacer.h"

#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"

static const double second_ns = 1e9;
static const double memory_seconds = 1;

/* A stroke waits for one round to end and for the next to be played, and is to show in 150 ms. */
static const uint64_t longest_slow_round_ns = 50000000;
static const uint64_t longest_wait_ns = 20000000;
static const uint64_t backlog_ns = 100000000;

/* It passes through the network's loop three times, so that may wait less than a room. */
static const uint64_t longest_net_wait_ns = 12000000;
static const uint64_t net_backlog_ns = 30000000;

/* A room that wants more than this would be slow on an idle server too. */
static const double heavy_cores = 0.9;

/* Under this, much of what a room costs goes by the round. If it took more rounds as it slowed, it
   would cost no less, and be slowed again. */
static const double light_cores = 0.03;

enum {
    LEAST_TICKS_PER_SECOND = 2,
    LONGEST_ROUND_GAP_MS = 75,
    LIGHT_ROUND_GAP_MS = 90,
    /* Nobody sees the difference above these, and the gap between them keeps a notice steady. */
    SLOW_BELOW = 52,
    RECOVERED_FROM = 57,
    SECONDS_TO_TELL = 2,
    SECONDS_TO_TELL_OF_RECOVERY = 4,
};

struct room_pacer room_pacer_start(uint64_t room_number, uint64_t now_ns)
{
    return (struct room_pacer){.schedule = {TICKS_PER_SECOND, now_ns, 0},
                               .beat = room_number,
                               .round_ticks = 1,
                               .told = full_pace(),
                               .second_start_ns = now_ns};
}

uint64_t room_pacer_due_ns(const struct room_pacer *pacer)
{
    return tick_schedule_due_ns(&pacer->schedule, pacer->round_ticks);
}

static double wanted_cores(const struct room_pacer *pacer)
{
    return pacer->ticks > 0 ? pacer->cpu_seconds / pacer->ticks * TICKS_PER_SECOND : 0;
}

/* Being behind from its own last round is no sign of a full server. Nor is sharing a core with two
   other heavy rooms, which the system does fairly. */
static enum timing timing_of(const struct room_pacer *pacer, const struct round *round)
{
    const uint64_t due_ns = room_pacer_due_ns(pacer);
    const uint64_t ready_ns = due_ns > pacer->last.end_ns ? due_ns : pacer->last.end_ns;
    const bool has_waited = round->end_ns > ready_ns + longest_wait_ns + 3 * round->cpu_ns;
    if ((has_waited && round->end_ns > due_ns + backlog_ns) ||
        round->net_starved_ns > net_backlog_ns) {
        return BEHIND;
    }
    return has_waited || round->net_starved_ns > longest_net_wait_ns ? LATE : ON_TIME;
}

static struct pace pace_of_second(const struct room_pacer *pacer, double seconds)
{
    const int rate = max_int((int)(pacer->second_ticks / seconds + 0.5), 1);
    if (rate >= (pacer->told.cause == PACE_FULL ? SLOW_BELOW : RECOVERED_FROM)) {
        return full_pace();
    }
    const double least_heavy = heavy_cores * (pacer->told.cause == PACE_HEAVY_ROOM ? 0.8 : 1);
    return (struct pace){rate,
                         wanted_cores(pacer) > least_heavy ? PACE_HEAVY_ROOM : PACE_BUSY_SERVER};
}

static bool are_alike(struct pace pace, struct pace told)
{
    return pace.cause == told.cause &&
           abs(pace.ticks_per_second - told.ticks_per_second) <= 1 + told.ticks_per_second / 4;
}

/* One stall, however long, counts as one second. */
static void judge_pace(struct room_pacer *pacer, const struct round *round)
{
    pacer->second_ticks += round->ticks;
    const double seconds = (double)(round->end_ns - pacer->second_start_ns) / second_ns;
    if (seconds < 1) {
        return;
    }
    const struct pace pace = pace_of_second(pacer, seconds);
    pacer->seconds_unlike_told = are_alike(pace, pacer->told) ? 0 : pacer->seconds_unlike_told + 1;
    if (pacer->seconds_unlike_told >=
        (pace.cause == PACE_FULL ? SECONDS_TO_TELL_OF_RECOVERY : SECONDS_TO_TELL)) {
        pacer->told = pace;
        pacer->seconds_unlike_told = 0;
    }
    pacer->second_start_ns = round->end_ns;
    pacer->second_ticks = 0;
}

struct work room_pacer_count(struct room_pacer *pacer, const struct round *round)
{
    const double seconds = (double)(round->end_ns - pacer->last.end_ns) / second_ns;
    const double kept = memory_seconds / (memory_seconds + seconds);
    pacer->cpu_seconds = pacer->cpu_seconds * kept + (double)round->cpu_ns / second_ns;
    pacer->ticks = pacer->ticks * kept + round->ticks;
    const struct work work = {round->cpu_ns, timing_of(pacer, round), wanted_cores(pacer)};
    tick_schedule_count(&pacer->schedule, round->ticks, round->start_ns);
    judge_pace(pacer, round);
    pacer->beat += (uint64_t)round->ticks;
    pacer->last = *round;
    return work;
}

static int allowed_rate(const struct room_pacer *pacer, double room_cores)
{
    const double wanted = wanted_cores(pacer);
    return room_cores > 0 && wanted > room_cores
               ? max_int((int)(TICKS_PER_SECOND * room_cores / wanted), LEAST_TICKS_PER_SECOND)
               : TICKS_PER_SECOND;
}

/* How many ticks fit in a round, if they take as long as the last did. */
static int ticks_that_fit(const struct round *last)
{
    const double fit =
        (double)longest_slow_round_ns * last->ticks / (double)(last->end_ns - last->start_ns + 1);
    return (int)fmin(fit, MOST_ROUND_TICKS);
}

/* A room that is slowed by much does not make up for lost time, which would keep the server full.
 */
static void change_rate(struct room_pacer *pacer, int rate)
{
    if (rate < pacer->schedule.ticks_per_second * 9 / 10) {
        pacer->schedule = (struct tick_schedule){rate, pacer->last.start_ns, 0};
    } else {
        tick_schedule_set_rate(&pacer->schedule, rate);
    }
}

void room_pacer_plan(struct room_pacer *pacer, struct allowance allowance)
{
    change_rate(pacer, allowed_rate(pacer, allowance.room_cores));
    const int rate = room_pacer_rate(pacer);
    const int gap_ms =
        wanted_cores(pacer) < light_cores ? LIGHT_ROUND_GAP_MS : LONGEST_ROUND_GAP_MS;
    const int ticks = rate < TICKS_PER_SECOND ? rate * gap_ms / 1000 : allowance.round_ticks;
    const int length = max_int(min_int(ticks, ticks_that_fit(&pacer->last)), 1);
    pacer->round_ticks = length - (int)(pacer->beat % (uint64_t)length);
}

int room_pacer_rate(const struct room_pacer *pacer)
{
    return min_int(pacer->schedule.ticks_per_second, pacer->told.ticks_per_second);
}
