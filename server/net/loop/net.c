/* The network's parts, and the loop that runs them. */
#include "net/loop/net.h"

#include <unistd.h>

#include "base/memory.h"
#include "net/admission/origin.h"
#include "net/loop/dispatch.h"
#include "net/loop/inbox.h"
#include "net/loop/poll_pause.h"

enum { STOP_MS = 1000, CONNECTION_BITS = 40, NS_PER_US = 1000 };

/* But for the inbox and the quotas, it belongs to the network's thread. */
struct net {
    struct inbox inbox;
    struct transport transport;
    struct http_exchanges exchanges;
    struct clients clients;
    struct dispatcher dispatcher;
    lws_sorted_usec_list_t stop_timer;
    bool out_of_time;
};

static void wake(struct net *net)
{
    lws_cancel_service(net->transport.context);
}

static void give_up_waiting(lws_sorted_usec_list_t *timer)
{
    struct net *net = lws_container_of(timer, struct net, stop_timer);
    net->out_of_time = true;
    wake(net); /* timers run before the loop sleeps, not after */
}

static void begin_stopping(struct net *net)
{
    net->transport.stopping = true;
    clients_close(&net->clients, CLOSE_RESTARTING);
    lws_sul_schedule(net->transport.context, 0, &net->stop_timer, give_up_waiting,
                     STOP_MS * LWS_US_PER_MS);
}

static void empty_inbox(struct net *net)
{
    struct inbox_contents contents = inbox_take(&net->inbox);
    while (contents.messages.first != NULL) {
        clients_deliver(&net->clients, message_list_take(&contents.messages));
    }
    while (contents.responses != NULL) {
        struct http_request *request = contents.responses;
        contents.responses = request->next;
        exchanges_respond(&net->exchanges, request);
    }
    if (contents.stop && !net->transport.stopping) {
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
    inbox_init(&net->inbox);
    struct transport *transport = &net->transport;
    transport->handlers = options->handlers;
    transport->admission =
        (struct admission){.quotas = quotas_create(&options->quotas, now_ms),
                           .proxies = proxies,
                           .allowed_origins = or_empty(options->allowed_origins)};
    transport->wait_seconds =
        options->wait_seconds > 0 ? options->wait_seconds : DEFAULT_WAIT_SECONDS;
    transport->last_connection = options->node << CONNECTION_BITS;
    net->exchanges = exchanges_of(transport);
    net->clients = clients_of(transport, options->resyncs_per_minute);
    net->dispatcher = (struct dispatcher){.transport = transport,
                                          .exchanges = &net->exchanges,
                                          .clients = &net->clients,
                                          .listener = listener};
    if (!dispatcher_start(&net->dispatcher, options->tls_certificate, options->tls_key, error)) {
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
    net->transport.stopping = true;
    if (net->transport.context != NULL) {
        lws_context_destroy(net->transport.context);
    }
    empty_inbox(net); /* nobody is left to send to, so this frees it all */
    quotas_destroy(net_quotas(net));
    free(net->dispatcher.sockets);
    inbox_free(&net->inbox);
    free(net);
}

const char *net_url(const struct net *net)
{
    return net->dispatcher.listener.url;
}

struct quotas *net_quotas(const struct net *net)
{
    return net->transport.admission.quotas;
}

struct net_counts net_count(const struct net *net)
{
    const struct clients *clients = &net->clients;
    return (struct net_counts){.clients = clients->all.count,
                               .sent_bytes = net->transport.sent_bytes,
                               .received_bytes = clients->received_bytes,
                               .keyframes = clients->keyframes,
                               .resyncs = clients->resyncs,
                               .mismatches = clients->mismatches};
}

static void pause_polling(struct net *net, struct poll_pause length)
{
    const uint64_t deadline_ns = uv_hrtime() + (uint64_t)length.most_us * NS_PER_US;
    usleep((useconds_t)length.least_us);
    inbox_wait(&net->inbox, deadline_ns);
    /* A poll() that goes to sleep first joins the wait queue of every socket. The next will not. */
    wake(net);
}

void net_run(struct net *net)
{
    struct transport *transport = &net->transport;
    while (!transport->stopping ||
           (net->dispatcher.websocket_count + net->exchanges.count > 0 && !net->out_of_time)) {
        transport->is_in_transfer = false;
        dispatcher_serve(&net->dispatcher);
        const struct poll_pause length = poll_pause_for(net->clients.all.count);
        if (length.most_us > 0 && !transport->is_in_transfer) {
            pause_polling(net, length);
        }
        empty_inbox(net);
    }
}

uint64_t net_starved_ns(struct net *net)
{
    return inbox_neglect_ns(&net->inbox);
}

void net_send(struct net *net, struct message_list *messages)
{
    if (messages->first != NULL && inbox_add_messages(&net->inbox, messages)) {
        wake(net);
    }
}

void net_respond(struct net *net, struct http_request *request)
{
    if (inbox_add_response(&net->inbox, request)) {
        wake(net);
    }
}

void net_stop(struct net *net)
{
    if (inbox_add_stop(&net->inbox)) {
        wake(net);
    }
}
