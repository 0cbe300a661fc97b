#include "net/loop/inbox.h"

void inbox_init(struct inbox *inbox)
{
    *inbox = (struct inbox){0};
    uv_mutex_init(&inbox->lock);
    uv_cond_init(&inbox->filled);
}

void inbox_free(struct inbox *inbox)
{
    uv_cond_destroy(&inbox->filled);
    uv_mutex_destroy(&inbox->lock);
}

static bool unlock_filled(struct inbox *inbox)
{
    const bool was_empty = !inbox->is_filled;
    inbox->is_filled = true;
    uv_mutex_unlock(&inbox->lock);
    if (was_empty) {
        uv_cond_signal(&inbox->filled);
    }
    return was_empty;
}

bool inbox_add_messages(struct inbox *inbox, struct message_list *messages)
{
    uv_mutex_lock(&inbox->lock);
    message_list_move(&inbox->contents.messages, messages);
    return unlock_filled(inbox);
}

bool inbox_add_response(struct inbox *inbox, struct http_request *request)
{
    uv_mutex_lock(&inbox->lock);
    request->next = inbox->contents.responses;
    inbox->contents.responses = request;
    return unlock_filled(inbox);
}

bool inbox_add_stop(struct inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    inbox->contents.stop = true;
    return unlock_filled(inbox);
}

void inbox_wait(struct inbox *inbox, uint64_t deadline_ns)
{
    uv_mutex_lock(&inbox->lock);
    const uint64_t now_ns = uv_hrtime();
    if (!inbox->is_filled && now_ns < deadline_ns) {
        uv_cond_timedwait(&inbox->filled, &inbox->lock, deadline_ns - now_ns);
    }
    uv_mutex_unlock(&inbox->lock);
}

struct inbox_contents inbox_take(struct inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    const struct inbox_contents contents = inbox->contents;
    inbox->contents = (struct inbox_contents){0};
    inbox->is_filled = false;
    uv_mutex_unlock(&inbox->lock);
    return contents;
}
