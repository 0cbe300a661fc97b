/* Frames of both streams. Each input follows a real keyframe, or a real snapshot. */
#include <string.h>

#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/lockstep_replica.h"
#include "fuzz_room.h"

enum { MOST_TICKS = 4, TICKS_TO_NEW_HEAT = 20 };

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

static struct room *open_watched_room(void)
{
    struct room *room = fuzz_room_open(lively_world());
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        fuzz_room_send(room, &(struct message){.kind = MESSAGE_WATCH, .stream = stream},
                       (struct bytes){0});
    }
    return room;
}

static void plant_if_no_keyframe(const struct message *message)
{
    if (message->kind != MESSAGE_KEYFRAME) {
        plant_frame(message);
    }
}

/* Only a stream's first frame builds on its keyframe, so each command gets a room of its own. */
static void plant_first_frames(struct bytes command)
{
    struct room *room = open_watched_room();
    fuzz_room_say(room, HOST, command);
    fuzz_room_play(room, 2, plant_if_no_keyframe);
    fuzz_room_close(room);
}

static void broadcast(void (*hear)(const struct message *message))
{
    struct room *room = open_watched_room();
    fuzz_room_say(room, PAINTER, bytes_of_string("{\"type\":\"cursor\",\"x\":3,\"y\":4}"));
    fuzz_room_play(room, TICKS_TO_NEW_HEAT, hear);
    fuzz_room_close(room);
}

void plant_seeds(void)
{
    broadcast(plant_frame);
    read_commands(plant_first_frames);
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

/* A forger knows the checksum of what a delta makes, and the tick that it has to build on. */
static void decode_forged(struct frame_decoder *decoder, struct bytes frame)
{
    struct error error;
    struct frame_header header;
    struct buffer body = {0};
    if (frame_unpack(frame, frame_body_limit(FUZZ_WIDTH, FUZZ_HEIGHT), &header, &body, &error)) {
        decoder->tick = header.tick - header.span;
        if (!frame_decoder_apply(decoder, &header, buffer_bytes(&body), &error) &&
            strcmp(error.code, "checksum_mismatch") == 0) {
            header.checksum = picture_checksum(&decoder->scratch);
            (void)frame_decoder_apply(decoder, &header, buffer_bytes(&body), &error);
        }
    }
    buffer_free(&body);
}

static void show_heat(const struct frame_decoder *decoder)
{
    struct heat_picture heat = {0};
    heat_layer_expand(&decoder->heat, &decoder->picture, &heat);
    heat_picture_free(&heat);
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
    const bool is_taken = decode(&decoder, &replica, input);
    if (stream == STREAM_DELTAS) {
        if (!is_taken) {
            decode_forged(&decoder, input);
        }
        assert(picture_checksum(&decoder.picture) == decoder.checksum);
        show_heat(&decoder);
    }
    replica_free(&replica);
    frame_decoder_free(&decoder);
}
