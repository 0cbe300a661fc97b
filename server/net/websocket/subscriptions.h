/* Who gets what each room publishes. A channel holds the connections that one room has welcomed,
   its subscribers, and the streams that they share. */
#pragma once

#include "net/connection/transport.h"
#include "net/map.h"
#include "net/websocket/stream_cache.h"

struct subscriptions {
    const struct transport *transport;
    struct map channels; /* by room */
};

struct subscriber {
    struct lws *wsi;
    uint64_t connection;
    struct room_channel *channel; /* from subscriber_join() until subscriber_leave() */
    lws_dll2_t in_channel;
    enum stream stream;
    bool chose_stream;
    struct stream_position position;
    uint64_t due_tick; /* turns gather until the stream reaches this */
    int64_t drew_at_ms;
};

struct subscriptions subscriptions_of(const struct transport *transport);

/* Takes a MESSAGE_FRAME or MESSAGE_KEYFRAME, and asks to write to those who can use it. */
void subscriptions_publish(struct subscriptions *subscriptions, struct message *frame);

/* These walk a room's subscribers, and end with NULL. */
struct subscriber *subscriptions_first(const struct subscriptions *subscriptions, const char *room);
struct subscriber *subscriber_after(const struct subscriber *subscriber);

/* One that is in no channel yet. */
struct subscriber subscriber_of(struct lws *wsi, uint64_t connection);

/* It watches `stream`, unless it has chosen one already. */
void subscriber_join(struct subscriber *subscriber, struct subscriptions *subscriptions,
                     const char *room, enum stream stream);

/* These do nothing to one that is in no channel. */
void subscriber_leave(struct subscriber *subscriber);
void subscriber_resync(struct subscriber *subscriber);

/* Moves it to `stream`. Before it joins, this overrides the hello's choice. */
void subscriber_switch(struct subscriber *subscriber, enum stream stream);

/* It gets no frames while this much is on the way; 0 for no limit. */
void subscriber_set_window(struct subscriber *subscriber, size_t window_bytes);

/* It has applied `tick`. */
void subscriber_note_seen(struct subscriber *subscriber, uint64_t tick);

/* It has sent a command, so it gets every turn at once for a while. */
void subscriber_note_drawing(struct subscriber *subscriber);

bool subscriber_awaits_keyframe(const struct subscriber *subscriber);

/* The next frame for one that can be written to, or NULL. `client_count` is the whole server's. */
struct shared_message *subscriber_next_frame(struct subscriber *subscriber, size_t client_count);
