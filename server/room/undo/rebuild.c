#include "room/undo/rebuild.h"

#include <limits.h>

#include "base/memory.h"
#include "codec/log/log_cursor.h"
#include "codec/log/playback.h"
#include "codec/snapshot/snapshot.h"
#include "room/undo/duration.h"
#include "room/undo/removal_plan.h"
#include "sim/conversion.h"
#include "sim/rules/rules.h"

struct rebuild {
    struct history log; /* the history, and then the pages added since; it has no snapshots */
    struct request_outcome *outcomes;
    int count;
    const struct restore_request *request; /* the first, whose cause all share */
    struct history *history;
    bool has_started;
    struct world *world;

    /* A scene. */
    struct world_options options;
    struct rules *rules;

    /* A rewind. */
    struct playback *playback;

    /* An undo or revert. */
    struct removal_plan plan;
    struct log_cursor cursor;
    struct page added_page;
    const struct checkpoints *checkpoints;
    struct checkpoints corrected; /* to replace those of them that it spoils */
};

static bool is_removal(const struct rebuild *rebuild)
{
    return rebuild->request->cause == RESTORE_UNDO || rebuild->request->cause == RESTORE_REVERT;
}

static bool read_page(struct history *log, uint64_t tick, struct page *page, struct error *error)
{
    struct rebuild *it = (struct rebuild *)log;
    if (tick <= it->history->last_tick) {
        return it->history->read_page(it->history, tick, page, error);
    }
    buffer_free(&page->events);
    *page = it->added_page;
    it->added_page = (struct page){0};
    return true;
}

struct rebuild *rebuild_create(const struct restore_request *requests, int count,
                               struct authors authors, struct history *history,
                               struct world *present, const struct checkpoints *checkpoints)
{
    struct rebuild *it = allocate(1, sizeof *it);
    it->outcomes = allocate((size_t)count, sizeof *it->outcomes);
    for (; it->count < count; it->count++) {
        it->outcomes[it->count] =
            (struct request_outcome){.request = requests[it->count],
                                     .restore = {.cause = requests->cause, .stroke = NO_STROKE}};
    }
    it->request = &it->outcomes->request;
    it->history = history;
    it->log = (struct history){history->first_tick, history->last_tick, .read_page = read_page};
    it->cursor.history = &it->log;
    it->rules = rules_copy(world_rules(present), world_rules(present)->source);
    it->options = (struct world_options){.width = world_picture(present)->width,
                                         .height = world_picture(present)->height,
                                         .seed = requests->seed,
                                         .scene = it->request->scene,
                                         .rules = it->rules};
    it->plan = removal_plan_create(history, authors);
    it->checkpoints = checkpoints;
    it->corrected.extra = checkpoints->extra;
    return it;
}

void rebuild_destroy(struct rebuild *rebuild)
{
    if (rebuild->playback != NULL) {
        playback_destroy(rebuild->playback);
    }
    world_destroy(rebuild->world);
    removal_plan_free(&rebuild->plan);
    log_cursor_free(&rebuild->cursor);
    buffer_free(&rebuild->added_page.events);
    checkpoints_free(&rebuild->corrected);
    free(rebuild->rules);
    free(rebuild->outcomes);
    rebuild->history->close(rebuild->history);
    free(rebuild);
}

/* Of the requests that are not refused, or NULL. */
static struct request_outcome *find_furthest(const struct rebuild *rebuild)
{
    struct request_outcome *best = NULL;
    for (struct request_outcome *it = rebuild->outcomes; it < rebuild->outcomes + rebuild->count;
         it++) {
        if (!it->is_refused && (best == NULL || it->restore.from_tick < best->restore.from_tick)) {
            best = it;
        }
    }
    return best;
}

static bool start_removal(struct rebuild *it, struct error *error)
{
    for (struct request_outcome *one = it->outcomes; one < it->outcomes + it->count; one++) {
        one->is_refused =
            !removal_plan_decide(&it->plan, &one->request, &one->restore, &one->error);
    }
    const struct request_outcome *furthest = find_furthest(it);
    if (furthest == NULL) {
        *error = it->outcomes->error;
        return false;
    }
    const struct checkpoint *checkpoint =
        checkpoints_before(it->checkpoints, furthest->restore.from_tick);
    if (checkpoint != NULL) {
        checkpoints_wait_from(&it->corrected, checkpoint->tick);
    }
    struct stored_snapshot snapshot = {0};
    if (removal_plan_find_start(&it->plan, &furthest->restore, checkpoint, &snapshot, error)) {
        it->world = snapshot_read(buffer_bytes(&snapshot.bytes), error);
    }
    buffer_free(&snapshot.bytes);
    return it->world != NULL;
}

static bool start_rewind(struct rebuild *it, struct error *error)
{
    if (it->request->tick < it->history->first_tick) {
        return FAIL(error, "out_of_range",
                    "this room keeps only its last %s, and that moment is earlier",
                    duration_between(it->history->first_tick, it->history->last_tick).text);
    }
    it->outcomes->restore.from_tick = it->request->tick;
    it->playback = playback_create(it->history, &(struct playback_options){0});
    return playback_approach(it->playback, it->request->tick, error);
}

static bool start(struct rebuild *it, struct error *error)
{
    it->has_started = true;
    if (it->request->cause == RESTORE_SCENE) {
        it->world = world_create(&it->options, error);
        return it->world != NULL;
    }
    return is_removal(it) ? start_removal(it, error) : start_rewind(it, error);
}

/* The snapshot of that tick holds what is being taken out, so only its rules are of use. */
static bool change_materials(struct rebuild *it, uint64_t tick, struct error *error)
{
    struct stored_snapshot snapshot = {0};
    struct world *seen = it->history->read_snapshot(it->history, tick, &snapshot, error)
                             ? snapshot_read(buffer_bytes(&snapshot.bytes), error)
                             : NULL;
    struct world *world = seen != NULL ? world_convert(it->world, world_rules(seen), error) : NULL;
    if (world != NULL) {
        world_set_tick(world, tick);
        world_destroy(it->world);
        it->world = world;
    }
    world_destroy(seen);
    buffer_free(&snapshot.bytes);
    return world != NULL;
}

static bool step_without_removed(struct rebuild *it, bool takes_checkpoints, struct error *error)
{
    const uint64_t tick = world_tick(it->world) + 1;
    const struct event *event = &it->cursor.event;
    enum reading reading = READ_OK;
    while ((reading = log_cursor_peek(&it->cursor, tick, error)) == READ_OK) {
        if (event->kind == EVENT_RESTORE && event->restore.cause == RESTORE_MATERIALS) {
            return change_materials(it, tick, error); /* such a tick has no commands or step */
        }
        if (event->kind == EVENT_COMMAND &&
            !removal_plan_excludes(&it->plan, (struct command_place){.player = event->player,
                                                                     .tick = tick,
                                                                     .seq = event->seq,
                                                                     .stroke = event->stroke})) {
            if (takes_checkpoints) {
                checkpoints_offer(&it->corrected, it->world);
                takes_checkpoints = false; /* from here on, the world is within a tick */
            }
            struct error unfit; /* a command that no longer fits does nothing */
            (void)world_apply(it->world, &event->command, tick, &unfit);
        }
        log_cursor_advance(&it->cursor);
    }
    world_step(it->world);
    return reading == READ_END;
}

static bool advance(struct rebuild *rebuild, int ticks, bool takes_checkpoints, struct error *error)
{
    bool is_ok = rebuild->has_started || start(rebuild, error);
    while (is_ok && ticks-- > 0 && rebuild_ticks_left(rebuild, rebuild->log.last_tick) > 0) {
        is_ok = is_removal(rebuild) ? step_without_removed(rebuild, takes_checkpoints, error)
                                    : playback_step(rebuild->playback, error);
    }
    return is_ok;
}

bool rebuild_advance(struct rebuild *rebuild, int ticks, struct error *error)
{
    return advance(rebuild, ticks, true, error);
}

uint64_t rebuild_ticks_left(const struct rebuild *rebuild, uint64_t now)
{
    if (rebuild->playback != NULL) {
        return rebuild->request->tick - world_tick(playback_world(rebuild->playback));
    }
    return is_removal(rebuild) ? now - world_tick(rebuild->world) : 0;
}

bool rebuild_wants_page(const struct rebuild *rebuild)
{
    return is_removal(rebuild) && world_tick(rebuild->world) == rebuild->log.last_tick;
}

void rebuild_add_page(struct rebuild *rebuild, struct page page)
{
    rebuild->added_page = page;
    rebuild->log.last_tick = page.last_tick;
}

struct world *rebuild_take_world(struct rebuild *rebuild, struct error *error)
{
    if (!advance(rebuild, INT_MAX, false, error)) {
        return NULL;
    }
    struct world *world =
        rebuild->playback != NULL ? playback_take_world(rebuild->playback) : rebuild->world;
    rebuild->world = NULL;
    return world;
}

void rebuild_refuse_furthest(struct rebuild *rebuild, const struct error *error)
{
    struct request_outcome *furthest = find_furthest(rebuild);
    if (furthest != NULL) {
        furthest->is_refused = true;
        furthest->error = *error;
    }
}

const struct request_outcome *rebuild_outcomes(const struct rebuild *rebuild)
{
    return rebuild->outcomes;
}

const struct restore *rebuild_next_removal(const struct rebuild *rebuild, size_t *place)
{
    while (*place < rebuild->plan.removal_count) {
        const struct removal *it = &rebuild->plan.removals[(*place)++];
        if (it->tick == PLANNED_TICK) {
            return &it->restore;
        }
    }
    return NULL;
}

void rebuild_update_checkpoints(struct rebuild *rebuild, struct checkpoints *checkpoints)
{
    const uint64_t tick = is_removal(rebuild) ? find_furthest(rebuild)->restore.from_tick : 0;
    checkpoints_replace_from(checkpoints, tick, &rebuild->corrected);
}
