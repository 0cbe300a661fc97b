/* How long an undo takes to show, in a real room with eight painters or a heavy scene. */
#include <assert.h>
#include <stdlib.h>

#include "eight_painters.h"
#include "live_room.h"
#include "rows.h"

enum { UNDOER = PAINTER_COUNT + 1, STROKE_AGE_TICKS = 5 * TICKS_PER_SECOND };

struct trial {
    struct room *room;
    bool has_painters;
};

static void play_tick(const struct trial *trial)
{
    if (trial->has_painters) {
        live_room_paint(trial->room);
    }
    live_room_tick(trial->room);
    struct message_list messages = {0};
    room_take_messages(trial->room, &messages);
    message_list_free(&messages);
}

static void play_until(const struct trial *trial, uint64_t tick)
{
    while (world_tick(room_world(trial->room)) < tick) {
        play_tick(trial);
    }
}

static bool has_stroke(struct room *room)
{
    struct world *world = room_world(room);
    return world_picture(world)->cells[20 * DEFAULT_WIDTH + 300] == material_named(world, "wall");
}

/* The room ticks as often as it would have while the jobs ran, so they have that to catch up on. */
static double time_undo(const struct trial *trial)
{
    const double tick_seconds = 1.0 / TICKS_PER_SECOND;
    double job_seconds = 0;
    int ticks = 0;
    live_room_send(trial->room, MESSAGE_INPUT, UNDOER, "{\"type\":\"undo\",\"seq\":2}");
    play_tick(trial);
    for (struct job *job = NULL; (job = room_take_job(trial->room)) != NULL;) {
        const double start = cpu_seconds();
        job->run(job);
        job_seconds += cpu_seconds() - start;
        for (; (ticks + 1) * tick_seconds < job_seconds; ticks++) {
            play_tick(trial);
        }
        job->finish(job);
    }
    assert(has_stroke(trial->room));
    const double start = cpu_seconds();
    play_tick(trial);
    assert(!has_stroke(trial->room));
    /* A whole tick before the request's turn, and the longest wait for a frame after the swap. */
    return (1 + ticks + TICKS_PER_FRAME) * tick_seconds + cpu_seconds() - start;
}

/* Takes over the world. */
static double undo_milliseconds(struct world *world, bool has_painters, uint64_t stroke_tick)
{
    const struct trial trial = {live_room_open(world, UNDOER), has_painters};
    play_until(&trial, stroke_tick - 1);
    live_room_send(trial.room, MESSAGE_INPUT, UNDOER,
                   "{\"type\":\"brush\",\"seq\":1,\"material\":\"wall\",\"replace\":true,"
                   "\"points\":[[250,20],[350,20]]}");
    play_until(&trial, stroke_tick + STROKE_AGE_TICKS);
    const double seconds = time_undo(&trial);
    room_destroy(trial.room);
    return 1000 * seconds;
}

/* The stroke is just too early for a stored snapshot. */
struct sample measure_undo(void)
{
    return (struct sample){undo_milliseconds(eight_painters_create(), true, 40 * TICKS_PER_SECOND),
                           200};
}

/* The five seconds are the scene's busiest. */
static struct sample measure_in_scene(const char *scene, uint64_t stroke_seconds)
{
    return (struct sample){
        undo_milliseconds(create_scene(scene), false, stroke_seconds * TICKS_PER_SECOND), 300};
}

struct sample measure_undo_demolition(void)
{
    return measure_in_scene("demolition", 18);
}

struct sample measure_undo_volcano(void)
{
    return measure_in_scene("volcano", 17);
}
