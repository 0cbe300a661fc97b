/* An errand is its number, its task and what that needs. It gets a receipt at once, so that a dead
   node is soon given up, and then an answer. */
#include "host/cluster/rpc.h"

#include <pthread.h>

#include "base/memory.h"
#include "host/cluster/forwarded_http.h"
#include "host/cluster/registry_sync.h"
#include "host/http/request_workers.h"
#include "host/http/routes.h"
#include "host/support/threads.h"

enum task { TASK_REQUEST, TASK_SETTLE, TASK_REFRESH };

/* Each has a thread, since in a pool two nodes could wait for each other. */
enum { MAX_RUNNING = 256 };

static const uint64_t receipt_ns = 1000000000;
static const uint64_t answer_ns = 20000000000;

struct waiter {
    struct waiter *next;
    uint64_t number;
    int awaited;
    bool has_receipt;
    struct buffer answer;
};

struct errands {
    struct registry *registry;
    struct relay *relay;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t changed;
    bool is_open;
    int running;
    uint64_t last_number;
    struct waiter *waiters;
};

struct errand {
    struct errands *errands;
    uint64_t sender;
    uint64_t number;
    struct buffer order;
};

struct errands *errands_create(struct registry *registry)
{
    struct errands *errands = allocate(1, sizeof *errands);
    errands->registry = registry;
    must_succeed(uv_mutex_init(&errands->lock));
    must_succeed(uv_cond_init(&errands->changed));
    return errands;
}

void errands_start(struct errands *errands, struct relay *relay)
{
    uv_mutex_lock(&errands->lock);
    errands->relay = relay;
    errands->is_open = true;
    uv_mutex_unlock(&errands->lock);
}

void errands_stop(struct errands *errands)
{
    uv_mutex_lock(&errands->lock);
    errands->is_open = false;
    while (errands->running > 0) {
        uv_cond_wait(&errands->changed, &errands->lock);
    }
    uv_mutex_unlock(&errands->lock);
}

void errands_destroy(struct errands *errands)
{
    uv_cond_destroy(&errands->changed);
    uv_mutex_destroy(&errands->lock);
    free(errands);
}

static void send_packet(struct errands *errands, uint64_t node, enum packet_kind kind,
                        uint64_t number, struct bytes rest)
{
    struct buffer packet = {0};
    put_u8(&packet, (uint8_t)kind);
    put_varint(&packet, number);
    put_bytes(&packet, rest.data, rest.size);
    relay_send(errands->relay, node, buffer_bytes(&packet));
    buffer_free(&packet);
}

static void answer_request(struct registry *registry, struct reader *order, struct buffer *answer)
{
    struct http_request *request = allocate(1, sizeof *request);
    request->quotas = net_quotas(registry_services(registry)->net);
    if (get_request(order, request)) {
        route_answer(registry, request);
        put_varint(answer, (uint64_t)clerk_work_ms());
        put_response(answer, &request->response);
    }
    http_request_free(request);
}

static void perform(const struct errand *errand, struct buffer *answer)
{
    struct registry *registry = errand->errands->registry;
    struct reader order = {.rest = buffer_bytes(&errand->order)};
    const enum task task = get_u8(&order);
    if (task != TASK_REFRESH) {
        send_packet(errand->errands, errand->sender, PACKET_RECEIPT, errand->number,
                    (struct bytes){0});
    }
    if (task == TASK_REQUEST) {
        answer_request(registry, &order, answer);
    } else if (task == TASK_SETTLE) {
        char room[ROOM_NAME_SIZE];
        get_string(&order, room, sizeof room);
        registry_settle(registry, room);
    } else {
        mirror_refresh(registry);
    }
}

static void run_errand(void *context)
{
    struct errand *errand = context;
    struct errands *errands = errand->errands;
    struct buffer answer = {0};
    perform(errand, &answer);
    send_packet(errands, errand->sender, PACKET_ANSWER, errand->number, buffer_bytes(&answer));
    buffer_free(&answer);
    buffer_free(&errand->order);
    free(errand);
    uv_mutex_lock(&errands->lock);
    errands->running--;
    uv_cond_broadcast(&errands->changed);
    uv_mutex_unlock(&errands->lock);
}

/* The caller holds the lock. */
static void accept_errand(struct errands *errands, uint64_t sender, uint64_t number,
                          struct bytes order)
{
    struct errand *errand = allocate(1, sizeof *errand);
    *errand = (struct errand){.errands = errands, .sender = sender, .number = number};
    put_bytes(&errand->order, order.data, order.size);
    uv_thread_t thread;
    if (errands->is_open && errands->running < MAX_RUNNING &&
        uv_thread_create(&thread, run_errand, errand) == 0) {
        pthread_detach(thread);
        errands->running++;
    } else {
        buffer_free(&errand->order);
        free(errand);
    }
}

void errands_hear(struct errands *errands, uint64_t sender, enum packet_kind kind,
                  struct bytes rest)
{
    struct reader reader = {.rest = rest};
    const uint64_t number = get_varint(&reader);
    uv_mutex_lock(&errands->lock);
    if (kind == PACKET_ERRAND) {
        accept_errand(errands, sender, number, reader.rest);
    }
    for (struct waiter *it = errands->waiters; it != NULL; it = it->next) {
        it->has_receipt |= it->number == number && kind == PACKET_RECEIPT;
        if (it->number == number && kind == PACKET_ANSWER) {
            it->awaited--;
            put_bytes(&it->answer, reader.rest.data, reader.rest.size);
            uv_cond_broadcast(&errands->changed);
        }
    }
    uv_mutex_unlock(&errands->lock);
}

/* Frees the order. Whether all the answers came; the caller frees the waiter's in any case. */
static bool ask(struct errands *errands, uint64_t node, struct buffer *order, struct waiter *waiter)
{
    uv_mutex_lock(&errands->lock);
    waiter->number = ++errands->last_number;
    waiter->next = errands->waiters;
    errands->waiters = waiter;
    uv_mutex_unlock(&errands->lock);
    send_packet(errands, node, PACKET_ERRAND, waiter->number, buffer_bytes(order));
    buffer_free(order);

    const uint64_t start_ns = uv_hrtime();
    struct error error;
    uv_mutex_lock(&errands->lock);
    while (waiter->awaited > 0 && relay_check(errands->relay, &error) &&
           uv_hrtime() - start_ns < (waiter->has_receipt ? answer_ns : receipt_ns)) {
        (void)uv_cond_timedwait(&errands->changed, &errands->lock, receipt_ns / 4);
    }
    struct waiter **link = &errands->waiters;
    while (*link != waiter) {
        link = &(*link)->next;
    }
    *link = waiter->next;
    uv_mutex_unlock(&errands->lock);
    return waiter->awaited <= 0;
}

bool errands_forward(struct errands *errands, uint64_t owner, struct http_request *request,
                     struct error *error)
{
    struct buffer order = {0};
    put_u8(&order, TASK_REQUEST);
    put_request(&order, request);
    struct waiter waiter = {.awaited = 1};
    const bool has_answer = ask(errands, owner, &order, &waiter);
    struct reader answer = {.rest = buffer_bytes(&waiter.answer)};
    quota_add(request->quotas, QUOTA_WORK_MS, request->address, get_at_most(&answer, INT32_MAX));
    const bool is_answered = has_answer && get_response(&answer, &request->response);
    buffer_free(&waiter.answer);
    return is_answered ||
           FAIL(error, "relay_failed", "the server that runs this room cannot be reached");
}

void errands_settle(struct errands *errands, uint64_t owner, const char *room)
{
    struct buffer order = {0};
    put_u8(&order, TASK_SETTLE);
    put_string(&order, room);
    struct waiter waiter = {.awaited = 1};
    ask(errands, owner, &order, &waiter);
    buffer_free(&waiter.answer);
}

void errands_announce(struct errands *errands, int peer_count)
{
    struct buffer order = {0};
    put_u8(&order, TASK_REFRESH);
    struct waiter waiter = {.awaited = peer_count};
    ask(errands, ALL_OTHER_NODES, &order, &waiter);
    buffer_free(&waiter.answer);
}
