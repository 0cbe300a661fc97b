/* What rooms need of the other nodes of a cluster, which fills this in. Any thread may call these.
 */
#pragma once

#include "base/message.h"

struct peers {
    /* Takes the messages, each for whichever node needs it. */
    void (*send)(struct peers *peers, struct message_list *messages);

    /* After a change to the store: returns once the other nodes know of it too. */
    void (*publish_changes)(struct peers *peers);

    /* Has a room's owner save all that it has. If that fails, the store has a little less. */
    void (*ask_to_save)(struct peers *peers, uint64_t owner, const char *room);
};
