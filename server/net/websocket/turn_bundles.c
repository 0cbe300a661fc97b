#include "net/websocket/turn_bundles.h"

#include "base/numbers.h"
#include "codec/frame/frame.h"

enum {
    CLIENTS_PER_GAP_TICK = 100,
    MAX_GAP_TICKS = 12,
    DRAWING_MS = 5000,
    /* After that the gap widens slowly, so that the page can fall back without standing still. */
    MS_PER_GAP_TICK = 500,
    MAX_BUNDLE_BYTES = 16 << 10,

    RESTLESS_CLIENTS = 250,
    REST_US_PER_CLIENT = 12,
    MAX_REST_US = 15000,
};

uint64_t crowd_gap_ticks(size_t client_count, int64_t idle_ms)
{
    const int for_crowd = clamp_int((int)client_count / CLIENTS_PER_GAP_TICK, 0, MAX_GAP_TICKS);
    const int64_t for_idleness =
        idle_ms > DRAWING_MS ? (idle_ms - DRAWING_MS) / MS_PER_GAP_TICK : 0;
    return (uint64_t)(for_idleness < for_crowd ? for_idleness : for_crowd);
}

struct rest crowd_rest(size_t client_count)
{
    const int most_us =
        clamp_int(((int)client_count - RESTLESS_CLIENTS) * REST_US_PER_CLIENT, 0, MAX_REST_US);
    return (struct rest){most_us / 3, most_us};
}

/* A stream also has snapshots among its turns. */
static bool read_turn(const struct message *frame, struct frame_header *header)
{
    struct bytes body;
    struct error ignored;
    return frame_read_header(message_bytes(frame), header, &body, &ignored) &&
           header->kind == FRAME_TURN;
}

struct packet *crowd_bundle(const struct feed *feed, struct position *position,
                            struct packet *first)
{
    const struct message *turns[MAX_GAP_TICKS];
    size_t count = 0;
    size_t size_bytes = 0;
    struct frame_header header;
    struct frame_header whole = {.kind = FRAME_TURN};
    for (const struct message *it = first->message;
         it != NULL && count < MAX_GAP_TICKS && size_bytes + it->size <= MAX_BUNDLE_BYTES &&
         read_turn(it, &header);
         it = feed_frame_after(feed, it->tick)) {
        turns[count++] = it;
        size_bytes += it->size;
        whole.tick = header.tick;
        whole.span += header.span;
        whole.checksum = header.checksum;
    }
    if (count < 2) {
        return first;
    }
    struct buffer frame = {0};
    frame_put_header(&frame, &whole);
    for (size_t i = 0; i < count; i++) {
        const size_t mark = section_begin(&frame, SECTION_TURN);
        put_bytes(&frame, turns[i]->data, turns[i]->size);
        section_end(&frame, mark);
    }
    position->tick = whole.tick;
    const struct message fields = {
        .kind = MESSAGE_FRAME, .stream = STREAM_TURNS, .tick = whole.tick, .span = whole.span};
    struct message *bundle = message_create(first->message->room, &fields, buffer_bytes(&frame));
    buffer_free(&frame);
    packet_release(first);
    return packet_create(bundle);
}
