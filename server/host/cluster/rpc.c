/* A call is its number, its procedure and the arguments. It gets a receipt at once, so that a dead
   node is soon given up, and then an answer. */
#include "host/cluster/rpc.h"

#include "base/memory.h"
#include "host/cluster/forwarded_http.h"
#include "host/support/threads.h"
#include "host/support/work_clock.h"

enum procedure { PROCEDURE_ANSWER_REQUEST, PROCEDURE_SAVE_ROOM, PROCEDURE_REFRESH };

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

struct rpc {
    struct registry *registry;
    struct registry_sync *sync;
    struct request_handler handler;
    struct relay *relay;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t changed;
    bool is_open;
    int running;
    uint64_t last_number;
    struct waiter *waiters;
};

struct incoming_call {
    struct rpc *rpc;
    uint64_t sender;
    uint64_t number;
    struct buffer contents;
};

struct rpc *rpc_create(struct registry *registry, struct registry_sync *sync,
                       struct request_handler handler)
{
    struct rpc *rpc = allocate(1, sizeof *rpc);
    rpc->registry = registry;
    rpc->sync = sync;
    rpc->handler = handler;
    must_succeed(uv_mutex_init(&rpc->lock));
    must_succeed(uv_cond_init(&rpc->changed));
    return rpc;
}

void rpc_start(struct rpc *rpc, struct relay *relay)
{
    uv_mutex_lock(&rpc->lock);
    rpc->relay = relay;
    rpc->is_open = true;
    uv_mutex_unlock(&rpc->lock);
}

void rpc_stop(struct rpc *rpc)
{
    uv_mutex_lock(&rpc->lock);
    rpc->is_open = false;
    while (rpc->running > 0) {
        uv_cond_wait(&rpc->changed, &rpc->lock);
    }
    uv_mutex_unlock(&rpc->lock);
}

void rpc_destroy(struct rpc *rpc)
{
    uv_cond_destroy(&rpc->changed);
    uv_mutex_destroy(&rpc->lock);
    free(rpc);
}

static void send_packet(struct rpc *rpc, uint64_t node, enum packet_kind kind, uint64_t number,
                        struct bytes rest)
{
    struct buffer packet = {0};
    put_u8(&packet, (uint8_t)kind);
    put_varint(&packet, number);
    put_bytes(&packet, rest.data, rest.size);
    relay_send(rpc->relay, node, buffer_bytes(&packet));
    buffer_free(&packet);
}

static void answer_request(const struct rpc *rpc, struct reader *contents, struct buffer *answer)
{
    struct http_request *request = allocate(1, sizeof *request);
    request->quotas = net_quotas(registry_resources(rpc->registry)->net);
    if (get_request(contents, request)) {
        rpc->handler.answer(rpc->handler.context, request);
        put_varint(answer, (uint64_t)work_clock_ms());
        put_response(answer, &request->response);
    }
    http_request_free(request);
}

static void perform(const struct incoming_call *call, struct buffer *answer)
{
    struct rpc *rpc = call->rpc;
    struct reader contents = {.rest = buffer_bytes(&call->contents)};
    const enum procedure procedure = get_u8(&contents);
    if (procedure != PROCEDURE_REFRESH) {
        send_packet(rpc, call->sender, PACKET_RECEIPT, call->number, (struct bytes){0});
    }
    if (procedure == PROCEDURE_ANSWER_REQUEST) {
        answer_request(rpc, &contents, answer);
    } else if (procedure == PROCEDURE_SAVE_ROOM) {
        char room[ROOM_NAME_SIZE];
        get_string(&contents, room, sizeof room);
        registry_save(rpc->registry, room);
    } else {
        registry_sync_refresh(rpc->sync);
    }
}

static void run_call(void *context)
{
    struct incoming_call *call = context;
    struct rpc *rpc = call->rpc;
    struct buffer answer = {0};
    perform(call, &answer);
    send_packet(rpc, call->sender, PACKET_ANSWER, call->number, buffer_bytes(&answer));
    buffer_free(&answer);
    buffer_free(&call->contents);
    free(call);
    uv_mutex_lock(&rpc->lock);
    rpc->running--;
    uv_cond_broadcast(&rpc->changed);
    uv_mutex_unlock(&rpc->lock);
}

/* The caller holds the lock. */
static void accept_call(struct rpc *rpc, uint64_t sender, uint64_t number, struct bytes contents)
{
    struct incoming_call *call = allocate(1, sizeof *call);
    *call = (struct incoming_call){.rpc = rpc, .sender = sender, .number = number};
    put_bytes(&call->contents, contents.data, contents.size);
    if (rpc->is_open && rpc->running < MAX_RUNNING && start_detached_thread(run_call, call)) {
        rpc->running++;
    } else {
        buffer_free(&call->contents);
        free(call);
    }
}

void rpc_receive(struct rpc *rpc, uint64_t sender, enum packet_kind kind, struct bytes rest)
{
    struct reader reader = {.rest = rest};
    const uint64_t number = get_varint(&reader);
    uv_mutex_lock(&rpc->lock);
    if (kind == PACKET_RPC) {
        accept_call(rpc, sender, number, reader.rest);
    }
    for (struct waiter *it = rpc->waiters; it != NULL; it = it->next) {
        it->has_receipt |= it->number == number && kind == PACKET_RECEIPT;
        if (it->number == number && kind == PACKET_ANSWER) {
            it->awaited--;
            put_bytes(&it->answer, reader.rest.data, reader.rest.size);
            uv_cond_broadcast(&rpc->changed);
        }
    }
    uv_mutex_unlock(&rpc->lock);
}

/* Frees the contents. Whether all the answers came; the caller frees the waiter's in any case. */
static bool ask(struct rpc *rpc, uint64_t node, struct buffer *contents, struct waiter *waiter)
{
    uv_mutex_lock(&rpc->lock);
    waiter->number = ++rpc->last_number;
    waiter->next = rpc->waiters;
    rpc->waiters = waiter;
    uv_mutex_unlock(&rpc->lock);
    send_packet(rpc, node, PACKET_RPC, waiter->number, buffer_bytes(contents));
    buffer_free(contents);

    const uint64_t start_ns = uv_hrtime();
    struct error error;
    uv_mutex_lock(&rpc->lock);
    while (waiter->awaited > 0 && relay_check(rpc->relay, &error) &&
           uv_hrtime() - start_ns < (waiter->has_receipt ? answer_ns : receipt_ns)) {
        (void)uv_cond_timedwait(&rpc->changed, &rpc->lock, receipt_ns / 4);
    }
    struct waiter **link = &rpc->waiters;
    while (*link != waiter) {
        link = &(*link)->next;
    }
    *link = waiter->next;
    uv_mutex_unlock(&rpc->lock);
    return waiter->awaited <= 0;
}

bool rpc_forward_request(struct rpc *rpc, uint64_t owner, struct http_request *request,
                         struct error *error)
{
    struct buffer contents = {0};
    put_u8(&contents, PROCEDURE_ANSWER_REQUEST);
    put_request(&contents, request);
    struct waiter waiter = {.awaited = 1};
    const bool has_answer = ask(rpc, owner, &contents, &waiter);
    struct reader answer = {.rest = buffer_bytes(&waiter.answer)};
    quota_add(request->quotas, QUOTA_WORK_MS, request->address, get_at_most(&answer, INT32_MAX));
    const bool is_answered = has_answer && get_response(&answer, &request->response);
    buffer_free(&waiter.answer);
    return is_answered ||
           FAIL(error, "relay_failed", "the server that runs this room cannot be reached");
}

void rpc_save_room(struct rpc *rpc, uint64_t owner, const char *room)
{
    struct buffer contents = {0};
    put_u8(&contents, PROCEDURE_SAVE_ROOM);
    put_string(&contents, room);
    struct waiter waiter = {.awaited = 1};
    ask(rpc, owner, &contents, &waiter);
    buffer_free(&waiter.answer);
}

void rpc_refresh_all(struct rpc *rpc, int peer_count)
{
    struct buffer contents = {0};
    put_u8(&contents, PROCEDURE_REFRESH);
    struct waiter waiter = {.awaited = peer_count};
    ask(rpc, ALL_OTHER_NODES, &contents, &waiter);
    buffer_free(&waiter.answer);
}
