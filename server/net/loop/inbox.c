#include "net/loop/inbox.h"

#include <pthread.h>

#include "net/cpu_clock.h"

/* Less is not worth a look at another thread's clock. */
static const uint64_t least_neglect_ns = 5000000;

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
    inbox->filled_ns = was_empty ? uv_hrtime() : inbox->filled_ns;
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
    const uint64_t cpu_ns = thread_cpu_ns();
    uv_mutex_lock(&inbox->lock);
    pthread_getcpuclockid(pthread_self(), &inbox->taker_clock);
    inbox->taken_cpu_ns = cpu_ns;
    const struct inbox_contents contents = inbox->contents;
    inbox->contents = (struct inbox_contents){0};
    inbox->is_filled = false;
    uv_mutex_unlock(&inbox->lock);
    return contents;
}

uint64_t inbox_neglect_ns(struct inbox *inbox)
{
    uv_mutex_lock(&inbox->lock);
    const uint64_t lain_ns =
        inbox->is_filled && inbox->taken_cpu_ns > 0 ? uv_hrtime() - inbox->filled_ns : 0;
    const clockid_t clock = inbox->taker_clock;
    const uint64_t taken_cpu_ns = inbox->taken_cpu_ns;
    uv_mutex_unlock(&inbox->lock);
    if (lain_ns < least_neglect_ns) {
        return 0;
    }
    const uint64_t worked_ns = cpu_clock_ns(clock) - taken_cpu_ns;
    return lain_ns > worked_ns ? lain_ns - worked_ns : 0;
}
