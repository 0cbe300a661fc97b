#include "host/rooms/room_inbox.h"

#include <string.h>

#include "base/memory.h"
#include "host/support/threads.h"

enum { LIMIT_BYTES = 1 << 20 };

struct room_inbox {
    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    uv_cond_t thread_ended;
    struct room_arrivals arrivals;
    uint64_t stop_ns;
    bool has_thread;
    bool has_players;
    bool is_suspended;
};

void room_callbacks_call(struct room_callback *first, struct room *room,
                         const struct error *failure)
{
    for (struct room_callback *it = first, *next = NULL; it != NULL; it = next) {
        next = it->next;
        it->function(it, room, failure);
    }
}

struct room_inbox *room_inbox_create(void)
{
    struct room_inbox *inbox = allocate(1, sizeof *inbox);
    must_succeed(uv_mutex_init(&inbox->lock));
    must_succeed(uv_cond_init(&inbox->wake));
    must_succeed(uv_cond_init(&inbox->thread_ended));
    return inbox;
}

void room_inbox_destroy(struct room_inbox *inbox)
{
    message_list_free(&inbox->arrivals.messages);
    uv_cond_destroy(&inbox->thread_ended);
    uv_cond_destroy(&inbox->wake);
    uv_mutex_destroy(&inbox->lock);
    free(inbox);
}

static bool is_joining(const struct message *message)
{
    return message->kind == MESSAGE_HELLO || message->kind == MESSAGE_OPEN;
}

/* Whether there was no thread to wake. The caller holds the lock, for this and the next two. */
static bool wake_thread(struct room_inbox *inbox)
{
    const bool needs_thread = !inbox->has_thread;
    inbox->has_thread = true;
    uv_cond_signal(&inbox->wake);
    return needs_thread;
}

static bool is_wanted(const struct room_inbox *inbox)
{
    return inbox->arrivals.messages.first != NULL || inbox->arrivals.callbacks != NULL;
}

static struct room_arrivals take(struct room_inbox *inbox)
{
    const struct room_arrivals arrivals = inbox->arrivals;
    inbox->arrivals = (struct room_arrivals){.is_stopping = arrivals.is_stopping};
    return arrivals;
}

bool room_inbox_add_message(struct room_inbox *inbox, struct message *message, bool *is_full)
{
    bool needs_thread = false;
    uv_mutex_lock(&inbox->lock);
    if (inbox->has_thread || is_joining(message)) {
        message_list_add(&inbox->arrivals.messages, message);
        if (message->kind != MESSAGE_INPUT || !inbox->has_players) {
            needs_thread = wake_thread(inbox);
        }
    } else {
        free(message);
    }
    *is_full = inbox->arrivals.messages.size_bytes >= LIMIT_BYTES;
    uv_mutex_unlock(&inbox->lock);
    return needs_thread;
}

bool room_inbox_add_callback(struct room_inbox *inbox, struct room_callback *callback)
{
    uv_mutex_lock(&inbox->lock);
    callback->next = inbox->arrivals.callbacks;
    inbox->arrivals.callbacks = callback;
    const bool needs_thread = wake_thread(inbox);
    uv_mutex_unlock(&inbox->lock);
    return needs_thread;
}

void room_inbox_note_saved(struct room_inbox *inbox, bool is_deleted)
{
    uv_mutex_lock(&inbox->lock);
    inbox->arrivals.is_deleted |= is_deleted;
    inbox->arrivals.saved_count++;
    inbox->arrivals.has_failed_to_save = false;
    if (!inbox->has_players || inbox->arrivals.is_stopping) {
        uv_cond_signal(&inbox->wake);
    }
    uv_mutex_unlock(&inbox->lock);
}

void room_inbox_note_failed_save(struct room_inbox *inbox, uint64_t start_ns)
{
    uv_mutex_lock(&inbox->lock);
    inbox->arrivals.has_failed_to_save = true;
    inbox->arrivals.has_had_last_try = inbox->arrivals.is_stopping && start_ns >= inbox->stop_ns;
    uv_cond_signal(&inbox->wake);
    uv_mutex_unlock(&inbox->lock);
}

void room_inbox_note_store_behind(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    inbox->arrivals.is_store_behind = true;
    uv_cond_signal(&inbox->wake);
    uv_mutex_unlock(&inbox->lock);
}

void room_inbox_forget_saves(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    inbox->arrivals.saved_count = 0;
    inbox->arrivals.is_store_behind = false;
    inbox->arrivals.has_failed_to_save = false;
    uv_mutex_unlock(&inbox->lock);
}

void room_inbox_suspend(struct room_inbox *inbox, bool is_suspended)
{
    uv_mutex_lock(&inbox->lock);
    inbox->is_suspended = is_suspended;
    uv_cond_signal(&inbox->wake);
    uv_mutex_unlock(&inbox->lock);
}

void room_inbox_stop(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    inbox->stop_ns = inbox->arrivals.is_stopping ? inbox->stop_ns : uv_hrtime();
    inbox->arrivals.is_stopping = true;
    uv_cond_signal(&inbox->wake);
    uv_mutex_unlock(&inbox->lock);
}

bool room_inbox_is_stopping(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    const bool is_stopping = inbox->arrivals.is_stopping;
    uv_mutex_unlock(&inbox->lock);
    return is_stopping;
}

bool room_inbox_has_thread(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    const bool has_thread = inbox->has_thread;
    uv_mutex_unlock(&inbox->lock);
    return has_thread;
}

void room_inbox_await_thread_end(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    while (inbox->has_thread) {
        uv_cond_wait(&inbox->thread_ended, &inbox->lock);
    }
    uv_mutex_unlock(&inbox->lock);
}

bool room_inbox_wait(struct room_inbox *inbox, struct room_sleep sleep,
                     struct room_arrivals *arrivals)
{
    uv_mutex_lock(&inbox->lock);
    inbox->has_players = sleep.has_players;
    const struct room_arrivals *it = &inbox->arrivals;
    if (!is_wanted(inbox) && it->saved_count == 0 && !it->has_failed_to_save &&
        !it->is_store_behind && !inbox->is_suspended) {
        const uint64_t now_ns = uv_hrtime();
        const uint64_t until_ns = it->is_stopping ? sleep.if_stopping_until_ns : sleep.until_ns;
        if (until_ns == 0) {
            uv_cond_wait(&inbox->wake, &inbox->lock);
        } else if (now_ns < until_ns) {
            (void)uv_cond_timedwait(&inbox->wake, &inbox->lock, until_ns - now_ns);
        }
    }
    const bool goes_on = !inbox->is_suspended;
    if (goes_on) {
        *arrivals = take(inbox);
    }
    uv_mutex_unlock(&inbox->lock);
    return goes_on;
}

struct room_callback *room_inbox_wait_for_callbacks(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    if (inbox->arrivals.callbacks == NULL) {
        uv_cond_wait(&inbox->wake, &inbox->lock);
    }
    struct room_callback *callbacks = inbox->arrivals.callbacks;
    inbox->arrivals.callbacks = NULL;
    uv_mutex_unlock(&inbox->lock);
    return callbacks;
}

void room_inbox_visit_joiners(struct room_inbox *inbox,
                              void (*visit)(void *context, const struct message *message),
                              void *context)
{
    uv_mutex_lock(&inbox->lock);
    for (const struct message *it = inbox->arrivals.messages.first; it != NULL; it = it->next) {
        if (is_joining(it)) {
            visit(context, it);
        }
    }
    uv_mutex_unlock(&inbox->lock);
}

bool room_inbox_end_thread(struct room_inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    const bool has_ended = inbox->arrivals.is_stopping || !is_wanted(inbox);
    inbox->has_thread = !has_ended;
    uv_cond_signal(&inbox->thread_ended);
    uv_mutex_unlock(&inbox->lock);
    return has_ended;
}

void room_inbox_end_thread_refusing(struct room_inbox *inbox,
                                    void (*refuse)(void *context, struct room_arrivals *all),
                                    void *context)
{
    uv_mutex_lock(&inbox->lock);
    struct room_arrivals all = take(inbox);
    refuse(context, &all);
    inbox->has_thread = false;
    uv_cond_signal(&inbox->thread_ended);
    uv_mutex_unlock(&inbox->lock);
}
