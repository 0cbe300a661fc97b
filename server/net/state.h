/* What the files of net/ share. But for the inbox, it belongs to the network's thread. */
#pragma once

#include <libwebsockets.h>
#include <pthread.h>

#include "net/listener.h"
#include "net/map.h"
#include "net/net.h"

enum {
    /* The most for one write. libwebsockets copies, for each client, what a socket does not take.
     */
    PIECE_BYTES = 32 << 10,
    /* The most for one connection before the others have their turn. */
    TURN_BYTES = 256 << 10,
};

/* What other threads have handed over. */
struct inbox {
    struct message_list messages;
    struct http_request *responses;
    bool stop;
    bool woken; /* a wake-up is on its way, so no other is needed */
};

struct net {
    struct net_handlers handlers;
    struct quotas *quotas;
    struct networks proxies;
    const char *allowed_origins;
    int wait_seconds;
    int resyncs_per_minute;
    lws_retry_bo_t pings;
    struct listener listener;
    struct lws_context *context;
    struct lws_vhost *vhost;

    pthread_mutex_t inbox_lock;
    pthread_cond_t inbox_filled;
    struct inbox inbox;

    uint64_t last_connection;
    struct map exchanges; /* by connection */
    struct map clients;   /* by connection */
    struct map audiences; /* by room */
    lws_dll2_owner_t all_clients;
    size_t exchange_count;

    struct net_counts counts;
    int64_t next_mismatch_line_ms;

    bool is_in_transfer; /* something long has just moved, and should not wait out a rest */
    bool stopping;
    bool out_of_time;
    lws_sorted_usec_list_t stop_timer;
    uint8_t piece[LWS_PRE + PIECE_BYTES];
};

static inline int64_t now_ms(void)
{
    return lws_now_usecs() / LWS_US_PER_MS;
}

/* Writes up to PIECE_BYTES, from a WRITEABLE callback only. False if the connection is broken. */
bool write_piece(struct net *net, struct lws *wsi, struct bytes piece, int write_protocol);

/* Hands a room a message. False if the room is behind. */
bool tell_room(struct net *net, const char *room, const struct message *fields,
               struct bytes contents);
