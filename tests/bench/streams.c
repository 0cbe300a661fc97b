/* What a real room's streams cost one viewer, who verifies every frame. */
#include <assert.h>
#include <stdlib.h>

#include "avalanche.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/lockstep_replica.h"
#include "eight_painters.h"
#include "live_room.h"
#include "rows.h"

struct viewer {
    struct frame_decoder decoder;
    struct lockstep_replica replica;
    struct buffer body;
    double bytes[STREAM_COUNT]; /* without the keyframes that it starts from */
};

static void view(struct viewer *viewer, const struct message *message)
{
    struct frame_header header;
    struct error error;
    bool is_verified =
        frame_unpack(message_bytes(message), SIZE_MAX, &header, &viewer->body, &error);
    const struct bytes body = buffer_bytes(&viewer->body);
    is_verified &= message->stream == STREAM_DELTAS
                       ? frame_decoder_apply(&viewer->decoder, &header, body, &error)
                       : replica_take(&viewer->replica, &header, body, &error);
    while (replica_can_step(&viewer->replica)) {
        is_verified &= replica_step(&viewer->replica, &error);
    }
    assert(is_verified);
    if (message->kind == MESSAGE_FRAME) {
        viewer->bytes[message->stream] += (double)message->size;
    }
}

static void deliver(struct room *room, struct viewer *viewer)
{
    for (struct job *job = NULL; (job = room_take_job(room)) != NULL;) {
        job->run(job);
        job->finish(job);
    }
    struct message_list messages = {0};
    room_take_messages(room, &messages);
    for (struct message *it = NULL; (it = message_list_take(&messages)) != NULL; free(it)) {
        if (it->kind == MESSAGE_FRAME || it->kind == MESSAGE_KEYFRAME) {
            view(viewer, it);
        }
    }
}

/* Turns against deltas, in kilobytes a second. Takes over the world. */
static struct sample compare_streams(struct world *world, bool has_painters, int seconds)
{
    const struct picture *picture = world_picture(world);
    struct viewer viewer = {.decoder = frame_decoder_create(picture->width, picture->height)};
    struct room *room = live_room_open(world, PAINTER_COUNT);
    room_receive(room, &(struct message){.kind = MESSAGE_WATCH, .stream = STREAM_DELTAS});
    room_receive(room, &(struct message){.kind = MESSAGE_WATCH, .stream = STREAM_TURNS});
    deliver(room, &viewer);
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        if (has_painters) {
            live_room_paint(room);
        }
        room_tick(room);
        deliver(room, &viewer);
    }
    assert(viewer.replica.cursors.count == (has_painters ? PAINTER_COUNT : 0));
    room_destroy(room);
    frame_decoder_free(&viewer.decoder);
    replica_free(&viewer.replica);
    buffer_free(&viewer.body);
    return (struct sample){viewer.bytes[STREAM_TURNS] / 1000 / seconds,
                           viewer.bytes[STREAM_DELTAS] / 1000 / seconds};
}

struct sample measure_painters_turns(void)
{
    enum { WARM_UP_SECONDS = 30, SECONDS = 20 };
    struct world *world = eight_painters_create();
    for (int tick = 0; tick < WARM_UP_SECONDS * TICKS_PER_SECOND; tick++) {
        eight_painters_step(world);
    }
    return compare_streams(world, true, SECONDS);
}

struct sample measure_avalanche_turns(void)
{
    return compare_streams(avalanche_create(), false, SCENE_TICKS / TICKS_PER_SECOND);
}

struct sample measure_birds_turns(void)
{
    enum { BIRDS = 10000, SECONDS = 5 };
    struct world *world = create_world(DEFAULT_WIDTH, DEFAULT_HEIGHT);
    const struct birds_command all = {
        {DEFAULT_WIDTH / 2, DEFAULT_HEIGHT / 2}, DEFAULT_WIDTH, BIRDS};
    apply_command(world, &(struct command){COMMAND_BIRDS, .birds = all}, 0);
    return compare_streams(world, false, SECONDS);
}
