/* The WebSockets: each one's life, and what is sent to it. */
#pragma once

#include "net/websocket/subscriptions.h"
#include "net/websocket/text_queue.h"

struct clients {
    struct transport *transport;
    struct map by_connection;
    lws_dll2_owner_t all;
    struct subscriptions subscriptions;
    int resyncs_per_minute; /* from one client; 0 for no limit */
    int64_t next_mismatch_line_ms;

    /* Totals since the start. */
    uint64_t received_bytes;
    uint64_t keyframes;
    uint64_t resyncs;
    uint64_t mismatches;
};

enum client_state { CLIENT_BEFORE_HELLO, CLIENT_AFTER_HELLO, CLIENT_CLOSING };

struct client {
    uint64_t connection;
    struct clients *clients;
    lws_dll2_t in_clients;
    struct lws *wsi;
    char room[ROOM_NAME_SIZE];
    char address[ADDRESS_SIZE];
    enum client_state state;
    enum close_code close_code;

    struct subscriber subscriber;
    struct text_queue texts;
    struct shared_message *sending;
    size_t sent_bytes;

    struct buffer input;   /* a message that is arriving in parts */
    int64_t paid_until_ms; /* each message costs some time; see client_input.c */
    int64_t resyncs_paid_until_ms;
};

struct clients clients_of(struct transport *transport, int resyncs_per_minute);

/* Takes a message from a room, and carries it out. */
void clients_deliver(struct clients *clients, struct message *message);

void clients_close(struct clients *clients, enum close_code code);

struct client *client_create(struct clients *clients, struct lws *wsi, const char *room);
void client_destroy(struct client *client);

/* `seq` is that of the message at fault, or negative. */
void client_send_error(struct client *client, const struct error *error, int64_t seq);

/* Takes the client out of its room at once, and closes it once its texts have gone out. */
void client_close(struct client *client, enum close_code code);

/* libwebsockets' event. False closes the connection. */
bool client_on_writable(struct client *client);
