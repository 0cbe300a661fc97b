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
