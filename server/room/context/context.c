#include "room/context/context.h"

void context_send(struct room_context *context, const struct message *fields, struct bytes contents)
{
    message_list_add(&context->outbox, message_create(context->record.name, fields, contents));
}

void context_add_job(struct room_context *context, struct job *job)
{
    job->next = context->jobs;
    context->jobs = job;
}

uint64_t ticks_at_pace(const struct room_context *context, int ticks)
{
    const int rounded =
        (ticks * context->ticks_per_second + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
    return rounded > 0 ? (uint64_t)rounded : 1;
}
