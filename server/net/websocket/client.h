/* One WebSocket. client.c has its life and its output, and client_input.c what it sends us. */
#pragma once

#include "net/state.h"
#include "net/websocket/stream_cache.h"

enum client_state { CLIENT_SILENT, CLIENT_GREETED, CLIENT_CLOSING };

struct queued_text;

struct client {
    uint64_t connection;
    struct net *net;
    struct lws *wsi;
    char room[ROOM_NAME_SIZE];
    char address[ADDRESS_SIZE];
    enum client_state state;
    enum close_code close_code;
    lws_dll2_t in_net;

    struct audience *audience; /* from its welcome until it closes */
    lws_dll2_t in_audience;
    enum stream stream;
    bool chose_stream;
    struct position position;
    uint64_t due_tick; /* turns gather until the stream reaches this */
    int64_t drew_at_ms;

    struct queued_text *first_text;
    struct queued_text *last_text;
    size_t text_bytes;
    struct packet *sending;
    size_t sent_bytes;

    struct buffer input;   /* a message that is arriving in pieces */
    int64_t paid_until_ms; /* each message costs some time; see client_input.c */
    int64_t resyncs_paid_until_ms;
};

/* Whether `path` is /r/{room}/ws. If so, `room` is set, to "" if no room could have that name. */
bool is_websocket_path(const char *path, char room[ROOM_NAME_SIZE]);

/* 0 if a WebSocket may open, or else an HTTP status, and the reason in `error`. */
int client_refusal(struct net *net, struct lws *wsi, const char *room, struct error *error);

struct client *client_create(struct net *net, struct lws *wsi, const char *room);
void client_destroy(struct client *client);

/* Queues a text. A client that has left too many unread is closed instead. */
void client_send(struct client *client, struct packet *text);

/* `seq` is that of the message at fault, or negative. */
void client_send_error(struct client *client, const struct error *error, int64_t seq);

/* Takes the client out of its room at once, and closes it once its texts have gone out. */
void client_close(struct client *client, enum close_code code);

/* libwebsockets' events. False closes the connection. */
bool client_on_writable(struct client *client);
void client_on_receive(struct client *client, struct bytes piece);
void client_on_timer(struct client *client);
