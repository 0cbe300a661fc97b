/* What a node asks of others while a request waits. Those that ask block, and are not for the
   network's thread. */
#pragma once

#include "host/cluster/packets.h"
#include "host/rooms/registry.h"
#include "net/relay/relay.h"

struct errands;

/* It runs others' errands only between errands_start() and errands_stop(), which waits for them. */
struct errands *errands_create(struct registry *registry);
void errands_start(struct errands *errands, struct relay *relay);
void errands_stop(struct errands *errands);
void errands_destroy(struct errands *errands);

void errands_hear(struct errands *errands, uint64_t sender, enum packet_kind kind,
                  struct bytes rest);

/* Has a room's owner fill in the response. Fails with "relay_failed". */
bool errands_forward(struct errands *errands, uint64_t owner, struct http_request *request,
                     struct error *error);

/* Has a room's owner save all that it has. If that fails, the store has a little less. */
void errands_settle(struct errands *errands, uint64_t owner, const char *room);

/* Has every node read the store's changes, and waits a moment for `peer_count` of them to. Any that
   miss it will read them within half a second. */
void errands_announce(struct errands *errands, int peer_count);
