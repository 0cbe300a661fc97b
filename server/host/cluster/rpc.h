/* Remote procedure calls: what a node asks of others while a request waits. Those that ask block,
   and are not for the network's thread. */
#pragma once

#include "host/cluster/packets.h"
#include "host/cluster/registry_sync.h"
#include "net/relay/relay.h"

struct rpc;

/* Fills in the response to a request that another node has forwarded. */
struct request_handler {
    void (*answer)(void *context, struct http_request *request);
    void *context;
};

/* It runs others' calls only between rpc_start() and rpc_stop(), which waits for them. */
struct rpc *rpc_create(struct registry *registry, struct registry_sync *sync,
                       struct request_handler handler);
void rpc_start(struct rpc *rpc, struct relay *relay);
void rpc_stop(struct rpc *rpc);
void rpc_destroy(struct rpc *rpc);

void rpc_receive(struct rpc *rpc, uint64_t sender, enum packet_kind kind, struct bytes rest);

/* Has a room's owner fill in the response. Fails with "relay_failed". */
bool rpc_forward_request(struct rpc *rpc, uint64_t owner, struct http_request *request,
                         struct error *error);

/* Has a room's owner save all that it has. If that fails, the store has a little less. */
void rpc_save_room(struct rpc *rpc, uint64_t owner, const char *room);

/* Has every node read the store's changes, and waits a moment for `peer_count` of them to. Any that
   miss it will read them within half a second. */
void rpc_refresh_all(struct rpc *rpc, int peer_count);
