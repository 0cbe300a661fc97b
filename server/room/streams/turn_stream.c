#include "room/streams/turn_stream.h"

#include "base/memory.h"
#include "codec/frame/frame_deflate.h"
#include "codec/snapshot/snapshot.h"

/* Compresses a snapshot: as a keyframe for those who wait for one, as the frame that brings a new
   world to those who follow, or as both. */
struct snapshot_job {
    struct job job;
    struct frame_header header;
    struct buffer body;
    struct buffer frame;

    /* The room's thread alone uses the rest. */
    struct turn_stream *stream;
    bool is_keyframe;
    uint64_t span;            /* from the frame before; 0 unless it is a frame of the stream */
    struct message_list held; /* the turns that must not overtake it */
};

static void publish_turn(struct turn_stream *stream)
{
    const uint64_t tick = world_tick(stream->context->world);
    const struct frame_header header = {.kind = FRAME_TURN,
                                        .tick = tick,
                                        .span = tick - stream->tick,
                                        .checksum = state_checksum(stream->context->world)};
    stream->tick = tick;
    stream->body.size = stream->frame.size = 0;
    turn_writer_finish(&stream->writer, &stream->body);
    cursors_put_changes(stream->live_cursors, &stream->cursors, &stream->body);
    frame_pack(&stream->frame, stream->deflater, header, buffer_bytes(&stream->body));
    const struct message fields = {
        .kind = MESSAGE_FRAME, .stream = STREAM_TURNS, .tick = tick, .span = header.span};
    const bool must_wait = stream->job != NULL && stream->job->span > 0;
    message_list_add(
        must_wait ? &stream->job->held : &stream->context->outbox,
        message_create(stream->context->record.name, &fields, buffer_bytes(&stream->frame)));
}

static void compress_snapshot(struct job *job)
{
    struct snapshot_job *it = (struct snapshot_job *)job;
    struct deflater *deflater = deflater_create();
    frame_pack(&it->frame, deflater, it->header, buffer_bytes(&it->body));
    deflater_destroy(deflater);
    buffer_free(&it->body);
}

static void send_snapshot(const struct snapshot_job *it, enum message_kind kind)
{
    const struct message fields = {.kind = kind,
                                   .stream = STREAM_TURNS,
                                   .tick = it->header.tick,
                                   .span = kind == MESSAGE_FRAME ? it->span : 0};
    context_send(it->stream->context, &fields, buffer_bytes(&it->frame));
}

static void finish_snapshot(struct job *job)
{
    struct snapshot_job *it = (struct snapshot_job *)job;
    if (it->span > 0) {
        send_snapshot(it, MESSAGE_FRAME);
        message_list_move(&it->stream->context->outbox, &it->held);
    }
    if (it->is_keyframe) {
        send_snapshot(it, MESSAGE_KEYFRAME);
    }
    it->stream->job = NULL;
    buffer_free(&it->frame);
    free(it);
}

static void start_snapshot(struct turn_stream *stream)
{
    const uint64_t tick = world_tick(stream->context->world);
    struct snapshot_job *job = allocate(1, sizeof *job);
    *job = (struct snapshot_job){
        .job = {.run = compress_snapshot, .finish = finish_snapshot},
        .header = {.kind = FRAME_SNAPSHOT,
                   .tick = tick,
                   .checksum = state_checksum(stream->context->world)},
        .stream = stream,
        .is_keyframe = stream->wants_keyframe,
        .span = tick - stream->tick,
    };
    frame_put_cursors(&job->body, &(struct cursors){0}, &stream->cursors.sent);
    const size_t mark = section_begin(&job->body, SECTION_WORLD);
    snapshot_write(&job->body, stream->context->world);
    section_end(&job->body, mark);
    turn_writer_restart(&stream->writer);
    stream->tick = tick;
    stream->wants_keyframe = stream->has_new_world = false;
    stream->job = job;
    context_add_job(stream->context, &job->job);
}

void turn_stream_publish(struct turn_stream *stream, bool is_urgent)
{
    if (!stream->is_watched) {
        return;
    }
    const uint64_t tick = world_tick(stream->context->world);
    const bool is_busy = is_urgent || stream->wants_keyframe || stream->writer.commands.size > 0;
    const uint64_t span =
        ticks_at_pace(stream->context, is_busy ? TICKS_PER_BUSY_TURN : TICKS_PER_QUIET_TURN);
    if (!stream->has_new_world && tick - stream->tick >= span) {
        publish_turn(stream);
    }
    /* A keyframe lies between two turns. */
    if (stream->job == NULL &&
        (stream->has_new_world || (stream->wants_keyframe && stream->tick == tick))) {
        start_snapshot(stream);
    }
}

void turn_stream_note_command(struct turn_stream *stream, const struct event *event)
{
    if (stream->is_watched) {
        turn_writer_add(&stream->writer, event->tick - stream->tick - 1, event->player,
                        &event->command);
    }
}

void turn_stream_note_new_world(struct turn_stream *stream)
{
    stream->has_new_world = stream->is_watched;
}

void turn_stream_watch(struct turn_stream *stream)
{
    if (!stream->is_watched) {
        stream->is_watched = true;
        stream->tick = world_tick(stream->context->world);
        stream->deflater = deflater_create();
    }
    stream->wants_keyframe = true;
    turn_stream_publish(stream, false);
}

void turn_stream_unwatch(struct turn_stream *stream)
{
    /* Even if the stream starts again, no turns will lead on from the snapshot being made. */
    if (stream->job != NULL) {
        stream->job->is_keyframe = false;
        stream->job->span = 0;
        message_list_free(&stream->job->held);
    }
    turn_writer_free(&stream->writer);
    deflater_destroy(stream->deflater);
    buffer_free(&stream->body);
    buffer_free(&stream->frame);
    *stream = (struct turn_stream){
        .context = stream->context, .live_cursors = stream->live_cursors, .job = stream->job};
}
