/* Publishes a room's world as snapshots and turns, while anyone watches. */
#pragma once

#include "base/message.h"
#include "codec/frame/frame_commands.h"
#include "room/streams/cursors.h"

enum { TURN_STREAMS = STREAM_COUNT - STREAM_TURNS };

struct room;
struct snapshot_job;

struct turn_stream {
    const struct pace *pace; /* NULL while nobody watches */
    uint64_t tick;           /* of the last frame */
    bool wants_keyframe;
    bool has_new_world; /* no turn leads to it, so the next frame is a snapshot */
    struct snapshot_job *job;
    struct turn_writer writer;
    struct sent_cursors cursors;
    struct deflater *deflater;
    struct buffer body;
    struct buffer frame;
};

void turn_stream_watch(struct room *room, enum stream name);
void turn_stream_unwatch(struct room *room, enum stream name);
void turn_streams_free(struct room *room);

/* Hears of each event as it is logged. */
void turn_streams_note(struct room *room, const struct event *event);

/* Sends the frames that are due at the world's tick. `is_urgent` ends a quiet turn early. */
void turn_streams_publish(struct room *room, bool is_urgent);
