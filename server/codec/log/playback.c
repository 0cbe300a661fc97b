#include "codec/log/playback.h"

#include <assert.h>
#include <inttypes.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/log/log_cursor.h"
#include "codec/snapshot/snapshot.h"

/* So few ticks are stepped sooner than a snapshot is looked for. */
enum { NEAR_TICKS = 16 };

/* Work, in cells visited. */
enum {
    FREE_WORK = 1 << 30,
    WORK_A_BYTE = 1 << 16,
    LEAST_EVENT_WORK = 1 << 10,
    LEAST_WORLD_WORK = 1 << 18, /* even a tiny world can be full of birds */
    HASHED_CELLS_A_VISIT = 8,
};

/* Whoever wrote a check that passes has stepped up to it too, so that work is not counted. Even the
   biggest room writes one more often than this. */
enum { VOUCHED_TICKS = 20 * TICKS_PER_SECOND };

struct playback {
    struct playback_options options;
    struct log_cursor log;
    struct stored_snapshot snapshot;
    struct world *world;
    uint64_t tick;    /* the last that is complete */
    bool is_mid_tick; /* a step failed, and may have left some of its tick done */
    int64_t work;
    int64_t unchecked_ticks;
};

int64_t playback_work_limit(size_t file_bytes)
{
    return FREE_WORK + (int64_t)file_bytes * WORK_A_BYTE;
}

struct playback *playback_create(struct history *history, const struct playback_options *options)
{
    struct playback *playback = allocate(1, sizeof *playback);
    playback->options = options != NULL ? *options : (struct playback_options){0};
    playback->log.history = history;
    return playback;
}

void playback_destroy(struct playback *playback)
{
    if (playback != NULL) {
        log_cursor_free(&playback->log);
        buffer_free(&playback->snapshot.bytes);
        world_destroy(playback->world);
        free(playback);
    }
}

static bool find_snapshot(struct playback *playback, uint64_t latest_tick, struct error *error)
{
    struct history *history = playback->log.history;
    return history->read_snapshot(history, latest_tick, &playback->snapshot, error);
}

static bool is_same_size(struct world *one, struct world *other)
{
    return world_picture(one)->width == world_picture(other)->width &&
           world_picture(one)->height == world_picture(other)->height;
}

/* The world of the snapshot that was found, which must be that of `tick`. Whoever draws a playback
   relies on its size never changing. */
static struct world *open_snapshot(struct playback *playback, uint64_t tick, struct error *error)
{
    struct world *world = snapshot_read(buffer_bytes(&playback->snapshot.bytes), error);
    if (world == NULL) {
        error_prefix(error, "tick %" PRIu64, playback->snapshot.tick);
    } else if (world_tick(world) != tick ||
               (playback->world != NULL && !is_same_size(world, playback->world))) {
        error_set(error, "bad_log", "the snapshot of tick %" PRIu64 " is missing, or is another's",
                  tick);
        world_destroy(world);
        world = NULL;
    }
    return world;
}

static bool load_snapshot(struct playback *playback, uint64_t tick, struct error *error)
{
    struct world *world = open_snapshot(playback, tick, error);
    if (world != NULL) {
        world_destroy(playback->world);
        playback->world = world;
    }
    return world != NULL;
}

static bool check(const struct playback *playback, uint64_t recorded, const char *source,
                  struct error *error)
{
    const uint64_t stepped = state_checksum(playback->world);
    return stepped == recorded ||
           FAIL(error, "diverged",
                "the replay diverges at tick %" PRIu64 ": the state's checksum is %016" PRIx64
                ", and the %s has %016" PRIx64,
                world_tick(playback->world), stepped, source, recorded);
}

static void step_to(struct world *world, uint64_t tick)
{
    if (world_tick(world) < tick) {
        world_step(world);
    }
}

static int64_t world_work(const struct world *world)
{
    return max_int(world_cell_count(world), LEAST_WORLD_WORK);
}

static int64_t event_work(const struct world *world, const struct event *event)
{
    switch (event->kind) {
    case EVENT_COMMAND:
        return world_command_cost(world, &event->command);
    case EVENT_RESTORE:
        return world_work(world);
    case EVENT_CHECK:
        return world_work(world) / HASHED_CELLS_A_VISIT;
    default:
        return 0;
    }
}

static bool spend(struct playback *playback, int64_t work, struct error *error)
{
    playback->work += work;
    return playback->options.work_limit == 0 || playback->work <= playback->options.work_limit ||
           FAIL(error, "too_costly",
                "by tick %" PRIu64 " it asks for far more work than a recording of its size should",
                playback->tick + 1);
}

static bool play_event(struct playback *playback, const struct event *event, struct error *error)
{
    struct error refusal;
    switch (event->kind) {
    case EVENT_COMMAND:
        if (world_tick(playback->world) == event->tick) {
            return FAIL(error, "bad_log", "the log has a command after the step of tick %" PRIu64,
                        event->tick);
        }
        /* One that does not fit changes nothing, as it did when it was logged. */
        (void)world_apply(playback->world, &event->command, event->tick, &refusal);
        return true;
    case EVENT_RESTORE:
        return find_snapshot(playback, event->tick, error) &&
               load_snapshot(playback, event->tick, error);
    case EVENT_CHECK:
        step_to(playback->world, event->tick);
        playback->unchecked_ticks = 0;
        return check(playback, event->state_checksum, "log", error);
    default:
        return true;
    }
}

/* The snapshot that a seek starts from already holds what its own tick did to the world. */
static bool play_events(struct playback *playback, uint64_t tick, bool is_from_snapshot,
                        struct error *error)
{
    const struct event *event = &playback->log.event;
    enum reading reading = READ_OK;
    while ((reading = log_cursor_peek(&playback->log, tick, error)) == READ_OK) {
        if (!is_from_snapshot || (event->kind != EVENT_COMMAND && event->kind != EVENT_RESTORE)) {
            if (!spend(playback, LEAST_EVENT_WORK + event_work(playback->world, event), error) ||
                !play_event(playback, event, error)) {
                return false;
            }
            if (playback->options.on_event != NULL) {
                playback->options.on_event(playback->options.context, event);
            }
        }
        log_cursor_advance(&playback->log);
    }
    return reading == READ_END;
}

static bool check_range(const struct history *history, uint64_t tick, struct error *error)
{
    return (tick >= history->first_tick && tick <= history->last_tick) ||
           FAIL(error, "out_of_range",
                "there is no tick %" PRIu64 ": the history runs from %" PRIu64 " to %" PRIu64, tick,
                history->first_tick, history->last_tick);
}

bool playback_step(struct playback *playback, struct error *error)
{
    assert(playback->world != NULL);
    const uint64_t tick = playback->tick + 1;
    const bool is_vouched = ++playback->unchecked_ticks <= VOUCHED_TICKS;
    if (!check_range(playback->log.history, tick, error) ||
        !spend(playback, is_vouched ? 0 : world_work(playback->world), error)) {
        return false;
    }
    playback->is_mid_tick = !play_events(playback, tick, false, error);
    if (playback->is_mid_tick) {
        return false;
    }
    step_to(playback->world, tick);
    playback->tick = tick;
    return true;
}

static bool jump_to_snapshot(struct playback *playback, struct error *error)
{
    const uint64_t tick = playback->snapshot.tick;
    if (!load_snapshot(playback, tick, error)) {
        return false;
    }
    playback->tick = tick;
    playback->is_mid_tick = false;
    log_cursor_reset(&playback->log);
    if (playback->options.on_jump != NULL) {
        playback->options.on_jump(playback->options.context);
    }
    if (!play_events(playback, tick, true, error)) {
        playback->tick = UINT64_MAX; /* past every tick, so that the next seek jumps again */
        return false;
    }
    return true;
}

bool playback_approach(struct playback *playback, uint64_t tick, struct error *error)
{
    if (!check_range(playback->log.history, tick, error)) {
        return false;
    }
    const bool is_ahead = playback->world != NULL &&
                          (playback->is_mid_tick ? tick > playback->tick : tick >= playback->tick);
    if (is_ahead && tick - playback->tick <= NEAR_TICKS) {
        return true;
    }
    return find_snapshot(playback, tick, error) &&
           ((is_ahead && playback->snapshot.tick <= playback->tick) ||
            jump_to_snapshot(playback, error));
}

bool playback_seek(struct playback *playback, uint64_t tick, struct error *error)
{
    const struct history *history = playback->log.history;
    bool is_well = playback_approach(playback, tick, error);
    while (is_well && playback->tick < tick) {
        is_well =
            (history->may_seek_on == NULL || history->may_seek_on(history->seek_context, error)) &&
            playback_step(playback, error);
    }
    return is_well;
}

bool playback_check_snapshot(struct playback *playback, struct error *error)
{
    struct world *stored = find_snapshot(playback, playback->tick, error)
                               ? open_snapshot(playback, playback->tick, error)
                               : NULL;
    const bool agrees =
        stored != NULL && check(playback, state_checksum(stored), "snapshot", error);
    world_destroy(stored);
    return agrees;
}

struct world *playback_world(struct playback *playback)
{
    return playback->world;
}

struct world *playback_take_world(struct playback *playback)
{
    struct world *world = playback->world;
    playback->world = NULL;
    return world;
}
