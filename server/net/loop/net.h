/* The network: HTTP and WebSockets, on a thread of the caller's. It carries requests and messages,
   and knows of a room only its name and its streams. */
#pragma once

#include "base/error.h"
#include "base/message.h"
#include "net/connection/handlers.h"
#include "net/http/http.h"

enum { DEFAULT_WAIT_SECONDS = 10 };

struct net_options {
    const char *listen;          /* HOST:PORT, as --listen takes it */
    const char *trusted_proxies; /* a list for networks_parse(), or NULL */
    const char *allowed_origins; /* a list for origins_check(), or NULL; it outlives the net */
    const char *tls_certificate; /* the paths of PEM files: both, or neither */
    const char *tls_key;
    int wait_seconds;       /* for a request or a hello; 0 for the default */
    int resyncs_per_minute; /* from one client; 0 for no limit */
    uint64_t node;          /* of a cluster, whose connections then all differ; or 0 */
    struct quota_options quotas;
    struct net_handlers handlers;
};

struct net;

/* Starts to listen. NULL with "usage" if an option is malformed, or else with the reason. */
struct net *net_create(const struct net_options *options, struct error *error);
void net_destroy(struct net *net);

/* "http://HOST:PORT/" or "https://…", with the port that was picked. */
const char *net_url(const struct net *net);

/* Serves until net_stop(), and then until its clients are closed. */
void net_run(struct net *net);

/* All but `clients` are totals since the start. */
struct net_counts {
    uint64_t clients;
    uint64_t sent_bytes;
    uint64_t received_bytes; /* by WebSockets */
    uint64_t keyframes;
    uint64_t resyncs;
    uint64_t mismatches; /* the resyncs that have reported one */
};

/* For a handler to call. */
struct net_counts net_count(const struct net *net);

/* The rest may be called from any thread, until net_destroy(). */

struct quotas *net_quotas(const struct net *net);

/* For how long the network's thread has now had work, and no processor to do it on. */
uint64_t net_starved_ns(struct net *net);

/* Takes all of the messages. */
void net_send(struct net *net, struct message_list *messages);

/* Takes the request, whose response has been filled in. Its client may have left. */
void net_respond(struct net *net, struct http_request *request);

/* Sends what it has been given, closes every WebSocket with 1012, and ends net_run(): within a
   second or so even if clients do not read. */
void net_stop(struct net *net);
