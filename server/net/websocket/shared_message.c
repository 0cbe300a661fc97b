#include "net/websocket/shared_message.h"

#include "base/memory.h"

struct shared_message *shared_message_create(struct message *message)
{
    struct shared_message *shared = allocate(1, sizeof *shared);
    shared->message = message;
    return shared_message_hold(shared);
}

struct shared_message *shared_message_hold(struct shared_message *shared)
{
    shared->holders++;
    return shared;
}

void shared_message_release(struct shared_message *shared)
{
    if (shared != NULL && --shared->holders == 0) {
        free(shared->message);
        free(shared);
    }
}
