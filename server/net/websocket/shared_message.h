/* A message on its way to clients, held once however many they are. For one thread only. */
#pragma once

#include "base/message.h"

struct packet {
    struct message *message;
    size_t holders;
};

/* Takes the message. The caller is the first holder. */
struct packet *packet_create(struct message *message);

struct packet *packet_hold(struct packet *packet);

/* The last holder's release frees it. NULL is ignored. */
void packet_release(struct packet *packet);
