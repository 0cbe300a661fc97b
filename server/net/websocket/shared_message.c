#include "net/websocket/shared_message.h"

#include "base/memory.h"

struct packet *packet_create(struct message *message)
{
    struct packet *packet = allocate(1, sizeof *packet);
    packet->message = message;
    return packet_hold(packet);
}

struct packet *packet_hold(struct packet *packet)
{
    packet->holders++;
    return packet;
}

void packet_release(struct packet *packet)
{
    if (packet != NULL && --packet->holders == 0) {
        free(packet->message);
        free(packet);
    }
}
