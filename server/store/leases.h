/* How the servers that share a store, its nodes, keep out of each other's way. A node holds all of
   its rooms by one lease, which runs on the store's clock. Any thread may call these, but only one
   may renew. */
#pragma once

#include "store/store.h"

enum { LEASE_MS = 3000, RENEWAL_MS = 500 };

struct store_news {
    int64_t mark;   /* how far the changes have been read, from 0 */
    int peer_count; /* how many other nodes hold a lease */
};

struct leases {
    uint64_t node;    /* this one's number: never 0, and new at each start */
    uint64_t cluster; /* tells one store's nodes from another's */

    /* Extends this node's lease, and frees the rooms of those whose leases have run out. Nodes
       start one at a time: no other opens the store between this one's opening and first renewal.
     */
    bool (*renew)(struct store *store, struct error *error);

    /* Takes the room for this node unless another has it, and in any case visits it. */
    bool (*claim)(struct store *store, int64_t room_id, room_visitor *visit, void *context,
                  struct error *error);

    /* Does nothing if that ownership is over already. */
    bool (*release)(struct store *store, int64_t room_id, uint64_t epoch, struct error *error);

    /* Like a claim, it fails with "unknown_room" if the room has been deleted. */
    bool (*find_room)(struct store *store, int64_t room_id, room_visitor *visit, void *context,
                      struct error *error);

    /* Visits by id the rooms that have been made, or have a new record or ownership, and with no
       name those deleted. Some may come twice. It starts at the mark, and moves that on. */
    bool (*list_changes)(struct store *store, struct store_news *news, room_visitor *visit,
                         void *context, struct error *error);

    /* Each may have been to a replica that lacks the latest changes, where old marks mean nothing.
     */
    int (*count_reconnections)(const struct store *store);

    /* Gives a room back an ownership and a record that such a replica lacks. It does nothing if the
       store has that epoch or a later one. The owner will have to start afresh. */
    bool (*restore)(struct store *store, int64_t room_id, struct ownership ownership,
                    struct bytes record, struct error *error);
};
