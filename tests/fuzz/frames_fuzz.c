/* Frames of both streams. Each input follows a real keyframe, or a real snapshot. */
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/lockstep_replica.h"
#include "fuzz_room.h"

enum { MOST_TICKS = 4 };

static struct buffer keyframes[STREAM_COUNT];

static void keep_keyframe(const struct message *message)
{
    if (message->kind == MESSAGE_KEYFRAME && keyframes[message->stream].size == 0) {
        put_bytes(&keyframes[message->stream], message->data, message->size);
    }
}

/* Both as it is and inflated, since hardly a change to DEFLATE leaves it whole. */
static void plant_frame(const struct message *message)
{
    struct error error;
    struct frame_header header;
    struct buffer body = {0};
    struct buffer plain = {0};
    if ((message->kind == MESSAGE_KEYFRAME || message->kind == MESSAGE_FRAME) &&
        frame_unpack(message_bytes(message), SIZE_MAX, &header, &body, &error)) {
        header.deflated = false;
        frame_put_header(&plain, &header);
        put_bytes(&plain, body.data, body.size);
        plant(buffer_bytes(&plain));
        plant(message_bytes(message));
    }
    buffer_free(&body);
    buffer_free(&plain);
}

static void broadcast(void (*hear)(const struct message *message))
{
    static const char *const inputs[] = {
        "{\"type\":\"cursor\",\"x\":3,\"y\":4}",
        "{\"type\":\"brush\",\"seq\":1,\"material\":\"sand\",\"points\":[[2,2],[9,5]]}",
    };
    struct room *room = fuzz_room_open(lively_world(0));
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        fuzz_room_send(room, &(struct message){.kind = MESSAGE_WATCH, .stream = stream},
                       (struct bytes){0});
    }
    for (size_t i = 0; i < 2; i++) {
        fuzz_room_send(room, &(struct message){.kind = MESSAGE_INPUT, .connection = HOST + i},
                       bytes_of_string(inputs[i]));
    }
    fuzz_room_play(room, 12, hear);
    fuzz_room_close(room);
}

void plant_seeds(void)
{
    broadcast(plant_frame);
}

static bool decode(struct frame_decoder *decoder, struct lockstep_replica *replica,
                   struct bytes frame)
{
    struct error error;
    struct frame_header header;
    struct buffer body = {0};
    const bool is_taken =
        frame_unpack(frame, frame_body_limit(FUZZ_WIDTH, FUZZ_HEIGHT), &header, &body, &error) &&
        (header.kind == FRAME_SNAPSHOT || header.kind == FRAME_TURN
             ? replica_take(replica, &header, buffer_bytes(&body), &error)
             : frame_decoder_apply(decoder, &header, buffer_bytes(&body), &error));
    for (int i = 0; i < MOST_TICKS && replica_can_step(replica); i++) {
        (void)replica_step(replica, &error);
    }
    buffer_free(&body);
    return is_taken;
}

void try_input(struct bytes input)
{
    if (keyframes[STREAM_DELTAS].size == 0) {
        broadcast(keep_keyframe);
    }
    const enum stream stream =
        input.size > 0 && input.data[0] == FRAME_TURN ? STREAM_TURNS : STREAM_DELTAS;
    struct frame_decoder decoder = frame_decoder_create(FUZZ_WIDTH, FUZZ_HEIGHT);
    struct lockstep_replica replica = {0};
    const bool has_begun = decode(&decoder, &replica, buffer_bytes(&keyframes[stream]));
    assert(has_begun);
    decode(&decoder, &replica, input);
    assert(stream == STREAM_TURNS || picture_checksum(&decoder.picture) == decoder.checksum);
    replica_free(&replica);
    frame_decoder_free(&decoder);
}
