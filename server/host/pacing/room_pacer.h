/* When one room takes its ticks, and how many at a time. It keeps the room within the server's
   allowance, and judges whether it runs slowly enough for its players to be told. It has no clock
   of its own. */
#pragma once

#include "host/pacing/governor.h"
#include "host/pacing/tick_schedule.h"
#include "room/context/pace.h"

/* Ticks that are taken together. Commands get in before the first, and a frame follows the last. */
struct round {
    int ticks;
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t cpu_ns;         /* all that the thread has used since the round before */
    uint64_t net_starved_ns; /* as it ended: see net_starved_ns() */
};

struct room_pacer {
    struct tick_schedule schedule;
    uint64_t beat;   /* counts ticks; a round ends when its length divides this */
    int round_ticks; /* of the next */
    struct round last;

    /* Sums in which the past fades. */
    double cpu_seconds;
    double ticks;

    struct pace told;
    uint64_t second_start_ns;
    int second_ticks;
    int seconds_unlike_told; /* in a row */
};

/* Rooms whose numbers follow each other end their rounds at different ticks, and so wait less for
   each other. */
struct room_pacer room_pacer_start(uint64_t room_number, uint64_t now_ns);

uint64_t room_pacer_due_ns(const struct room_pacer *pacer);

/* Takes a round that has been played, and tells the governor's view of it. */
struct work room_pacer_count(struct room_pacer *pacer, const struct round *round);

/* Plans the next round. */
void room_pacer_plan(struct room_pacer *pacer, struct allowance allowance);

/* The ticks a second to space frames by. It follows a new limit sooner than `told` does. */
int room_pacer_rate(const struct room_pacer *pacer);
