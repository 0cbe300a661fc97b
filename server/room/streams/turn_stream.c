#include "room/streams/turn_stream.h"

#include "base/memory.h"
#include "codec/frame/frame_deflate.h"
#include "codec/snapshot/snapshot.h"
#include "room/state.h"

/* How many ticks a turn holds. A replica may step no further than its last turn, so even turns
   that hold nothing else must come often and evenly. */
static const struct pace {
    enum stream name;
    uint64_t busy_ticks;
    uint64_t quiet_ticks;
} paces[TURN_STREAMS] = {
    {STREAM_TURNS, TICKS_PER_BUSY_TURN, TICKS_PER_QUIET_TURN},
};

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

static void publish_turn(struct room *room, struct turn_stream *stream)
{
    const uint64_t tick = world_tick(room->world);
    const struct frame_header header = {.kind = FRAME_TURN,
                                        .tick = tick,
                                        .span = tick - stream->tick,
                                        .checksum = state_checksum(room->world)};
    stream->tick = tick;
    stream->body.size = stream->frame.size = 0;
    turn_writer_finish(&stream->writer, &stream->body);
    cursors_put_news(room, &stream->cursors, &stream->body);
    frame_pack(&stream->frame, stream->deflater, header, buffer_bytes(&stream->body));
    const struct message fields = {
        .kind = MESSAGE_FRAME, .stream = stream->pace->name, .tick = tick, .span = header.span};
    const bool must_wait = stream->job != NULL && stream->job->span > 0;
    message_list_add(must_wait ? &stream->job->held : &room->outbox,
                     message_create(room->record.name, &fields, buffer_bytes(&stream->frame)));
}

static void compress_snapshot(struct job *job)
{
    struct snapshot_job *it = (struct snapshot_job *)job;
    struct deflater *deflater = deflater_create();
    frame_pack(&it->frame, deflater, it->header, buffer_bytes(&it->body));
    deflater_destroy(deflater);
    buffer_free(&it->body);
}

static void send_snapshot(struct room *room, const struct snapshot_job *it, enum message_kind kind)
{
    const struct message fields = {.kind = kind,
                                   .stream = it->stream->pace->name,
                                   .tick = it->header.tick,
                                   .span = kind == MESSAGE_FRAME ? it->span : 0};
    room_send(room, &fields, buffer_bytes(&it->frame));
}

static void finish_snapshot(struct job *job, struct room *room)
{
    struct snapshot_job *it = (struct snapshot_job *)job;
    if (it->span > 0) {
        send_snapshot(room, it, MESSAGE_FRAME);
        message_list_move(&room->outbox, &it->held);
    }
    if (it->is_keyframe) {
        send_snapshot(room, it, MESSAGE_KEYFRAME);
    }
    it->stream->job = NULL;
    buffer_free(&it->frame);
    free(it);
}

static void start_snapshot(struct room *room, struct turn_stream *stream)
{
    const uint64_t tick = world_tick(room->world);
    struct snapshot_job *job = allocate(1, sizeof *job);
    *job = (struct snapshot_job){
        .job = {.run = compress_snapshot, .finish = finish_snapshot},
        .header = {.kind = FRAME_SNAPSHOT, .tick = tick, .checksum = state_checksum(room->world)},
        .stream = stream,
        .is_keyframe = stream->wants_keyframe,
        .span = tick - stream->tick,
    };
    frame_put_cursors(&job->body, &(struct cursors){0}, &stream->cursors.sent);
    const size_t mark = section_begin(&job->body, SECTION_WORLD);
    snapshot_write(&job->body, room->world);
    section_end(&job->body, mark);
    turn_writer_restart(&stream->writer);
    stream->tick = tick;
    stream->wants_keyframe = stream->has_new_world = false;
    stream->job = job;
    room_add_job(room, &job->job);
}

static void publish(struct room *room, struct turn_stream *stream, bool is_urgent)
{
    const uint64_t tick = world_tick(room->world);
    const bool is_busy = is_urgent || stream->wants_keyframe || stream->writer.commands.size > 0;
    const uint64_t span = is_busy ? stream->pace->busy_ticks : stream->pace->quiet_ticks;
    if (!stream->has_new_world && tick - stream->tick >= span) {
        publish_turn(room, stream);
    }
    /* A keyframe lies between two turns. */
    if (stream->job == NULL &&
        (stream->has_new_world || (stream->wants_keyframe && stream->tick == tick))) {
        start_snapshot(room, stream);
    }
}

void turn_streams_publish(struct room *room, bool is_urgent)
{
    for (int i = 0; i < TURN_STREAMS; i++) {
        if (room->turns[i].pace != NULL) {
            publish(room, &room->turns[i], is_urgent);
        }
    }
}

void turn_streams_note(struct room *room, const struct event *event)
{
    for (struct turn_stream *it = room->turns; it < room->turns + TURN_STREAMS; it++) {
        if (it->pace != NULL && event->kind == EVENT_RESTORE) {
            it->has_new_world = true;
        } else if (it->pace != NULL && event->kind == EVENT_COMMAND) {
            turn_writer_add(&it->writer, event->tick - it->tick - 1, event->player,
                            &event->command);
        }
    }
}

void turn_stream_watch(struct room *room, enum stream name)
{
    struct turn_stream *stream = &room->turns[name - STREAM_TURNS];
    if (stream->pace == NULL) {
        stream->pace = &paces[name - STREAM_TURNS];
        stream->tick = world_tick(room->world);
        stream->deflater = deflater_create();
    }
    stream->wants_keyframe = true;
    publish(room, stream, false);
}

void turn_stream_unwatch(struct room *room, enum stream name)
{
    struct turn_stream *stream = &room->turns[name - STREAM_TURNS];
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
    *stream = (struct turn_stream){.job = stream->job};
}

void turn_streams_free(struct room *room)
{
    for (int i = 0; i < TURN_STREAMS; i++) {
        turn_stream_unwatch(room, paces[i].name);
    }
}
