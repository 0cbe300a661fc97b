/* The little that all parts of a room share: what the room is, its world, and what it has for the
   host to take. It knows none of the parts. */
#pragma once

#include "room/context/job.h"
#include "room/context/pace.h"
#include "room/context/policy.h"
#include "room/context/record.h"

struct room_context {
    struct room_record record;
    struct room_policy policy;
    struct world *world;          /* a restore replaces it, so no part keeps this pointer */
    struct buffer materials_json; /* the world's, from the first welcome on */
    struct message_list outbox;
    struct job *jobs;
    int ticks_per_second; /* by the clock */
    struct pace told_pace;
    bool is_stopping; /* the jobs that are out are the last */
};

void context_send(struct room_context *context, const struct message *fields,
                  struct bytes contents);
void context_add_job(struct room_context *context, struct job *job);

/* How many ticks now take as long as `ticks` do at full pace: at least one. */
uint64_t ticks_at_pace(const struct room_context *context, int ticks);
