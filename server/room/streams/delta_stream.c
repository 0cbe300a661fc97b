#include "room/streams/delta_stream.h"

#include <string.h>

#include "base/memory.h"
#include "codec/frame/frame_deflate.h"
#include "codec/frame/frame_encoder.h"
#include "codec/frame/frame_figures.h"
#include "codec/frame/frame_heat.h"

enum { TICKS_PER_HEAT_SAMPLE = TICKS_PER_SECOND / 4 };

static void catch_up(struct delta_stream *stream, const struct picture *now, struct row_range rows)
{
    const size_t width = (size_t)now->width;
    memcpy(&stream->picture.cells[rows.first * width], &now->cells[rows.first * width],
           (size_t)(rows.end - rows.first) * width);
    stream->checksum = picture_checksum(now);
}

static void sample_heat(struct delta_stream *stream, struct heat_layer *layer)
{
    struct world *world = stream->context->world;
    world_heat_picture(world, &stream->exact_heat);
    heat_layer_sample(layer, world_picture(world), &stream->exact_heat);
    stream->heat_tick = world_tick(world);
}

static void put_heat_changes(struct delta_stream *stream)
{
    sample_heat(stream, &stream->next_heat);
    frame_put_heat(&stream->body, &stream->heat, &stream->next_heat);
    heat_layer_copy(&stream->heat, &stream->next_heat);
}

static void publish_delta(struct delta_stream *stream, bool is_forced)
{
    const struct picture *now = world_picture(stream->context->world);
    struct row_range rows = world_take_changed_rows(stream->context->world);
    if (stream->has_new_world) {
        rows = (struct row_range){.first = 0, .end = now->height};
    }
    stream->body.size = 0;
    frame_put_delta_cells(&stream->body, &stream->picture, now, rows);
    if (stream->body.size > 0) {
        catch_up(stream, now, rows);
    }
    const uint64_t tick = world_tick(stream->context->world);
    world_figures(stream->context->world, MAX_FRAME_BIRDS, &stream->next_figures);
    frame_put_figures(&stream->body, &stream->figures, &stream->next_figures, tick - stream->tick);
    cursors_put_changes(stream->live_cursors, &stream->cursors, &stream->body);
    if (stream->has_new_world || tick - stream->heat_tick >= TICKS_PER_HEAT_SAMPLE) {
        put_heat_changes(stream);
    }
    stream->has_new_world = false;
    if (stream->body.size == 0 && !is_forced) {
        return;
    }
    figures_copy(&stream->figures, &stream->next_figures);
    const struct frame_header header = {.kind = FRAME_DELTA,
                                        .tick = tick,
                                        .span = tick - stream->tick,
                                        .checksum = stream->checksum};
    stream->frame.size = 0;
    frame_pack(&stream->frame, stream->deflater, header, buffer_bytes(&stream->body));
    const struct message fields = {
        .kind = MESSAGE_FRAME, .stream = STREAM_DELTAS, .tick = tick, .span = header.span};
    context_send(stream->context, &fields, buffer_bytes(&stream->frame));
    stream->tick = tick;
    stream->is_owed = false;
}

struct keyframe_job {
    struct job job;
    struct delta_stream *stream; /* for the room's thread alone */
    struct frame_header header;
    struct picture picture;
    struct figures figures;
    struct heat_layer heat;
    struct cursors cursors;
    struct buffer frame;
};

static void make_keyframe(struct job *job)
{
    struct keyframe_job *it = (struct keyframe_job *)job;
    struct buffer body = {0};
    struct deflater *deflater = deflater_create();
    frame_put_keyframe_cells(&body, &it->picture);
    frame_put_figures(&body, &(struct figures){0}, &it->figures, 0);
    frame_put_cursors(&body, &(struct cursors){0}, &it->cursors);
    struct heat_layer cold = heat_layer_create(it->picture.width, it->picture.height);
    frame_put_heat(&body, &cold, &it->heat);
    heat_layer_free(&cold);
    frame_pack(&it->frame, deflater, it->header, buffer_bytes(&body));
    deflater_destroy(deflater);
    buffer_free(&body);
    picture_free(&it->picture);
    figures_free(&it->figures);
    heat_layer_free(&it->heat);
}

static void finish_keyframe(struct job *job)
{
    struct keyframe_job *it = (struct keyframe_job *)job;
    struct delta_stream *stream = it->stream;
    stream->is_making_keyframe = false;
    /* If the stream was stopped and started meanwhile, no frames lead on from this one. */
    if (stream->is_watched && stream->first_tick <= it->header.tick) {
        const struct message fields = {
            .kind = MESSAGE_KEYFRAME, .stream = STREAM_DELTAS, .tick = it->header.tick};
        context_send(stream->context, &fields, buffer_bytes(&it->frame));
    }
    buffer_free(&it->frame);
    free(it);
    if (stream->wants_keyframe) {
        delta_stream_watch(stream);
    }
}

static void start_stream(struct delta_stream *stream, struct world *world)
{
    stream->is_watched = true;
    stream->picture = picture_clone(world_picture(world));
    stream->checksum = picture_checksum(&stream->picture);
    world_figures(world, MAX_FRAME_BIRDS, &stream->figures);
    stream->heat = heat_layer_create(stream->picture.width, stream->picture.height);
    stream->next_heat = heat_layer_create(stream->picture.width, stream->picture.height);
    sample_heat(stream, &stream->heat);
    stream->first_tick = stream->looked_tick = stream->tick = world_tick(world);
    stream->deflater = deflater_create();
    world_take_changed_rows(world);
}

void delta_stream_watch(struct delta_stream *stream)
{
    if (!stream->is_watched) {
        start_stream(stream, stream->context->world);
    }
    stream->wants_keyframe = stream->is_making_keyframe;
    if (stream->is_making_keyframe) {
        return;
    }
    if (stream->tick < world_tick(stream->context->world)) {
        publish_delta(stream, true);
    }
    struct keyframe_job *job = allocate(1, sizeof *job);
    *job = (struct keyframe_job){
        .job = {.run = make_keyframe, .finish = finish_keyframe},
        .stream = stream,
        .header = {.kind = FRAME_KEYFRAME, .tick = stream->tick, .checksum = stream->checksum},
        .picture = picture_clone(&stream->picture),
        .heat = heat_layer_create(stream->picture.width, stream->picture.height),
        .cursors = stream->cursors.sent,
    };
    figures_copy(&job->figures, &stream->figures);
    heat_layer_copy(&job->heat, &stream->heat);
    stream->is_making_keyframe = true;
    context_add_job(stream->context, &job->job);
}

void delta_stream_unwatch(struct delta_stream *stream)
{
    if (stream->is_watched) {
        picture_free(&stream->picture);
        figures_free(&stream->figures);
        figures_free(&stream->next_figures);
        heat_layer_free(&stream->heat);
        heat_layer_free(&stream->next_heat);
        heat_picture_free(&stream->exact_heat);
        deflater_destroy(stream->deflater);
        buffer_free(&stream->body);
        buffer_free(&stream->frame);
        *stream = (struct delta_stream){.context = stream->context,
                                        .live_cursors = stream->live_cursors,
                                        .is_making_keyframe = stream->is_making_keyframe};
    }
}

void delta_stream_note_new_world(struct delta_stream *stream)
{
    stream->is_owed = stream->has_new_world = true;
}

void delta_stream_tick(struct delta_stream *stream)
{
    const struct room_context *context = stream->context;
    const uint64_t tick = world_tick(context->world);
    const uint64_t span = ticks_at_pace(context, context->policy.ticks_per_frame);
    if (stream->is_watched && tick / span != stream->looked_tick / span) {
        const bool is_silent = tick - stream->tick >= ticks_at_pace(context, TICKS_PER_SECOND);
        publish_delta(stream, stream->is_owed || is_silent);
    }
    stream->looked_tick = tick;
}
