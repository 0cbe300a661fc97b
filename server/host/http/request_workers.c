#include "host/http/request_workers.h"

#include <string.h>

#include "base/memory.h"
#include "host/http/routes.h"
#include "host/support/threads.h"
#include "host/support/work_clock.h"

/* However long one address's requests take, some threads are left for everybody else. */
enum { WORKER_COUNT = 6, MAX_WORKERS_PER_ADDRESS = 4 };

struct queued_request {
    struct queued_request *next;
    struct http_request *request;
    char group[ADDRESS_SIZE];
    bool is_picture;
};

struct request_workers {
    const struct backend *backend;
    struct net *net;
    uv_thread_t threads[WORKER_COUNT];

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    struct queued_request *waiting; /* oldest first */
    struct queued_request **waiting_end;
    struct queued_request *served;
    bool is_stopping;
};

static int count_served(const struct request_workers *workers, const char *group)
{
    int count = 0;
    for (const struct queued_request *it = workers->served; it != NULL; it = it->next) {
        count += strcmp(it->group, group) == 0;
    }
    return count;
}

/* Pictures leave a thread to other requests, of all threads and of their address's share, so that
   a lobby's list never waits for its thumbnails. */
static bool may_draw(const struct request_workers *workers, const char *group)
{
    int all = 0;
    int own = 0;
    for (const struct queued_request *it = workers->served; it != NULL; it = it->next) {
        all += it->is_picture;
        own += it->is_picture && strcmp(it->group, group) == 0;
    }
    return all < WORKER_COUNT - 1 && own < MAX_WORKERS_PER_ADDRESS - 1;
}

/* The oldest request of the addresses that have the fewest threads, or NULL. */
static struct queued_request *take_next(struct request_workers *workers)
{
    struct queued_request **best = NULL;
    int fewest = MAX_WORKERS_PER_ADDRESS;
    for (struct queued_request **link = &workers->waiting; *link != NULL && fewest > 0;
         link = &(*link)->next) {
        const int count = count_served(workers, (*link)->group);
        if (count < fewest && (!(*link)->is_picture || may_draw(workers, (*link)->group))) {
            best = link;
            fewest = count;
        }
    }
    if (best == NULL) {
        return NULL;
    }
    struct queued_request *queued = *best;
    *best = queued->next;
    if (*best == NULL) {
        workers->waiting_end = best;
    }
    queued->next = workers->served;
    return workers->served = queued;
}

static void remove_served(struct request_workers *workers, struct queued_request *queued)
{
    struct queued_request **link = &workers->served;
    while (*link != queued) {
        link = &(*link)->next;
    }
    *link = queued->next;
    free(queued);
}

static void refuse(struct http_request *request, const struct error *error)
{
    http_set_error(&request->response, quota_status(error), error);
}

static const struct error stopping = {"busy", "the server is stopping: try again shortly"};

/* A request's cost is known only afterwards, so an address may overdraw, and then waits longer. A
   download that has begun is charged too, but never broken off. */
static void answer(struct request_workers *workers, struct http_request *request, bool is_stopping)
{
    struct error error;
    if (is_stopping) { /* a queue of big pictures could outlast a supervisor's patience */
        refuse(request, &stopping);
    } else if (request->response.source == NULL &&
               !quota_check(request->quotas, QUOTA_WORK_MS, request->address, 0, &error)) {
        refuse(request, &error);
    } else {
        work_clock_restart();
        route_answer(workers->backend, request);
        quota_add(request->quotas, QUOTA_WORK_MS, request->address, work_clock_ms());
    }
    quota_add(request->quotas, QUOTA_SLOW_REQUESTS, request->address, -1);
    net_respond(workers->net, request);
}

static void run(void *context)
{
    struct request_workers *workers = context;
    uv_mutex_lock(&workers->lock);
    for (struct queued_request *it = NULL;
         (it = take_next(workers)) != NULL || !workers->is_stopping;) {
        if (it == NULL) {
            uv_cond_wait(&workers->wake, &workers->lock);
            continue;
        }
        const bool is_stopping = workers->is_stopping;
        uv_mutex_unlock(&workers->lock);
        answer(workers, it->request, is_stopping);
        uv_mutex_lock(&workers->lock);
        remove_served(workers, it);
    }
    uv_mutex_unlock(&workers->lock);
}

struct request_workers *request_workers_start(const struct backend *backend, struct net *net)
{
    struct request_workers *workers = allocate(1, sizeof *workers);
    workers->backend = backend;
    workers->net = net;
    workers->waiting_end = &workers->waiting;
    must_succeed(uv_mutex_init(&workers->lock));
    must_succeed(uv_cond_init(&workers->wake));
    for (int i = 0; i < WORKER_COUNT; i++) {
        must_succeed(uv_thread_create(&workers->threads[i], run, workers));
    }
    return workers;
}

void request_workers_submit(struct request_workers *workers, struct http_request *request)
{
    struct error error = stopping;
    uv_mutex_lock(&workers->lock);
    const bool is_queued = !workers->is_stopping && quota_take(request->quotas, QUOTA_SLOW_REQUESTS,
                                                               request->address, 1, &error);
    if (is_queued) {
        struct queued_request *queued = allocate(1, sizeof *queued);
        queued->request = request;
        queued->is_picture = route_is_picture(request);
        address_group(request->address, queued->group);
        *workers->waiting_end = queued;
        workers->waiting_end = &queued->next;
        uv_cond_signal(&workers->wake);
    }
    uv_mutex_unlock(&workers->lock);
    if (!is_queued) {
        refuse(request, &error);
        net_respond(workers->net, request);
    }
}

void request_workers_stop(struct request_workers *workers)
{
    uv_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    uv_cond_broadcast(&workers->wake);
    uv_mutex_unlock(&workers->lock);
    for (int i = 0; i < WORKER_COUNT; i++) {
        uv_thread_join(&workers->threads[i]);
    }
}

void request_workers_destroy(struct request_workers *workers)
{
    uv_cond_destroy(&workers->wake);
    uv_mutex_destroy(&workers->lock);
    free(workers);
}
