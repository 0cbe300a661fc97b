/* A message on its way to clients, held once however many they are. For one thread only. */
#pragma once

#include "base/message.h"

struct shared_message {
    struct message *message;
    size_t holders;
};

/* Takes the message. The caller is the first holder. */
struct shared_message *shared_message_create(struct message *message);

struct shared_message *shared_message_hold(struct shared_message *shared);

/* The last holder's release frees it. NULL is ignored. */
void shared_message_release(struct shared_message *shared);
