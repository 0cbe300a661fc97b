#include "host/cluster/local_node.h"

#include "base/memory.h"
#include "host/cluster/packets.h"

struct buffer *local_node_packet_for(struct local_node *local, uint64_t node)
{
    for (size_t i = 0; i < local->packet_count; i++) {
        if (local->packets[i].node == node) {
            return &local->packets[i].bytes;
        }
    }
    local->packets = reserve(local->packets, &local->packet_capacity, local->packet_count + 1,
                             sizeof *local->packets);
    struct unsent_packet *packet = &local->packets[local->packet_count++];
    *packet = (struct unsent_packet){.node = node};
    put_u8(&packet->bytes, PACKET_ENVELOPES);
    return &packet->bytes;
}

bool local_node_take_packet(struct local_node *local, struct unsent_packet *packet)
{
    if (local->packet_count == 0) {
        return false;
    }
    *packet = local->packets[--local->packet_count];
    return true;
}

void local_node_free(struct local_node *local)
{
    free(local->packets);
}
