#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "net/log.h"
#include "net/websocket/client.h"
#include "net/websocket/subscriptions.h"
#include "text/json.h"

enum {
    MAX_MESSAGE_BYTES = 16 << 10,
    /* 1,000 messages a second, in bursts of up to 2,000. */
    MESSAGE_COST_MS = 1,
    BURST_MS = 2000,
    PAUSE_MS = 50,
    MINUTE_MS = 60000,
    RESYNC_BURST_MS = 15000,
    MISMATCH_LINE_GAP_MS = 1000,
    MAX_BROWSER_BYTES = 200,
};

/* The messages that stop here, so that a room's work does not grow with its viewers. */
enum control { CONTROL_RESYNC, CONTROL_STREAM, CONTROL_SEEN, CONTROL_WINDOW };
static const char *const control_names[] = {"resync", "stream", "seen", "window", NULL};

/* Spares nearly every command a second parsing. A backslash could spell anything. */
static bool may_be_control(struct bytes text)
{
    for (const char *const *name = control_names; *name != NULL; name++) {
        if (memmem(text.data, text.size, *name, strlen(*name)) != NULL) {
            return true;
        }
    }
    return memchr(text.data, '\\', text.size) != NULL;
}

/* A keyframe is the costliest thing that a client can ask for. */
static bool pay_for_keyframe(struct client *client, struct error *error)
{
    const int rate = client->net->resyncs_per_minute;
    const int64_t now = now_ms();
    const int64_t paid = client->resyncs_paid_until_ms > now ? client->resyncs_paid_until_ms : now;
    if (paid - now >= RESYNC_BURST_MS) {
        return FAIL(error, "too_fast", "a client may resync or change streams %d times a minute",
                    rate);
    }
    client->resyncs_paid_until_ms = paid + (rate > 0 ? MINUTE_MS / rate : 0);
    return true;
}

static bool obey_stream(struct client *client, const cJSON *json, struct error *error)
{
    int stream = STREAM_OFF;
    if (!json_require(json, "mode", error) ||
        !json_choice(json, "mode", stream_modes, &stream, error) ||
        (stream != STREAM_OFF && !pay_for_keyframe(client, error))) {
        return false;
    }
    audience_switch(client, (enum stream)stream);
    return true;
}

static bool obey_seen(struct client *client, const cJSON *json, struct error *error)
{
    int64_t tick = 0;
    if (!json_require(json, "tick", error) ||
        !json_int64(json, "tick", 0, JSON_MAX_INTEGER, &tick, error)) {
        return false;
    }
    bool was_held = client->position.held_until_ms != 0 || client->position.is_window_full;
    position_seen(&client->position, (uint64_t)tick, now_ms());
    if (was_held) {
        lws_callback_on_writable(client->wsi);
    }
    return true;
}

static bool obey_window(struct client *client, const cJSON *json, struct error *error)
{
    int bytes = 0;
    if (!json_require(json, "bytes", error) ||
        !json_int(json, "bytes", 0, FEED_MAX_BYTES, &bytes, error)) {
        return false;
    }
    client->position.window_bytes = (size_t)bytes;
    lws_callback_on_writable(client->wsi);
    return true;
}

/* A browser that steps a world otherwise than we do has found a bug, which its log line helps to
   trace. The report is only a client's word, so it cannot fail the resync or flood the log. */
static void note_mismatch(struct client *client, const cJSON *report)
{
    struct net *net = client->net;
    if (!cJSON_IsObject(report)) {
        return;
    }
    const uint64_t count = ++net->counts.mismatches;
    if (now_ms() < net->next_mismatch_line_ms) {
        return;
    }
    net->next_mismatch_line_ms = now_ms() + MISMATCH_LINE_GAP_MS;
    int64_t tick = 0;
    const char *browser = "unknown";
    struct error ignored;
    json_int64(report, "tick", 0, JSON_MAX_INTEGER, &tick, &ignored);
    json_string(report, "browser", SIZE_MAX, &browser, &ignored);
    log_line(LOG_LEVEL_WARNING,
             "room \"%s\": checksum mismatch at tick %" PRId64 " (%" PRIu64
             " since the server started), in browser: %.*s",
             client->room, tick, count, MAX_BROWSER_BYTES, browser);
}

static bool obey_resync(struct client *client, const cJSON *json, struct error *error)
{
    client->net->counts.resyncs++;
    note_mismatch(client, json_member(json, "mismatch"));
    /* Asking again for the keyframe that is on its way costs nothing. */
    if (client->position.state != POSITION_WAITING && !pay_for_keyframe(client, error)) {
        return false;
    }
    audience_resync(client);
    return true;
}

static void obey(struct client *client, enum control control, const cJSON *json)
{
    static bool (*const handlers[])(struct client *, const cJSON *, struct error *) = {
        [CONTROL_RESYNC] = obey_resync,
        [CONTROL_STREAM] = obey_stream,
        [CONTROL_SEEN] = obey_seen,
        [CONTROL_WINDOW] = obey_window,
    };
    struct error error;
    if (!handlers[control](client, json, &error)) {
        int64_t seq = -1;
        struct error ignored;
        json_int64(json, "seq", 0, JSON_MAX_INTEGER, &seq, &ignored);
        client_send_error(client, &error, seq);
    }
}

/* False if the text is for the room, which also answers all that cannot be understood. */
static bool take_control(struct client *client, struct bytes text)
{
    if (text.size == 0 || !may_be_control(text)) {
        return false;
    }
    struct error ignored;
    cJSON *json = json_parse_object(text, &ignored);
    int control = -1;
    if (json != NULL && json_choice(json, "type", control_names, &control, &ignored) &&
        control >= 0) {
        obey(client, (enum control)control, json);
    }
    cJSON_Delete(json);
    return control >= 0;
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
    bool is_hello = client->state == CLIENT_SILENT;
    if (is_hello) {
        client->state = CLIENT_GREETED;
        lws_set_timer_usecs(client->wsi, LWS_SET_TIMER_USEC_CANCEL);
    } else if (take_control(client, text)) {
        return true;
    }
    struct message fields = {.kind = is_hello ? MESSAGE_HELLO : MESSAGE_INPUT,
                             .connection = client->connection};
    if (is_hello) {
        address_group(client->address, fields.address);
    } else if (text.size > 0 &&
               memmem(text.data, text.size, "\"seq\"", strlen("\"seq\"")) != NULL) {
        audience_note_drawing(client);
    }
    return tell_room(client->net, client->room, &fields, text);
}

/* A token bucket, kept as the time at which it will be full again. False once it is empty. */
static bool pay_for_message(struct client *client)
{
    int64_t now = now_ms();
    if (client->paid_until_ms < now) {
        client->paid_until_ms = now;
    }
    client->paid_until_ms += MESSAGE_COST_MS;
    return client->paid_until_ms - now < BURST_MS;
}

void client_on_receive(struct client *client, struct bytes piece)
{
    client->net->counts.received_bytes += piece.size;
    if (client->input.size + piece.size > MAX_MESSAGE_BYTES) {
        client_close(client, CLOSE_TOO_BIG);
    }
    if (client->state == CLIENT_CLOSING) {
        return;
    }
    bool is_last = lws_is_final_fragment(client->wsi);
    if (!is_last || client->input.size > 0) {
        put_bytes(&client->input, piece.data, piece.size);
        piece = buffer_bytes(&client->input);
    }
    if (!is_last) {
        return;
    }
    bool room_keeps_up = take_message(client, piece);
    buffer_free(&client->input);
    bool within_rate = pay_for_message(client);
    /* What is not read waits in the socket, and TCP slows the sender: nothing is lost. */
    if (client->state == CLIENT_GREETED && !(room_keeps_up && within_rate)) {
        lws_rx_flow_control(client->wsi, 0);
        lws_set_timer_usecs(client->wsi, PAUSE_MS * LWS_US_PER_MS);
    }
}

/* Ends the wait for a hello, or a pause in reading. */
void client_on_timer(struct client *client)
{
    if (client->state == CLIENT_SILENT) {
        struct error error;
        error_set(&error, "bad_hello", "no hello came in time; it must be the first message");
        client_send_error(client, &error, -1);
        client_close(client, CLOSE_REFUSED);
        return;
    }
    lws_rx_flow_control(client->wsi, 1);
    lws_validity_confirmed(client->wsi); /* its pong may be far back among what is unread */
}
