/* What the two ends of a channel have in common. See multiplexer.h. */
#pragma once

#include "host/cluster/local_node.h"

enum { SILENT_HEARTBEATS = SILENCE_MS / HEARTBEAT_MS };

/* One end of a channel. */
struct channel {
    char room[ROOM_NAME_SIZE];
    uint64_t peer;
    uint64_t number; /* chosen by the clients' end; each of its channels has a higher one */
    bool is_owners_end;
    bool is_open;
    uint64_t epoch; /* of the ownership under which it opened */
    uint64_t sent;  /* these two count what must not be lost */
    uint64_t received;
    int silent_heartbeats;

    uint64_t *connections; /* in order */
    size_t connection_count;
    size_t connection_capacity;
};

/* A message on its way along a channel. */
struct envelope {
    uint64_t sender;
    uint64_t number;
    bool is_for_owner;
    uint64_t sent_before; /* the sender's count */
    struct message *message;
};

void channel_send(struct local_node *local, struct channel *channel, const struct message *message);

/* Sends a message that has only these fields. */
void channel_signal(struct local_node *local, struct channel *channel, struct message fields);

/* False at the end of the packet, and if it is malformed. The caller frees the message. */
bool envelope_read(struct reader *reader, struct envelope *envelope);

/* Counts an envelope in. False if one has been lost before it. */
bool channel_receive(struct channel *channel, const struct envelope *envelope);

/* Counts a heartbeat. Whether the other end has been silent for more than `most_heartbeats`. */
bool channel_is_silent(const struct local_node *local, struct channel *channel,
                       int most_heartbeats);

bool channel_has(const struct channel *channel, uint64_t connection);
void channel_add(struct channel *channel, uint64_t connection);
void channel_remove(struct channel *channel, uint64_t connection);

/* Answers an envelope that belongs to no channel here. */
void envelope_refuse(struct local_node *local, const struct envelope *envelope);
