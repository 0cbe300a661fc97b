/* How long an undo takes to show, in a real room with eight painters. */
#include <assert.h>
#include <stdlib.h>

#include "eight_painters.h"
#include "live_room.h"
#include "rows.h"

enum {
    /* Just too early for a snapshot or a checkpoint, which is the worst case. */
    STROKE_TICK = 40 * TICKS_PER_SECOND,
    UNDO_TICK = STROKE_TICK + 5 * TICKS_PER_SECOND,
    UNDOER = PAINTER_COUNT + 1,
    TARGET_MS = 200,
};

static void play_tick(struct room *room)
{
    live_room_paint(room);
    room_tick(room);
    struct message_list messages = {0};
    room_take_messages(room, &messages);
    message_list_free(&messages);
}

static void play_until(struct room *room, uint64_t tick)
{
    while (world_tick(room_world(room)) < tick) {
        play_tick(room);
    }
}

static bool has_stroke(struct room *room)
{
    struct world *world = room_world(room);
    return world_picture(world)->cells[150 * DEFAULT_WIDTH + 300] == material_named(world, "wall");
}

/* The room ticks as often as it would have while the jobs ran, so they have that to catch up on. */
static double time_undo(struct room *room)
{
    const double tick_seconds = 1.0 / TICKS_PER_SECOND;
    double job_seconds = 0;
    int ticks = 0;
    live_room_send(room, MESSAGE_INPUT, UNDOER, "{\"type\":\"undo\",\"seq\":2}");
    play_tick(room);
    for (struct job *job = NULL; (job = room_take_job(room)) != NULL;) {
        const double start = cpu_seconds();
        job->run(job);
        job_seconds += cpu_seconds() - start;
        for (; (ticks + 1) * tick_seconds < job_seconds; ticks++) {
            play_tick(room);
        }
        job->finish(job);
    }
    assert(has_stroke(room));
    const double start = cpu_seconds();
    play_tick(room);
    assert(!has_stroke(room));
    /* A whole tick before the request's turn, and the longest wait for a frame after the swap. */
    return (1 + ticks + TICKS_PER_FRAME) * tick_seconds + cpu_seconds() - start;
}

struct sample measure_undo(void)
{
    struct room *room = live_room_open(eight_painters_create(), UNDOER);
    play_until(room, STROKE_TICK - 1);
    live_room_send(room, MESSAGE_INPUT, UNDOER,
                   "{\"type\":\"brush\",\"seq\":1,\"material\":\"wall\",\"replace\":true,"
                   "\"points\":[[250,150],[350,150]]}");
    play_until(room, UNDO_TICK);
    const struct sample sample = {1000 * time_undo(room), TARGET_MS};
    room_destroy(room);
    return sample;
}
