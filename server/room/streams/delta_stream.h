/* Publishes a room's picture, figures and heat as keyframes and deltas, while anyone watches. */
#pragma once

#include "base/bytes.h"
#include "codec/frame/heat_layer.h"
#include "room/streams/cursors.h"
#include "sim/figures.h"
#include "sim/picture.h"

/* It starts with these two set, and the rest zeroes. */
struct delta_stream {
    struct room_context *context;
    const struct live_cursors *live_cursors;

    bool is_watched;
    bool is_owed; /* a frame is due even if nothing changed, so that clients reach an acked tick */
    bool has_new_world; /* any row may differ from the last frame */
    bool is_making_keyframe;
    bool wants_keyframe;    /* one was asked for while another was being made */
    struct picture picture; /* as of the last frame */
    struct figures figures; /* likewise */
    struct figures next_figures;
    struct heat_layer heat; /* as of the last frame */
    struct heat_layer next_heat;
    struct heat_picture exact_heat;
    uint64_t heat_tick; /* when it was last sampled */
    struct sent_cursors cursors;
    uint64_t tick;
    uint64_t looked_tick; /* when it was last asked whether a frame is due */
    uint64_t checksum;
    uint64_t first_tick; /* where the frames have run without a gap from */
    struct deflater *deflater;
    struct buffer body;
    struct buffer frame;
};

void delta_stream_watch(struct delta_stream *stream);
void delta_stream_unwatch(struct delta_stream *stream);

/* For when a restore has replaced the world. */
void delta_stream_note_new_world(struct delta_stream *stream);

/* Sends a delta if one has fallen due since the last call. */
void delta_stream_tick(struct delta_stream *stream);
