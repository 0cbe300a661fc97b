#include "host/cluster/multiplexer.h"

#include "base/memory.h"
#include "host/cluster/client_ends.h"
#include "host/cluster/owner_ends.h"

struct multiplexer {
    struct local_node local;
    struct client_ends *clients;
    struct owner_ends *owners;
};

struct multiplexer *multiplexer_create(uint64_t node, const struct node_ports *ports)
{
    struct multiplexer *multiplexer = allocate(1, sizeof *multiplexer);
    multiplexer->local = (struct local_node){.number = node, .ports = *ports};
    multiplexer->clients = client_ends_create(&multiplexer->local);
    multiplexer->owners = owner_ends_create(&multiplexer->local);
    return multiplexer;
}

void multiplexer_destroy(struct multiplexer *multiplexer)
{
    multiplexer_flush(multiplexer);
    owner_ends_close(multiplexer->owners);
    client_ends_close(multiplexer->clients);
    multiplexer_flush(multiplexer); /* this node's own ends hear of it too */
    owner_ends_destroy(multiplexer->owners);
    client_ends_destroy(multiplexer->clients);
    local_node_free(&multiplexer->local);
    free(multiplexer);
}

void multiplexer_from_net(struct multiplexer *multiplexer, struct message *message)
{
    client_ends_from_net(multiplexer->clients, message);
}

void multiplexer_from_room(struct multiplexer *multiplexer, struct message *message)
{
    if (message->kind == MESSAGE_OWNERSHIP) {
        multiplexer_flush(multiplexer); /* what was sent under the old epoch goes first */
        owner_ends_take_ownership(multiplexer->owners, message->room, message->ownership);
        client_ends_take_ownership(multiplexer->clients, message->room, message->ownership);
    } else {
        owner_ends_from_room(multiplexer->owners, message);
    }
    free(message);
}

void multiplexer_from_node(struct multiplexer *multiplexer, uint64_t node, struct bytes envelopes)
{
    struct reader reader = {.rest = envelopes};
    for (struct envelope envelope = {.sender = node}; envelope_read(&reader, &envelope);) {
        if (envelope.is_for_owner) {
            owner_ends_from_node(multiplexer->owners, &envelope);
        } else {
            client_ends_from_node(multiplexer->clients, &envelope);
        }
        free(envelope.message);
    }
}

void multiplexer_heartbeat(struct multiplexer *multiplexer)
{
    owner_ends_heartbeat(multiplexer->owners);
    client_ends_heartbeat(multiplexer->clients);
}

void multiplexer_flush(struct multiplexer *multiplexer)
{
    struct local_node *local = &multiplexer->local;
    for (struct unsent_packet it; local_node_take_packet(local, &it); buffer_free(&it.bytes)) {
        if (it.node == local->number) {
            multiplexer_from_node(multiplexer, it.node,
                                  (struct bytes){it.bytes.data + 1, it.bytes.size - 1});
        } else {
            local->ports.to_node(local->ports.context, it.node, buffer_bytes(&it.bytes));
        }
    }
}
