#include "net/websocket/client.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "net/admission/admission.h"
#include "net/websocket/subscriptions.h"
#include "text/json.h"

enum { MAX_TEXT_BYTES = 1 << 20, CLOSE_SECONDS = 5 };

struct queued_text {
    struct queued_text *next;
    struct packet *packet;
};

bool is_websocket_path(const char *path, char room[ROOM_NAME_SIZE])
{
    if (strncmp(path, "/r/", strlen("/r/")) != 0) {
        return false;
    }
    const char *name = path + strlen("/r/");
    size_t size = strcspn(name, "/");
    snprintf(room, ROOM_NAME_SIZE, "%.*s", size < ROOM_NAME_SIZE ? (int)size : 0, name);
    return strcmp(name + size, "/ws") == 0;
}

int client_refusal(struct net *net, struct lws *wsi, const char *room, struct error *error)
{
    if (net->stopping) {
        error_set(error, "stopping", "the server is stopping");
        return 503;
    }
    if (!gate_check_origin(net, wsi, error)) {
        return 403;
    }
    if (!net->handlers.has_room(net->handlers.context, room)) {
        error_set(error, "unknown_room", "there is no room of that name");
        return 404;
    }
    /* libwebsockets would hang up on one without a word. */
    if (lws_hdr_total_length(wsi, WSI_TOKEN_PROTOCOL) > 0) {
        error_set(error, "bad_request", "this WebSocket has no subprotocol, so ask for none");
        return 400;
    }
    char address[ADDRESS_SIZE];
    gate_read_address(net, wsi, address);
    const bool fits = quota_check(net->quotas, QUOTA_SOCKETS, address, 1, error) &&
                      quota_check(net->quotas, QUOTA_REQUESTS, address, 1, error);
    return fits ? 0 : quota_status(error);
}

struct client *client_create(struct net *net, struct lws *wsi, const char *room)
{
    struct client *client = allocate(1, sizeof *client);
    client->connection = ++net->last_connection;
    client->net = net;
    client->wsi = wsi;
    client->stream = STREAM_OFF;
    client->drew_at_ms = INT32_MIN; /* long before the clock began */
    gate_read_address(net, wsi, client->address);
    quota_add(net->quotas, QUOTA_SOCKETS, client->address, 1);
    quota_add(net->quotas, QUOTA_REQUESTS, client->address, 1);
    snprintf(client->room, sizeof client->room, "%s", room);
    map_add(&net->clients, client);
    lws_dll2_add_tail(&client->in_net, &net->all_clients);
    lws_set_timer_usecs(wsi, net->wait_seconds * LWS_US_PER_SEC);
    return client;
}

/* Many short texts weigh more than their letters. */
static size_t weight_of(const struct packet *text)
{
    return sizeof *text->message + text->message->size;
}

static struct packet *take_text(struct client *client)
{
    struct queued_text *first = client->first_text;
    if (first == NULL) {
        return NULL;
    }
    struct packet *text = first->packet;
    client->first_text = first->next;
    client->text_bytes -= weight_of(text);
    free(first);
    return text;
}

static void drop_texts(struct client *client)
{
    while (client->first_text != NULL) {
        packet_release(take_text(client));
    }
}

static void leave_room(struct client *client)
{
    audience_leave(client);
    if (client->state == CLIENT_GREETED) {
        struct message leave = {.kind = MESSAGE_LEAVE, .connection = client->connection};
        tell_room(client->net, client->room, &leave, (struct bytes){0});
    }
    client->state = CLIENT_CLOSING;
}

void client_destroy(struct client *client)
{
    leave_room(client);
    quota_add(client->net->quotas, QUOTA_SOCKETS, client->address, -1);
    map_remove(&client->net->clients, client);
    lws_dll2_remove(&client->in_net);
    drop_texts(client);
    packet_release(client->sending);
    buffer_free(&client->input);
    free(client);
}

void client_close(struct client *client, enum close_code code)
{
    if (client->state == CLIENT_CLOSING) {
        return;
    }
    leave_room(client);
    client->close_code = code;
    lws_set_timeout(client->wsi, PENDING_TIMEOUT_CLOSE_SEND, CLOSE_SECONDS);
    lws_rx_flow_control(client->wsi, 1);
    lws_callback_on_writable(client->wsi);
}

void client_send(struct client *client, struct packet *text)
{
    if (client->state == CLIENT_CLOSING) {
        return;
    }
    if (client->text_bytes > MAX_TEXT_BYTES) {
        drop_texts(client);
        client_close(client, CLOSE_TRY_LATER);
        return;
    }
    struct queued_text *last = allocate(1, sizeof *last);
    last->packet = packet_hold(text);
    *(client->first_text == NULL ? &client->first_text : &client->last_text->next) = last;
    client->last_text = last;
    client->text_bytes += weight_of(text);
    lws_callback_on_writable(client->wsi);
}

void client_send_error(struct client *client, const struct error *error, int64_t seq)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", "error");
    if (seq >= 0) {
        json_add_integer(json, "seq", seq);
    }
    cJSON_AddStringToObject(json, "code", error->code);
    cJSON_AddStringToObject(json, "message", error->message);
    struct buffer text = {0};
    json_put(&text, json);
    struct packet *packet = packet_create(
        message_create(client->room, &(struct message){.kind = MESSAGE_TEXT}, buffer_bytes(&text)));
    client_send(client, packet);
    packet_release(packet);
    buffer_free(&text);
}

/* Texts go before frames. False if there is nothing to send. */
static bool pick_next(struct client *client)
{
    if (client->sending == NULL) {
        client->sending = take_text(client);
    }
    if (client->sending == NULL) {
        client->sending = audience_next_frame(client);
    }
    return client->sending != NULL;
}

/* A long message goes out in fragments, so that pings get through and no client has a copy. */
static bool send_fragment(struct client *client, size_t *turn_bytes)
{
    const struct message *message = client->sending->message;
    size_t left = message->size - client->sent_bytes;
    bool is_last = left <= PIECE_BYTES;
    bool is_frame = message->kind == MESSAGE_FRAME || message->kind == MESSAGE_KEYFRAME;
    struct bytes piece = {message->data + client->sent_bytes, is_last ? left : PIECE_BYTES};
    int flags = lws_write_ws_flags(is_frame ? LWS_WRITE_BINARY : LWS_WRITE_TEXT,
                                   client->sent_bytes == 0, is_last);
    bool written = write_piece(client->net, client->wsi, piece, flags);
    *turn_bytes += piece.size;
    client->sent_bytes += piece.size;
    if (is_last) {
        client->net->counts.keyframes += message->kind == MESSAGE_KEYFRAME;
        packet_release(client->sending);
        client->sending = NULL;
        client->sent_bytes = 0;
    }
    return written;
}

bool client_on_writable(struct client *client)
{
    size_t turn_bytes = 0;
    while (pick_next(client)) {
        if (!send_fragment(client, &turn_bytes)) {
            return false;
        }
        if (turn_bytes >= TURN_BYTES || lws_partial_buffered(client->wsi)) {
            client->net->is_in_transfer = true;
            lws_callback_on_writable(client->wsi);
            return true;
        }
    }
    if (client->state == CLIENT_CLOSING) {
        lws_close_reason(client->wsi, (enum lws_close_status)client->close_code, NULL, 0);
        return false;
    }
    return true;
}
