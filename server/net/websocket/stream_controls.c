#include "net/websocket/stream_controls.h"

#include <inttypes.h>
#include <string.h>

#include "net/log.h"

enum {
    MINUTE_MS = 60000,
    RESYNC_BURST_MS = 15000,
    MISMATCH_LINE_GAP_MS = 1000,
    MAX_BROWSER_BYTES = 200,
};

enum control { CONTROL_RESYNC, CONTROL_STREAM, CONTROL_SEEN, CONTROL_WINDOW };
static const char *const control_names[] = {"resync", "stream", "seen", "window", NULL};

/* A keyframe is the costliest thing that a client can ask for. */
static bool pay_for_keyframe(struct client *client, struct error *error)
{
    const int rate = client->clients->resyncs_per_minute;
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
    subscriber_switch(&client->subscriber, (enum stream)stream);
    return true;
}

static bool obey_seen(struct client *client, const cJSON *json, struct error *error)
{
    int64_t tick = 0;
    if (!json_require(json, "tick", error) ||
        !json_int64(json, "tick", 0, JSON_MAX_INTEGER, &tick, error)) {
        return false;
    }
    subscriber_note_seen(&client->subscriber, (uint64_t)tick);
    return true;
}

static bool obey_window(struct client *client, const cJSON *json, struct error *error)
{
    int bytes = 0;
    if (!json_require(json, "bytes", error) ||
        !json_int(json, "bytes", 0, CACHE_MAX_BYTES, &bytes, error)) {
        return false;
    }
    subscriber_set_window(&client->subscriber, (size_t)bytes);
    return true;
}

/* A browser that steps a world otherwise than we do has found a bug, which its log line helps to
   trace. The report is only a client's word, so it cannot fail the resync or flood the log. */
static void note_mismatch(struct client *client, const cJSON *report)
{
    struct clients *clients = client->clients;
    if (!cJSON_IsObject(report)) {
        return;
    }
    const uint64_t count = ++clients->mismatches;
    if (now_ms() < clients->next_mismatch_line_ms) {
        return;
    }
    clients->next_mismatch_line_ms = now_ms() + MISMATCH_LINE_GAP_MS;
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
    client->clients->resyncs++;
    note_mismatch(client, json_member(json, "mismatch"));
    /* Asking again for the keyframe that is on its way costs nothing. */
    if (!subscriber_awaits_keyframe(&client->subscriber) && !pay_for_keyframe(client, error)) {
        return false;
    }
    subscriber_resync(&client->subscriber);
    return true;
}

/* -1 if it is none. Not json_choice(), which would word an error for every command. */
static int control_of(const cJSON *json)
{
    const char *type = cJSON_GetStringValue(json_member(json, "type"));
    for (int control = 0; type != NULL && control_names[control] != NULL; control++) {
        if (strcmp(type, control_names[control]) == 0) {
            return control;
        }
    }
    return -1;
}

bool obey_stream_control(struct client *client, const cJSON *json)
{
    static bool (*const handlers[])(struct client *, const cJSON *, struct error *) = {
        [CONTROL_RESYNC] = obey_resync,
        [CONTROL_STREAM] = obey_stream,
        [CONTROL_SEEN] = obey_seen,
        [CONTROL_WINDOW] = obey_window,
    };
    const int control = control_of(json);
    if (control < 0) {
        return false;
    }
    struct error error;
    if (!handlers[control](client, json, &error)) {
        int64_t seq = -1;
        struct error ignored;
        json_int64(json, "seq", 0, JSON_MAX_INTEGER, &seq, &ignored);
        client_send_error(client, &error, seq);
    }
    return true;
}
