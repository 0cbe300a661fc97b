/* Publishes a room's world as snapshots and turns, while anyone watches. */
#pragma once

#include "base/message.h"
#include "codec/frame/frame_commands.h"
#include "room/streams/cursors.h"

struct snapshot_job;

/* It starts with these two set, and the rest zeroes. */
struct turn_stream {
    struct room_context *context;
    const struct live_cursors *live_cursors;

    bool is_watched;
    uint64_t tick; /* of the last frame */
    bool wants_keyframe;
    bool has_new_world; /* no turn leads to it, so the next frame is a snapshot */
    struct snapshot_job *job;
    struct turn_writer writer;
    struct sent_cursors cursors;
    struct deflater *deflater;
    struct buffer body;
    struct buffer frame;
};

void turn_stream_watch(struct turn_stream *stream);
void turn_stream_unwatch(struct turn_stream *stream);

/* Hears of each command as it is logged. */
void turn_stream_note_command(struct turn_stream *stream, const struct event *event);

/* For when a restore has replaced the world. */
void turn_stream_note_new_world(struct turn_stream *stream);

/* Sends the frames that are due at the world's tick. `is_urgent` ends a quiet turn early. */
void turn_stream_publish(struct turn_stream *stream, bool is_urgent);
