/* What other threads hand to the network's. */
#pragma once

#include <time.h>
#include <uv.h>

#include "base/message.h"
#include "net/http/http.h"

struct inbox_contents {
    struct message_list messages;
    struct http_request *responses;
    bool stop;
};

struct inbox {
    uv_mutex_t lock; /* guards the rest */
    uv_cond_t filled;
    bool is_filled;
    struct inbox_contents contents;
    uint64_t filled_ns;    /* by uv_hrtime() */
    clockid_t taker_clock; /* the processor time of the thread that last emptied it */
    uint64_t taken_cpu_ns; /* what that showed then; 0 until it has */
};

void inbox_init(struct inbox *inbox);

/* It must be empty. */
void inbox_free(struct inbox *inbox);

/* Each is true if the inbox was empty, so that the network's loop needs waking. */
bool inbox_add_messages(struct inbox *inbox, struct message_list *messages);
bool inbox_add_response(struct inbox *inbox, struct http_request *request);
bool inbox_add_stop(struct inbox *inbox);

/* Returns once it holds something, and at the latest when uv_hrtime() reaches `deadline_ns`. */
void inbox_wait(struct inbox *inbox, uint64_t deadline_ns);

struct inbox_contents inbox_take(struct inbox *inbox);

/* For how long its contents have lain while the thread that empties it had no processor. */
uint64_t inbox_neglect_ns(struct inbox *inbox);
