#include "net/websocket/client_input.h"

#include "net/websocket/stream_controls.h"
#include "text/json.h"

enum {
    MAX_MESSAGE_BYTES = 16 << 10,
    /* 1,000 messages a second, in bursts of up to 2,000. */
    MESSAGE_COST_MS = 1,
    BURST_MS = 2000,
    /* Parsing goes by the value, and a message can hold 8,000. So many count as one more. */
    VALUES_PER_MESSAGE = 64,
    PAUSE_MS = 50,
};

/* Does what the network has to do with a message after the hello. True if it is for the room, which
   also answers all that cannot be understood. */
static bool inspect_message(struct client *client, struct bytes text)
{
    struct error ignored;
    cJSON *json = json_parse_object(text, &ignored);
    const bool is_for_room = json == NULL || !obey_stream_control(client, json);
    if (is_for_room && cJSON_IsNumber(json_member(json, "seq"))) {
        subscriber_note_drawing(&client->subscriber);
    }
    cJSON_Delete(json);
    return is_for_room;
}

/* False if the room is behind. */
static bool take_message(struct client *client, struct bytes text)
{
    if (lws_frame_is_binary(client->wsi)) {
        struct error error;
        error_set(&error, "bad_json", "a message must be JSON text, and this one is binary");
        client_send_error(client, &error, -1);
        return true;
    }
    bool is_hello = client->state == CLIENT_BEFORE_HELLO;
    if (is_hello) {
        client->state = CLIENT_AFTER_HELLO;
        lws_set_timer_usecs(client->wsi, LWS_SET_TIMER_USEC_CANCEL);
    } else if (!inspect_message(client, text)) {
        return true;
    }
    struct message fields = {.kind = is_hello ? MESSAGE_HELLO : MESSAGE_INPUT,
                             .connection = client->connection};
    if (is_hello) {
        address_group(client->address, fields.address);
    }
    return tell_room(client->clients->transport, client->room, &fields, text);
}

/* At most so many, whether or not it is JSON. */
static int count_values(struct bytes text)
{
    int count = 1;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
    }
    return count;
}

/* A token bucket, kept as the time at which it will be full again. Gives the time for which it is
   overdrawn, which is negative while it holds anything. */
static int64_t pay_for_message(struct client *client, struct bytes text)
{
    int64_t now = now_ms();
    if (client->paid_until_ms < now) {
        client->paid_until_ms = now;
    }
    client->paid_until_ms +=
        (int64_t)MESSAGE_COST_MS * (1 + count_values(text) / VALUES_PER_MESSAGE);
    return client->paid_until_ms - now - BURST_MS;
}

void client_on_receive(struct client *client, struct bytes part)
{
    client->clients->received_bytes += part.size;
    if (client->input.size + part.size > MAX_MESSAGE_BYTES) {
        client_close(client, CLOSE_TOO_BIG);
    }
    if (client->state == CLIENT_CLOSING) {
        return;
    }
    bool is_last = lws_is_final_fragment(client->wsi);
    if (!is_last || client->input.size > 0) {
        put_bytes(&client->input, part.data, part.size);
        part = buffer_bytes(&client->input);
    }
    if (!is_last) {
        return;
    }
    bool room_keeps_up = take_message(client, part);
    int64_t overdrawn_ms = pay_for_message(client, part);
    buffer_free(&client->input);
    /* What is not read waits in the socket, and TCP slows the sender: nothing is lost. */
    if (client->state == CLIENT_AFTER_HELLO && (!room_keeps_up || overdrawn_ms >= 0)) {
        lws_rx_flow_control(client->wsi, 0);
        lws_set_timer_usecs(client->wsi,
                            (overdrawn_ms > PAUSE_MS ? overdrawn_ms : PAUSE_MS) * LWS_US_PER_MS);
    }
}

/* Ends the wait for a hello, or a pause in reading. */
void client_on_timer(struct client *client)
{
    if (client->state == CLIENT_BEFORE_HELLO) {
        struct error error;
        error_set(&error, "bad_hello", "no hello came in time; it must be the first message");
        client_send_error(client, &error, -1);
        client_close(client, CLOSE_REFUSED);
        return;
    }
    lws_rx_flow_control(client->wsi, 1);
    lws_validity_confirmed(client->wsi); /* its pong may be far back among what is unread */
}
