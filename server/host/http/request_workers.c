#include "host/http/request_workers.h"

#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "host/http/routes.h"
#include "host/support/threads.h"

/* However long one address's requests take, some threads are left for everybody else. */
enum { CLERK_COUNT = 6, MAX_CLERKS_PER_ADDRESS = 4 };

struct ticket {
    struct ticket *next;
    struct http_request *request;
    char group[ADDRESS_SIZE];
};

struct clerks {
    struct registry *registry;
    struct net *net;
    uv_thread_t threads[CLERK_COUNT];

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    struct ticket *waiting; /* oldest first */
    struct ticket **waiting_end;
    struct ticket *served;
    bool is_stopping;
};

static _Thread_local int64_t work_start_ms;

static int64_t thread_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

int64_t clerk_work_ms(void)
{
    return thread_ms() - work_start_ms;
}

static int count_served(const struct clerks *clerks, const char *group)
{
    int count = 0;
    for (const struct ticket *it = clerks->served; it != NULL; it = it->next) {
        count += strcmp(it->group, group) == 0;
    }
    return count;
}

/* The oldest ticket of the addresses that have the fewest threads, or NULL. */
static struct ticket *call_next(struct clerks *clerks)
{
    struct ticket **best = NULL;
    int fewest = MAX_CLERKS_PER_ADDRESS;
    for (struct ticket **link = &clerks->waiting; *link != NULL && fewest > 0;
         link = &(*link)->next) {
        const int count = count_served(clerks, (*link)->group);
        if (count < fewest) {
            best = link;
            fewest = count;
        }
    }
    if (best == NULL) {
        return NULL;
    }
    struct ticket *ticket = *best;
    *best = ticket->next;
    if (*best == NULL) {
        clerks->waiting_end = best;
    }
    ticket->next = clerks->served;
    return clerks->served = ticket;
}

static void dismiss(struct clerks *clerks, struct ticket *ticket)
{
    struct ticket **link = &clerks->served;
    while (*link != ticket) {
        link = &(*link)->next;
    }
    *link = ticket->next;
    free(ticket);
}

static void refuse(struct http_request *request, const struct error *error)
{
    http_set_error(&request->response, quota_status(error), error);
}

static const struct error stopping = {"busy", "the server is stopping: try again shortly"};

/* A request's cost is known only afterwards, so an address may overdraw, and then waits longer. A
   download that has begun is charged too, but never broken off. */
static void answer(struct clerks *clerks, struct http_request *request, bool is_stopping)
{
    struct error error;
    if (is_stopping) { /* a queue of big pictures could outlast a supervisor's patience */
        refuse(request, &stopping);
    } else if (request->response.source == NULL &&
               !quota_check(request->quotas, QUOTA_WORK_MS, request->address, 0, &error)) {
        refuse(request, &error);
    } else {
        work_start_ms = thread_ms();
        route_answer(clerks->registry, request);
        quota_add(request->quotas, QUOTA_WORK_MS, request->address, clerk_work_ms());
    }
    quota_add(request->quotas, QUOTA_SLOW_REQUESTS, request->address, -1);
    net_respond(clerks->net, request);
}

static void run(void *context)
{
    struct clerks *clerks = context;
    uv_mutex_lock(&clerks->lock);
    for (struct ticket *it = NULL; (it = call_next(clerks)) != NULL || !clerks->is_stopping;) {
        if (it == NULL) {
            uv_cond_wait(&clerks->wake, &clerks->lock);
            continue;
        }
        const bool is_stopping = clerks->is_stopping;
        uv_mutex_unlock(&clerks->lock);
        answer(clerks, it->request, is_stopping);
        uv_mutex_lock(&clerks->lock);
        dismiss(clerks, it);
    }
    uv_mutex_unlock(&clerks->lock);
}

struct clerks *clerks_start(struct registry *registry, struct net *net)
{
    struct clerks *clerks = allocate(1, sizeof *clerks);
    clerks->registry = registry;
    clerks->net = net;
    clerks->waiting_end = &clerks->waiting;
    must_succeed(uv_mutex_init(&clerks->lock));
    must_succeed(uv_cond_init(&clerks->wake));
    for (int i = 0; i < CLERK_COUNT; i++) {
        must_succeed(uv_thread_create(&clerks->threads[i], run, clerks));
    }
    return clerks;
}

void clerks_submit(struct clerks *clerks, struct http_request *request)
{
    struct error error = stopping;
    uv_mutex_lock(&clerks->lock);
    const bool is_queued = !clerks->is_stopping && quota_take(request->quotas, QUOTA_SLOW_REQUESTS,
                                                              request->address, 1, &error);
    if (is_queued) {
        struct ticket *ticket = allocate(1, sizeof *ticket);
        ticket->request = request;
        address_group(request->address, ticket->group);
        *clerks->waiting_end = ticket;
        clerks->waiting_end = &ticket->next;
        uv_cond_signal(&clerks->wake);
    }
    uv_mutex_unlock(&clerks->lock);
    if (!is_queued) {
        refuse(request, &error);
        net_respond(clerks->net, request);
    }
}

void clerks_stop(struct clerks *clerks)
{
    uv_mutex_lock(&clerks->lock);
    clerks->is_stopping = true;
    uv_cond_broadcast(&clerks->wake);
    uv_mutex_unlock(&clerks->lock);
    for (int i = 0; i < CLERK_COUNT; i++) {
        uv_thread_join(&clerks->threads[i]);
    }
}

void clerks_destroy(struct clerks *clerks)
{
    uv_cond_destroy(&clerks->wake);
    uv_mutex_destroy(&clerks->lock);
    free(clerks);
}
