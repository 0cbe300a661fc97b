#include "room/undo/removal_plan.h"

#include "base/memory.h"
#include "codec/log/log_cursor.h"
#include "room/moderation/permissions.h"
#include "room/undo/duration.h"

struct removal_plan removal_plan_create(struct history *history, struct authors authors)
{
    return (struct removal_plan){
        .history = history, .authors = authors, .read_from = history->last_tick + 1};
}

void removal_plan_free(struct removal_plan *plan)
{
    authors_free(&plan->authors);
    free(plan->removals);
    free(plan->commands);
}

static uint64_t ticks_before(uint64_t tick, uint64_t count)
{
    return tick > count ? tick - count : 0;
}

static void add_removal(struct removal_plan *plan, const struct restore *restore, uint64_t tick)
{
    plan->removals = reserve(plan->removals, &plan->removal_capacity, plan->removal_count + 1,
                             sizeof *plan->removals);
    plan->removals[plan->removal_count++] = (struct removal){*restore, tick};
}

static void note_event(struct removal_plan *plan, const struct event *event)
{
    if (event->kind == EVENT_COMMAND && authors_find(&plan->authors, event->player) >= 0) {
        plan->commands = reserve(plan->commands, &plan->command_capacity, plan->command_count + 1,
                                 sizeof *plan->commands);
        plan->commands[plan->command_count++] =
            (struct command_place){event->player, event->tick, event->seq, event->stroke,
                                   sets_only_speed(&event->command)};
    } else if (event->kind == EVENT_RESTORE) {
        if (event->restore.cause == RESTORE_UNDO || event->restore.cause == RESTORE_REVERT) {
            add_removal(plan, &event->restore, event->tick);
        } else if (event->restore.cause != RESTORE_MATERIALS && event->tick > plan->barrier_tick) {
            plan->barrier_tick = event->tick;
        }
    }
}

/* What happened at the history's first tick is in its first snapshot, and past undoing. */
static bool read_back_to(struct removal_plan *plan, uint64_t tick, struct error *error)
{
    const uint64_t first_tick = plan->history->first_tick;
    const uint64_t from = tick > first_tick ? tick : first_tick + 1;
    if (from >= plan->read_from) {
        return true;
    }
    struct log_cursor cursor = {.history = plan->history};
    enum reading reading = READ_END;
    for (uint64_t at = from; at < plan->read_from && reading == READ_END; at++) {
        while ((reading = log_cursor_peek(&cursor, at, error)) == READ_OK) {
            note_event(plan, &cursor.event);
            log_cursor_advance(&cursor);
        }
    }
    log_cursor_free(&cursor);
    plan->read_from = from;
    return reading == READ_END;
}

static bool covers(const struct restore *restore, struct command_place command)
{
    return command.player == restore->player && command.tick >= restore->from_tick &&
           command.seq >= restore->first_seq && command.seq <= restore->last_seq &&
           (restore->stroke == NO_STROKE || command.stroke == restore->stroke);
}

bool removal_plan_excludes(const struct removal_plan *plan, struct command_place command)
{
    for (size_t i = 0; i < plan->removal_count; i++) {
        const struct removal *it = &plan->removals[i];
        if (command.tick <= it->tick && covers(&it->restore, command)) {
            return true;
        }
    }
    return false;
}

enum end { FIRST, LAST, LAST_BUT_FOR_SPEED };

/* Of the commands that the filter covers and that still stand, or NULL. */
static const struct command_place *find_end(const struct removal_plan *plan,
                                            const struct restore *filter, enum end end)
{
    const struct command_place *best = NULL;
    for (size_t i = 0; i < plan->command_count; i++) {
        const struct command_place *it = &plan->commands[i];
        if ((best == NULL || (it->seq > best->seq) == (end != FIRST)) && covers(filter, *it) &&
            !(end == LAST_BUT_FOR_SPEED && it->sets_only_speed) &&
            !removal_plan_excludes(plan, *it)) {
            best = it;
        }
    }
    return best;
}

static bool check_barrier(const struct removal_plan *plan, uint64_t tick, struct error *error)
{
    return tick >= plan->barrier_tick ||
           FAIL(error, "crosses_restore",
                "the room was rewound or given a scene %s ago, and what came before that cannot be "
                "taken back",
                duration_between(plan->barrier_tick, plan->history->last_tick).text);
}

static bool refuse_unkept(const struct history *history, struct error *error)
{
    return FAIL(error, "out_of_range",
                "this room keeps only its last %s, and what came before cannot be taken back",
                duration_between(history->first_tick, history->last_tick).text);
}

/* Nobody has drawn by tick 0, but the first snapshot of a shortened history may hold anything. */
static bool check_kept(const struct history *history, uint64_t tick, struct error *error)
{
    return history->first_tick == 0 || tick > history->first_tick || refuse_unkept(history, error);
}

/* A stroke may have begun long before it ended, so the log is read back until it falls silent. */
static bool reach_stroke_start(struct removal_plan *plan, const struct restore_request *request,
                               struct restore *restore, struct error *error)
{
    const struct restore stroke = {
        .player = restore->player,
        .from_tick = ticks_before(request->sent_tick, REVERT_REACH_TICKS),
        .last_seq = restore->last_seq,
        .stroke = restore->stroke,
    };
    for (;;) {
        if (!read_back_to(plan, ticks_before(restore->from_tick, UNDO_REACH_TICKS), error)) {
            return false;
        }
        const struct command_place *first = find_end(plan, &stroke, FIRST);
        if (first == NULL || first->seq == restore->first_seq) {
            return true;
        }
        restore->from_tick = first->tick;
        restore->first_seq = first->seq;
    }
}

static bool plan_undo(struct removal_plan *plan, const struct restore_request *request,
                      struct restore *restore, struct error *error)
{
    restore->from_tick = ticks_before(request->sent_tick, UNDO_REACH_TICKS);
    restore->last_seq = request->seq;
    restore->stroke = request->stroke;
    if (!read_back_to(plan, restore->from_tick, error)) {
        return false;
    }
    const struct command_place *last =
        find_end(plan, restore, request->spares_speed ? LAST_BUT_FOR_SPEED : LAST);
    if (last == NULL) {
        return FAIL(error, "nothing_to_undo", "you have no stroke of the last %d seconds to undo",
                    UNDO_REACH_SECONDS);
    }
    restore->from_tick = last->tick;
    restore->first_seq = restore->last_seq = last->seq;
    restore->stroke = last->stroke;
    if ((restore->stroke != NO_STROKE && !reach_stroke_start(plan, request, restore, error)) ||
        !check_barrier(plan, restore->from_tick, error)) {
        return false;
    }
    add_removal(plan, restore, PLANNED_TICK);
    return true;
}

/* For each author, the first command from `tick` on that still stands, or else zeroes. The caller
   frees them. */
static struct command_place *find_firsts(const struct removal_plan *plan, uint64_t tick)
{
    struct command_place *firsts = allocate(plan->authors.count, sizeof *firsts);
    for (size_t i = 0; i < plan->command_count; i++) {
        const struct command_place *it = &plan->commands[i];
        struct command_place *first = &firsts[authors_find(&plan->authors, it->player)];
        if (it->tick >= tick && (first->player == 0 || it->seq < first->seq) &&
            !removal_plan_excludes(plan, *it)) {
            *first = *it;
        }
    }
    return firsts;
}

/* Adds a removal for each author who has something to take out, and tells whether any has. None has
   a last command: what such a player does while the room rebuilds goes too. */
static bool remove_from(struct removal_plan *plan, uint64_t tick, struct restore *earliest)
{
    bool has_any = false;
    struct command_place *firsts = find_firsts(plan, tick);
    for (size_t i = 0; i < plan->authors.count; i++) {
        const struct restore restore = {.cause = RESTORE_REVERT,
                                        .from_tick = firsts[i].tick,
                                        .player = firsts[i].player,
                                        .first_seq = firsts[i].seq,
                                        .last_seq = MAX_LOGGED_NUMBER,
                                        .stroke = NO_STROKE};
        if (restore.player != 0) {
            add_removal(plan, &restore, PLANNED_TICK);
            if (!has_any || restore.from_tick < earliest->from_tick) {
                *earliest = restore;
            }
            has_any = true;
        }
    }
    free(firsts);
    return has_any;
}

static bool plan_revert(struct removal_plan *plan, const struct restore_request *request,
                        struct restore *restore, struct error *error)
{
    if (!read_back_to(plan, request->tick, error) ||
        !(request->is_open_ended || (check_kept(plan->history, request->tick, error) &&
                                     check_barrier(plan, request->tick, error)))) {
        return false;
    }
    const uint64_t tick = plan->barrier_tick > request->tick ? plan->barrier_tick : request->tick;
    return remove_from(plan, tick, restore) ||
           FAIL(error, "nothing_to_undo", "there is nothing by %s to take back from the last %s",
                plan->authors.name, duration_between(tick, plan->history->last_tick).text);
}

bool removal_plan_decide(struct removal_plan *plan, const struct restore_request *request,
                         struct restore *restore, struct error *error)
{
    *restore =
        (struct restore){.cause = request->cause, .player = request->player, .stroke = NO_STROKE};
    return (request->cause == RESTORE_UNDO ? plan_undo : plan_revert)(plan, request, restore,
                                                                      error);
}

/* A snapshot holds the commands that were taken out after it. Gives the tick of the earliest. */
static uint64_t first_removed_after(const struct removal_plan *plan, uint64_t snapshot_tick)
{
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < plan->removal_count; i++) {
        const struct removal *it = &plan->removals[i];
        if (it->tick > snapshot_tick && it->restore.from_tick < first) {
            first = it->restore.from_tick;
        }
    }
    return first;
}

bool removal_plan_find_start(struct removal_plan *plan, const struct restore *restore,
                             const struct checkpoint *checkpoint, struct stored_snapshot *start,
                             struct error *error)
{
    struct history *history = plan->history;
    uint64_t before_tick = restore->from_tick;
    do {
        if (before_tick <= history->first_tick) {
            return refuse_unkept(history, error);
        }
        /* With a checkpoint this near, a stored snapshot is not worth reading. */
        const bool is_near = checkpoint != NULL && checkpoint->tick >= history->first_tick &&
                             checkpoint->tick + CHECKPOINT_GAP_TICKS >= before_tick;
        if (!is_near && !history->read_snapshot(history, before_tick - 1, start, error)) {
            return false;
        }
        if (is_near || (checkpoint != NULL && checkpoint->tick > start->tick)) {
            checkpoint_expand(checkpoint, start);
            return read_back_to(plan, start->tick + 1, error);
        }
        if (!read_back_to(plan, start->tick + 1, error)) {
            return false;
        }
        before_tick = first_removed_after(plan, start->tick);
    } while (before_tick <= start->tick);
    return true;
}
