#include "net/websocket/client.h"

#include <stdio.h>

#include "base/memory.h"
#include "text/json.h"

enum { MAX_TEXT_BYTES = 1 << 20, CLOSE_SECONDS = 5 };

struct clients clients_of(struct transport *transport, int resyncs_per_minute)
{
    return (struct clients){.transport = transport,
                            .by_connection = map_by_number(),
                            .subscriptions = subscriptions_of(transport),
                            .resyncs_per_minute = resyncs_per_minute};
}

struct client *client_create(struct clients *clients, struct lws *wsi, const char *room)
{
    struct transport *transport = clients->transport;
    struct client *client = allocate(1, sizeof *client);
    client->connection = ++transport->last_connection;
    client->clients = clients;
    client->wsi = wsi;
    client->subscriber = subscriber_of(wsi, client->connection);
    admission_read_address(&transport->admission, wsi, client->address);
    quota_add(transport->admission.quotas, QUOTA_SOCKETS, client->address, 1);
    quota_add(transport->admission.quotas, QUOTA_REQUESTS, client->address, 1);
    snprintf(client->room, sizeof client->room, "%s", room);
    map_add(&clients->by_connection, client);
    lws_dll2_add_tail(&client->in_clients, &clients->all);
    lws_set_timer_usecs(wsi, transport->wait_seconds * LWS_US_PER_SEC);
    return client;
}

static void leave_room(struct client *client)
{
    subscriber_leave(&client->subscriber);
    if (client->state == CLIENT_AFTER_HELLO) {
        struct message leave = {.kind = MESSAGE_LEAVE, .connection = client->connection};
        tell_room(client->clients->transport, client->room, &leave, (struct bytes){0});
    }
    client->state = CLIENT_CLOSING;
}

void client_destroy(struct client *client)
{
    leave_room(client);
    quota_add(client->clients->transport->admission.quotas, QUOTA_SOCKETS, client->address, -1);
    map_remove(&client->clients->by_connection, client);
    lws_dll2_remove(&client->in_clients);
    text_queue_clear(&client->texts);
    shared_message_release(client->sending);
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

void clients_close(struct clients *clients, enum close_code code)
{
    for (lws_dll2_t *link = clients->all.head; link != NULL; link = link->next) {
        client_close(lws_container_of(link, struct client, in_clients), code);
    }
}

/* A client that has left too many unread is closed instead. */
static void queue_text(struct client *client, struct shared_message *text)
{
    if (client->state == CLIENT_CLOSING) {
        return;
    }
    if (client->texts.size_bytes > MAX_TEXT_BYTES) {
        text_queue_clear(&client->texts);
        client_close(client, CLOSE_TRY_LATER);
        return;
    }
    text_queue_add(&client->texts, text);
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
    struct shared_message *shared = shared_message_create(
        message_create(client->room, &(struct message){.kind = MESSAGE_TEXT}, buffer_bytes(&text)));
    queue_text(client, shared);
    shared_message_release(shared);
    buffer_free(&text);
}

static void deliver_to(struct client *client, struct shared_message *text)
{
    const struct message *message = text->message;
    if (message->size > 0) {
        queue_text(client, text);
    }
    if (message->kind == MESSAGE_CLOSE) {
        client_close(client, message->code);
    } else if (message->kind == MESSAGE_WELCOME && client->state == CLIENT_AFTER_HELLO &&
               client->subscriber.channel == NULL) {
        subscriber_join(&client->subscriber, &client->clients->subscriptions, client->room,
                        message->stream);
    }
}

static void deliver_text(struct clients *clients, struct shared_message *text)
{
    const struct message *message = text->message;
    if (message->connection != 0) {
        struct client *client = map_find(&clients->by_connection, &message->connection);
        if (client != NULL) {
            deliver_to(client, text);
        }
        return;
    }
    /* A subscriber may leave here, and the last takes the channel with it. */
    struct subscriber *next = subscriptions_first(&clients->subscriptions, message->room);
    while (next != NULL) {
        struct client *client = lws_container_of(next, struct client, subscriber);
        next = subscriber_after(next);
        deliver_to(client, text);
    }
}

void clients_deliver(struct clients *clients, struct message *message)
{
    if (message->kind == MESSAGE_FRAME || message->kind == MESSAGE_KEYFRAME) {
        subscriptions_publish(&clients->subscriptions, message);
        return;
    }
    struct shared_message *text = shared_message_create(message);
    deliver_text(clients, text);
    shared_message_release(text);
}

/* Texts go before frames. False if there is nothing to send. */
static bool pick_next(struct client *client)
{
    if (client->sending == NULL) {
        client->sending = text_queue_take(&client->texts);
    }
    if (client->sending == NULL) {
        client->sending = subscriber_next_frame(&client->subscriber, client->clients->all.count);
    }
    return client->sending != NULL;
}

/* A long message goes out in fragments, so that pings get through and no client has a copy. */
static bool send_fragment(struct client *client, size_t *burst_bytes)
{
    struct transport *transport = client->clients->transport;
    struct message *message = client->sending->message;
    size_t left = message->size - client->sent_bytes;
    bool is_last = left <= MAX_WRITE_BYTES;
    bool is_frame = message->kind == MESSAGE_FRAME || message->kind == MESSAGE_KEYFRAME;
    struct bytes part = {message->data + client->sent_bytes, is_last ? left : MAX_WRITE_BYTES};
    int flags = lws_write_ws_flags(is_frame ? LWS_WRITE_BINARY : LWS_WRITE_TEXT,
                                   client->sent_bytes == 0, is_last);
    bool written = part.size == message->size
                       ? transport_write_message(transport, client->wsi, message, flags)
                       : transport_write(transport, client->wsi, part, flags);
    *burst_bytes += part.size;
    client->sent_bytes += part.size;
    if (is_last) {
        client->clients->keyframes += message->kind == MESSAGE_KEYFRAME;
        shared_message_release(client->sending);
        client->sending = NULL;
        client->sent_bytes = 0;
    }
    return written;
}

bool client_on_writable(struct client *client)
{
    size_t burst_bytes = 0;
    while (pick_next(client)) {
        if (!send_fragment(client, &burst_bytes)) {
            return false;
        }
        if (burst_bytes >= MAX_BURST_BYTES || lws_partial_buffered(client->wsi)) {
            client->clients->transport->is_in_transfer = true;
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
