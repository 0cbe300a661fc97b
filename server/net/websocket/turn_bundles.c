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
};

uint64_t bundle_gap_ticks(size_t client_count, int64_t idle_ms)
{
    const int for_clients = clamp_int((int)client_count / CLIENTS_PER_GAP_TICK, 0, MAX_GAP_TICKS);
    const int64_t for_idleness =
        idle_ms > DRAWING_MS ? (idle_ms - DRAWING_MS) / MS_PER_GAP_TICK : 0;
    return (uint64_t)(for_idleness < for_clients ? for_idleness : for_clients);
}

/* A stream also has snapshots among its turns. */
static bool read_turn(const struct message *frame, struct frame_header *header)
{
    struct bytes body;
    struct error ignored;
    return frame_read_header(message_bytes(frame), header, &body, &ignored) &&
           header->kind == FRAME_TURN;
}

struct shared_message *bundle_turns(const struct stream_cache *cache,
                                    struct stream_position *position, struct shared_message *first)
{
    const struct message *turns[MAX_GAP_TICKS];
    size_t count = 0;
    size_t size_bytes = 0;
    struct frame_header header;
    struct frame_header whole = {.kind = FRAME_TURN};
    for (const struct message *it = first->message;
         it != NULL && count < MAX_GAP_TICKS && size_bytes + it->size <= MAX_BUNDLE_BYTES &&
         read_turn(it, &header);
         it = stream_cache_frame_after(cache, it->tick)) {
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
    shared_message_release(first);
    return shared_message_create(bundle);
}
