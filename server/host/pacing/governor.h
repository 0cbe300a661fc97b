/* Adds up the work of a server's rooms, and keeps the allowance that load_policy.h makes of it.
   Any thread may call these. */
#pragma once

#include <stdint.h>

#include "host/pacing/load_policy.h"

struct governor;

struct governor *governor_create(uint64_t now_ns);
void governor_destroy(struct governor *governor);

/* Late work has waited long for a processor. Work that is behind shows a backlog too. */
enum timing { ON_TIME, LATE, BEHIND };

/* A round that a room has just played. */
struct work {
    uint64_t cpu_ns;
    enum timing timing;
    double wanted_cores; /* what the room would use at full pace */
};

/* Whoever notes work when a review is due makes that too. */
void governor_note(struct governor *governor, struct work work, int rooms, uint64_t now_ns);

struct allowance governor_allowance(struct governor *governor, uint64_t now_ns);
