#include "host/pacing/governor.h"

#include <math.h>

#include "base/memory.h"
#include "host/support/threads.h"

static const uint64_t review_ns = 1000000000 / LOAD_REVIEWS_PER_SECOND;
static const uint64_t idle_ns = 5000000000;

struct governor {
    uv_mutex_t lock; /* guards the rest */
    struct load_policy policy;
    uint64_t reviewed_ns;
    uint64_t cpu_ns; /* since then, like the next three */
    uint64_t late_cpu_ns;
    uint64_t behind_cpu_ns;
    double heaviest_cores;
};

struct governor *governor_create(uint64_t now_ns)
{
    struct governor *governor = allocate(1, sizeof *governor);
    must_succeed(uv_mutex_init(&governor->lock));
    governor->policy = load_policy_start();
    governor->reviewed_ns = now_ns;
    return governor;
}

void governor_destroy(struct governor *governor)
{
    uv_mutex_destroy(&governor->lock);
    free(governor);
}

static void review(struct governor *governor, int rooms, uint64_t now_ns)
{
    const double span_ns = (double)(now_ns - governor->reviewed_ns);
    const struct load_sample sample = {.cores = (double)governor->cpu_ns / span_ns,
                                       .late_cores = (double)governor->late_cpu_ns / span_ns,
                                       .behind_cores = (double)governor->behind_cpu_ns / span_ns,
                                       .heaviest_cores = governor->heaviest_cores,
                                       .rooms = rooms};
    load_policy_review(&governor->policy, &sample);
    governor->reviewed_ns = now_ns;
    governor->cpu_ns = governor->late_cpu_ns = governor->behind_cpu_ns = 0;
    governor->heaviest_cores = 0;
}

/* With no work there are no reviews, and nothing would lift the last limits. */
static void lock_and_forget_if_idle(struct governor *governor, uint64_t now_ns)
{
    uv_mutex_lock(&governor->lock);
    if (now_ns > governor->reviewed_ns + idle_ns) {
        governor->policy = load_policy_start();
    }
}

void governor_note(struct governor *governor, struct work work, int rooms, uint64_t now_ns)
{
    lock_and_forget_if_idle(governor, now_ns);
    governor->cpu_ns += work.cpu_ns;
    governor->late_cpu_ns += work.timing >= LATE ? work.cpu_ns : 0;
    governor->behind_cpu_ns += work.timing == BEHIND ? work.cpu_ns : 0;
    governor->heaviest_cores = fmax(governor->heaviest_cores, work.wanted_cores);
    if (now_ns >= governor->reviewed_ns + review_ns) {
        review(governor, rooms, now_ns);
    }
    uv_mutex_unlock(&governor->lock);
}

struct allowance governor_allowance(struct governor *governor, uint64_t now_ns)
{
    lock_and_forget_if_idle(governor, now_ns);
    const struct allowance allowance = governor->policy.allowance;
    uv_mutex_unlock(&governor->lock);
    return allowance;
}
