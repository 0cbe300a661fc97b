/* The loop, and what other threads hand to it. */
#include <assert.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/admission/origin.h"
#include "net/dispatch.h"
#include "net/http/exchange.h"
#include "net/websocket/subscriptions.h"
#include "net/websocket/turn_bundles.h"

enum { STOP_MS = 1000, CONNECTION_BITS = 40, NS_PER_SECOND = 1000000000 };

bool write_piece(struct net *net, struct lws *wsi, struct bytes piece, int write_protocol)
{
    assert(piece.size <= PIECE_BYTES);
    uint8_t *start = net->piece + LWS_PRE;
    memcpy(start, piece.data, piece.size);
    net->counts.sent_bytes += piece.size;
    return lws_write(wsi, start, piece.size, (enum lws_write_protocol)write_protocol) >= 0;
}

bool tell_room(struct net *net, const char *room, const struct message *fields,
               struct bytes contents)
{
    return net->handlers.on_message(net->handlers.context, message_create(room, fields, contents));
}

static void give_up_waiting(lws_sorted_usec_list_t *timer)
{
    struct net *net = lws_container_of(timer, struct net, stop_timer);
    net->out_of_time = true;
    lws_cancel_service(net->context); /* timers run before the loop sleeps, not after */
}

static void begin_stopping(struct net *net)
{
    net->stopping = true;
    for (lws_dll2_t *link = net->all_clients.head; link != NULL; link = link->next) {
        client_close(lws_container_of(link, struct client, in_net), CLOSE_RESTARTING);
    }
    lws_sul_schedule(net->context, 0, &net->stop_timer, give_up_waiting, STOP_MS * LWS_US_PER_MS);
}

static void empty_inbox(struct net *net)
{
    pthread_mutex_lock(&net->inbox_lock);
    struct inbox inbox = net->inbox;
    net->inbox = (struct inbox){0};
    pthread_mutex_unlock(&net->inbox_lock);

    while (inbox.messages.first != NULL) {
        audience_deliver(net, message_list_take(&inbox.messages));
    }
    while (inbox.responses != NULL) {
        struct http_request *request = inbox.responses;
        inbox.responses = request->next;
        exchange_respond(net, request);
    }
    if (inbox.stop && !net->stopping) {
        begin_stopping(net);
    }
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

static bool read_options(const struct net_options *options, struct networks *proxies,
                         struct error *error)
{
    return (networks_parse(or_empty(options->trusted_proxies), proxies, error) ||
            FAIL_AT(error, "--trusted-proxy")) &&
           (origins_check(or_empty(options->allowed_origins), error) ||
            FAIL_AT(error, "--allow-origin")) &&
           ((options->tls_certificate == NULL) == (options->tls_key == NULL) ||
            FAIL(error, "usage", "--tls-cert and --tls-key go together: give both, or neither"));
}

struct net *net_create(const struct net_options *options, struct error *error)
{
    struct listener listener = {.is_secure = options->tls_key != NULL};
    struct networks proxies;
    if (!read_options(options, &proxies, error) ||
        !listener_open(&listener, options->listen, error)) {
        return NULL;
    }
    struct net *net = allocate(1, sizeof *net);
    net->handlers = options->handlers;
    net->quotas = quotas_create(&options->quotas, now_ms);
    net->proxies = proxies;
    net->allowed_origins = or_empty(options->allowed_origins);
    net->wait_seconds = options->wait_seconds > 0 ? options->wait_seconds : DEFAULT_WAIT_SECONDS;
    net->resyncs_per_minute = options->resyncs_per_minute;
    net->listener = listener;
    net->last_connection = options->node << CONNECTION_BITS;
    net->exchanges = net->clients = map_by_number();
    net->audiences = map_by_name();
    pthread_mutex_init(&net->inbox_lock, NULL);
    pthread_cond_init(&net->inbox_filled, NULL);
    if (!events_start(net, options, error)) {
        net_destroy(net);
        return NULL;
    }
    return net;
}

void net_destroy(struct net *net)
{
    if (net == NULL) {
        return;
    }
    lws_sul_cancel(&net->stop_timer);
    net->stopping = true;
    if (net->context != NULL) {
        lws_context_destroy(net->context);
    }
    empty_inbox(net); /* nobody is left to send to, so this frees it all */
    quotas_destroy(net->quotas);
    pthread_cond_destroy(&net->inbox_filled);
    pthread_mutex_destroy(&net->inbox_lock);
    free(net);
}

const char *net_url(const struct net *net)
{
    return net->listener.url;
}

struct quotas *net_quotas(const struct net *net)
{
    return net->quotas;
}

struct net_counts net_count(const struct net *net)
{
    struct net_counts counts = net->counts;
    counts.clients = net->all_clients.count;
    return counts;
}

static void take_rest(struct net *net, struct rest rest)
{
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    const long nanoseconds = end.tv_nsec + rest.most_us * 1000L;
    end = (struct timespec){end.tv_sec + nanoseconds / NS_PER_SECOND, nanoseconds % NS_PER_SECOND};
    usleep((useconds_t)rest.least_us);
    pthread_mutex_lock(&net->inbox_lock);
    if (!net->inbox.woken) {
        pthread_cond_clockwait(&net->inbox_filled, &net->inbox_lock, CLOCK_MONOTONIC, &end);
    }
    pthread_mutex_unlock(&net->inbox_lock);
    /* A poll() that goes to sleep first joins the wait queue of every socket, and this one won't.
     */
    lws_cancel_service(net->context);
}

void net_run(struct net *net)
{
    while (!net->stopping ||
           (net->all_clients.count + net->exchange_count > 0 && !net->out_of_time)) {
        net->is_in_transfer = false;
        lws_service(net->context, 0);
        const struct rest rest = crowd_rest(net->all_clients.count);
        if (rest.most_us > 0 && !net->is_in_transfer) {
            take_rest(net, rest);
        }
        empty_inbox(net);
    }
}

/* Unlocks the inbox, and has the loop look at it. */
static void wake(struct net *net)
{
    bool was_woken = net->inbox.woken;
    net->inbox.woken = true;
    pthread_mutex_unlock(&net->inbox_lock);
    if (!was_woken) {
        pthread_cond_signal(&net->inbox_filled);
        lws_cancel_service(net->context);
    }
}

void net_send(struct net *net, struct message_list *messages)
{
    if (messages->first == NULL) {
        return;
    }
    pthread_mutex_lock(&net->inbox_lock);
    message_list_move(&net->inbox.messages, messages);
    wake(net);
}

void net_respond(struct net *net, struct http_request *request)
{
    pthread_mutex_lock(&net->inbox_lock);
    request->next = net->inbox.responses;
    net->inbox.responses = request;
    wake(net);
}

void net_stop(struct net *net)
{
    pthread_mutex_lock(&net->inbox_lock);
    net->inbox.stop = true;
    wake(net);
}
