/* The little that all parts of a room share: what the room is, its world, and what it has for the
   host to take. It knows none of the parts. */
#pragma once

#include "room/context/job.h"
#include "room/context/policy.h"
#include "room/context/record.h"

struct room_context {
    struct room_record record;
    struct room_policy policy;
    struct world *world; /* a restore replaces it, so no part keeps this pointer */
    struct message_list outbox;
    struct job *jobs;
    bool is_stopping; /* the jobs that are out are the last */
};

void context_send(struct room_context *context, const struct message *fields,
                  struct bytes contents);
void context_add_job(struct room_context *context, struct job *job);
