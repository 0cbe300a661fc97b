#include "host/pacing/load_policy.h"

#include <math.h>

/* A server that uses less than this is late through no doing of its rooms. */
static const double least_cores = 0.2;
static const double most_late_part = 0.1;
static const double most_behind_part = 0.15;
static const double cut_if_late = 0.95;
static const double cut_if_behind = 0.85;

/* Likewise under this part of what it can get: other programs are in the way, and slower rooms
   would be just as late. */
static const double nearly_full_part = 0.85;

/* A limit grows quickly until the rooms use this part of what made them late. Beyond that it feels
   its way, slowly at first and then ever faster, in case there is more to be had by now. */
static const double safe_part = 0.88;
static const double reviews_to_double = 120;

/* The frame rate rises at once under this part, and otherwise only after a long calm. */
static const double spare_part = 0.7;
enum {
    CALM_REVIEWS_IF_LATE = 10 * LOAD_REVIEWS_PER_SECOND,
    CALM_REVIEWS_IF_BEHIND = 60 * LOAD_REVIEWS_PER_SECOND,
    GRACE_REVIEWS = 4,
};

struct load_policy load_policy_start(void)
{
    return (struct load_policy){.allowance.round_ticks = 1};
}

static bool is_late(const struct load_sample *sample)
{
    return sample->cores > least_cores && sample->late_cores > most_late_part * sample->cores;
}

static bool is_behind(const struct load_sample *sample)
{
    return sample->cores > least_cores && sample->behind_cores > most_behind_part * sample->cores;
}

static void tighten(struct load_policy *policy, const struct load_sample *sample)
{
    struct allowance *allowance = &policy->allowance;
    policy->tight_cores = sample->cores;
    policy->calm_reviews = 0;
    if (allowance->round_ticks < MOST_ROUND_TICKS) {
        allowance->round_ticks = is_behind(sample) ? MOST_ROUND_TICKS : allowance->round_ticks + 1;
        policy->grace_reviews = allowance->round_ticks == MOST_ROUND_TICKS ? GRACE_REVIEWS : 0;
        return;
    }
    policy->grace_reviews = sample->behind_cores < nearly_full_part * sample->cores;
    const double cut = is_behind(sample) ? cut_if_behind : cut_if_late;
    const double limit = allowance->room_cores > 0 ? allowance->room_cores : sample->cores;
    /* A room that uses well under the average is never what fills the processors. */
    const double least = spare_part * sample->cores / fmax(sample->rooms, 1);
    allowance->room_cores = (float)fmax(cut * fmin(limit, sample->heaviest_cores), least);
}

static void loosen(struct load_policy *policy, const struct load_sample *sample)
{
    struct allowance *allowance = &policy->allowance;
    const double used_part = sample->cores / fmax(policy->tight_cores, least_cores);
    const int long_calm = policy->full_cores > 0 ? CALM_REVIEWS_IF_BEHIND : CALM_REVIEWS_IF_LATE;
    policy->calm_reviews += policy->calm_reviews < long_calm;
    if (allowance->room_cores > 0) {
        const double growth =
            fmax(safe_part - used_part, 0) + pow(policy->calm_reviews / reviews_to_double, 3);
        const double limit = allowance->room_cores * (1 + growth);
        /* No thread can use more than a core. */
        allowance->room_cores = limit < fmin(sample->heaviest_cores, 1) ? (float)limit : 0;
    } else if (allowance->round_ticks > 1 &&
               (used_part < spare_part || policy->calm_reviews >= long_calm)) {
        allowance->round_ticks--;
        policy->calm_reviews = 0;
        policy->full_cores = allowance->round_ticks > 1 ? policy->full_cores : 0;
    }
}

/* Only a server that falls behind is sure to be using all that it can get. */
static void learn_capacity(struct load_policy *policy, const struct load_sample *sample)
{
    if (is_behind(sample)) {
        policy->full_cores = fmax(sample->cores, cut_if_behind * policy->full_cores);
    } else if (policy->full_cores > 0 && sample->cores > policy->full_cores) {
        /* If they get more with no limit on them, whatever was in the way has gone. */
        const bool is_limited = policy->allowance.room_cores > 0 || is_late(sample);
        policy->full_cores = is_limited ? (policy->full_cores + sample->cores) / 2 : 0;
    }
}

/* Frames are cheap to give up, so they need no proof that the server is full. */
static bool would_cut_help(const struct load_policy *policy, const struct load_sample *sample)
{
    return policy->allowance.round_ticks < MOST_ROUND_TICKS ||
           (policy->full_cores > 0 && sample->cores > nearly_full_part * policy->full_cores);
}

void load_policy_review(struct load_policy *policy, const struct load_sample *sample)
{
    learn_capacity(policy, sample);
    if (policy->grace_reviews > 0) {
        policy->grace_reviews--;
    } else if (is_late(sample) && would_cut_help(policy, sample)) {
        tighten(policy, sample);
    } else {
        loosen(policy, sample);
    }
}
