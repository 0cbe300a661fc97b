/* What gives way when the processors are full: first every room's frame rate, and then the pace of
   the rooms that cost most. It goes only by how late work is done, so it need not know how many
   cores there are, or what quota, or who else uses them. It has no clock of its own. */
#pragma once

#include <stdbool.h>

enum { MOST_ROUND_TICKS = 4, LOAD_REVIEWS_PER_SECOND = 5 };

/* What every room keeps to. */
struct allowance {
    int round_ticks;  /* it takes so many ticks at a time, with at most one frame for them */
    float room_cores; /* the most that it may use; 0 for no limit */
};

/* How things went since the last review. */
struct load_sample {
    double cores;          /* what the rooms used */
    double late_cores;     /* the part of that which had waited long for a processor */
    double behind_cores;   /* the part of that again which was far behind */
    double heaviest_cores; /* the most that any room would use at full pace */
    int rooms;
};

struct load_policy {
    struct allowance allowance;
    double full_cores;  /* the most that the rooms have got since they fell behind; 0 if that is not
                           known */
    double tight_cores; /* what it used when the allowance was last cut */
    int calm_reviews;   /* since then, or since the frame rate last rose */
    int grace_reviews;  /* left for the last cut to show whether it is enough */
};

struct load_policy load_policy_start(void);

void load_policy_review(struct load_policy *policy, const struct load_sample *sample);
