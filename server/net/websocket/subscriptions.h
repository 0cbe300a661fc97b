/* The clients that one room has welcomed, and the streams that they share. */
#pragma once

#include "net/websocket/client.h"

struct audience {
    char room[ROOM_NAME_SIZE];
    struct net *net;
    lws_dll2_owner_t members;
    lws_sorted_usec_list_t ask_timer;
    struct feed feeds[STREAM_COUNT];
};

/* Takes a message from a room, and carries it out. */
void audience_deliver(struct net *net, struct message *message);

/* These do nothing to a client that is not in an audience. */
void audience_leave(struct client *client);
void audience_resync(struct client *client);

/* The client has sent a command, so it gets every turn at once for a while. */
void audience_note_drawing(struct client *client);

/* Moves a client to `stream`. Before its welcome, this overrides the hello's choice. */
void audience_switch(struct client *client, enum stream stream);

/* The next frame for a client that can be written to, or NULL. */
struct packet *audience_next_frame(struct client *client);
