#include "guest.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "codec/frame/frame.h"
#include "sim/dice.h"
#include "text/json.h"

enum { MAX_FAULT_LINES = 10 };

double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static void note_fault(struct guest *guest, struct bytes text)
{
    if (guest->tally->faults++ < MAX_FAULT_LINES) {
        fprintf(stderr, "at tick %" PRIu64 ": %.*s\n", guest->tick, (int)text.size, text.data);
    }
}

static void say_hello(struct websocket *websocket)
{
    char text[128];
    snprintf(text, sizeof text, "{\"type\":\"hello\",\"protocol\":1,\"mode\":\"%s\"}",
             ((struct guest *)websocket)->mode);
    websocket_send(websocket, text);
}

static bool has_type(struct bytes text, const char *type)
{
    char start[32];
    const size_t size = (size_t)snprintf(start, sizeof start, "{\"type\":\"%s\"", type);
    return text.size >= size && memcmp(text.data, start, size) == 0;
}

static double number_at(const cJSON *json, const char *key)
{
    return cJSON_GetNumberValue(json_member(json, key));
}

static void take_text(struct websocket *websocket, struct bytes text)
{
    struct guest *guest = (struct guest *)websocket;
    guest->tally->texts++;
    guest->tally->bytes += (int64_t)text.size;
    struct error error;
    cJSON *json = NULL;
    if (has_type(text, "error")) {
        note_fault(guest, text);
    } else if (guest->paints && has_type(text, "ack")) {
        json = json_parse_object(text, &error);
        painter_note_ack(&guest->painter, (size_t)number_at(json, "seq"),
                         (uint64_t)number_at(json, "tick"));
    } else if (guest->verifies && has_type(text, "welcome")) {
        json = json_parse_object(text, &error);
        const cJSON *room = json_member(json, "room");
        guest->verifier =
            verifier_create((int)number_at(room, "width"), (int)number_at(room, "height"));
    }
    cJSON_Delete(json);
}

static bool follow(struct guest *guest, struct bytes frame, struct error *error)
{
    struct frame_header header;
    struct bytes body;
    if (!frame_read_header(frame, &header, &body, error)) {
        return false;
    }
    const uint64_t tick_before = guest->tick;
    guest->tick = header.tick;
    if (header.span == 0) {
        *(guest->has_joined ? &guest->tally->skips : &guest->tally->joined) += 1;
        guest->has_joined = true;
    } else if (header.tick - header.span != tick_before) {
        return FAIL(error, "gap", "the frame before was of tick %" PRIu64, tick_before);
    }
    if (guest->verifier != NULL && !verifier_take(guest->verifier, frame, error)) {
        return false;
    }
    guest->tally->verified += guest->verifier != NULL;
    return true;
}

/* Guests that joined together must not all speak together, so the first wait is a random one. */
static void say_seen(struct guest *guest, double now_ms)
{
    if (guest->next_seen_ms == 0) {
        const uint32_t dice = dice_mix(1, (uint32_t)guest->websocket.socket);
        guest->next_seen_ms = now_ms + dice_below(dice, guest->seen_gap_ms);
    } else if (now_ms >= guest->next_seen_ms) {
        guest->next_seen_ms += guest->seen_gap_ms;
        char text[64];
        snprintf(text, sizeof text, "{\"type\":\"seen\",\"tick\":%" PRIu64 "}", guest->tick);
        websocket_send(&guest->websocket, text);
    }
}

static void take_frame(struct websocket *websocket, struct bytes frame)
{
    struct guest *guest = (struct guest *)websocket;
    const double now_ms = clock_ms();
    guest->tally->frames++;
    guest->tally->bytes += (int64_t)frame.size;
    struct error error;
    if (!follow(guest, frame, &error)) {
        note_fault(guest, bytes_of_string(error.message));
    }
    if (guest->is_observer) {
        guest->arrivals = reserve(guest->arrivals, &guest->arrival_capacity,
                                  guest->arrival_count + 1, sizeof *guest->arrivals);
        guest->arrivals[guest->arrival_count++] = (struct moment){guest->tick, now_ms};
    }
    if (guest->seen_gap_ms > 0) {
        say_seen(guest, now_ms);
    }
}

static void drop(struct guest *guest)
{
    websocket_close(&guest->websocket);
    guest->tally->dropped++;
}

void guest_read(struct guest *guest)
{
    static const struct websocket_handlers handlers = {say_hello, take_text, take_frame};
    if (guest->websocket.socket >= 0 && !websocket_read(&guest->websocket, &handlers)) {
        drop(guest);
    }
}

void guest_paint(struct guest *guest, double now_ms)
{
    if (guest->has_joined && guest->websocket.socket >= 0 &&
        !painter_paint(&guest->painter, &guest->websocket, now_ms)) {
        drop(guest);
    }
}

double guest_arrival_ms(const struct guest *observer, uint64_t tick)
{
    for (size_t i = 0; i < observer->arrival_count; i++) {
        if (observer->arrivals[i].tick >= tick) {
            return observer->arrivals[i].ms;
        }
    }
    return INFINITY;
}
