#include "room/undo/restore_queue.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "room/context/text_messages.h"
#include "room/journal.h"
#include "room/moderation/permissions.h"
#include "room/players/hand_owners.h"
#include "room/undo/rebuild.h"

enum {
    PLACES_KEPT_FOR_HOSTS = 16,

    /* A round is short, so that a room can stop, or think again, between two. */
    ROUND_CELLS = 1 << 25,
    MIN_ROUND_TICKS = 8,
    MAX_ROUND_TICKS = 128,

    /* The room's own thread steps the last few ticks, or a rebuild would chase it for ever. */
    FINAL_TICKS = 4,

    MAX_SECONDS = 30,
    TRIAL_TICKS = 2 * TICKS_PER_SECOND,
    ORPHAN_TICKS = 5 * TICKS_PER_SECOND,
};

struct attempt {
    struct job job;
    struct rebuild *rebuild;
    int round_ticks;
    bool has_failed;
    struct error error;

    /* The room's thread alone uses the rest. */
    struct page_writer *tail; /* the commands that the rebuild does not know yet */
    uint64_t tail_tick;       /* the last that it does know */
    bool is_ready;
    bool is_timed;
    uint64_t timed_tick;
    uint64_t timed_ticks_left;
};

static void remove_request(struct restores *restores, int place)
{
    memmove(&restores->waiting[place], &restores->waiting[place + 1],
            (size_t)(--restores->waiting_count - place) * sizeof *restores->waiting);
}

static void end_attempt(struct restores *restores)
{
    rebuild_destroy(restores->attempt->rebuild);
    page_writer_destroy(restores->attempt->tail);
    free(restores->attempt);
    restores->attempt = NULL;
    remove_request(restores, 0);
}

void restores_free(struct restores *restores)
{
    if (restores->attempt != NULL) {
        end_attempt(restores);
    }
    checkpoints_free(&restores->checkpoints);
}

void restores_add(struct room *room, const struct player *sender, const struct request *request)
{
    struct restores *restores = &room->restores;
    const int kept = sender->role == ROLE_HOST ? 0 : PLACES_KEPT_FOR_HOSTS;
    if (restores->waiting_count >= MAX_WAITING_REQUESTS - kept) {
        const struct error error = {"too_fast", "many undos are waiting: try again in a moment"};
        send_error(room, sender, request->seq, &error);
        return;
    }
    restores->waiting[restores->waiting_count] = *request;
    restores->waiting[restores->waiting_count++].sent_tick = world_tick(room->world) + 1;
}

void restores_withdraw(struct restores *restores, int sender)
{
    for (int i = restores->waiting_count - 1; i >= (restores->attempt != NULL); i--) {
        if (restores->waiting[i].sender == sender) {
            remove_request(restores, i);
        }
    }
}

void restores_prepare(struct restores *restores, struct world *world)
{
    if (restores->attempt == NULL) {
        checkpoints_offer(&restores->checkpoints, world);
    }
}

void restores_note(struct restores *restores, const struct event *event)
{
    if (restores->attempt != NULL && event->kind == EVENT_COMMAND) {
        page_writer_add(restores->attempt->tail, event);
    }
}

static void refuse(struct room *room, const struct error *error)
{
    const struct request *request = &room->restores.waiting[0];
    const struct player *sender = players_find_number(&room->players, request->sender);
    if (sender != NULL) {
        send_error(room, sender, request->seq, error);
    }
    end_attempt(&room->restores);
}

static void run_round(struct job *job)
{
    struct attempt *it = (struct attempt *)job;
    it->has_failed = !rebuild_advance(it->rebuild, it->round_ticks, &it->error);
}

static void pass_tail(struct attempt *it, uint64_t now)
{
    if (rebuild_wants_page(it->rebuild) && now > it->tail_tick) {
        rebuild_add_page(it->rebuild, page_writer_finish(it->tail, now));
        it->tail_tick = now;
    }
}

/* The room's ticks are the clock: how fast the gap has closed tells how long the rest will take,
   whatever the world, the machine and its load. */
static bool check_cost(struct attempt *it, uint64_t now, struct error *error)
{
    const uint64_t left = rebuild_ticks_left(it->rebuild, now);
    if (!it->is_timed) {
        it->is_timed = true;
        it->timed_tick = now;
        it->timed_ticks_left = left;
    }
    const uint64_t spent = now - it->timed_tick;
    if (spent < TRIAL_TICKS || (left < it->timed_ticks_left &&
                                spent * it->timed_ticks_left / (it->timed_ticks_left - left) <=
                                    (uint64_t)MAX_SECONDS * TICKS_PER_SECOND)) {
        return true;
    }
    return FAIL(error, "too_costly", "rebuilding the world from then would take over %d seconds",
                MAX_SECONDS);
}

static bool has_arrived(const struct attempt *it, const struct request *request, uint64_t now)
{
    const uint64_t slack = request->cause == RESTORE_REWIND ? 0 : FINAL_TICKS;
    const uint64_t left = rebuild_ticks_left(it->rebuild, now);
    return left <= slack && (left == 0 || rebuild_wants_page(it->rebuild));
}

static void finish_round(struct job *job, struct room *room)
{
    struct attempt *it = (struct attempt *)job;
    const uint64_t now = world_tick(room->world);
    if (room->restores.is_abandoned) {
        end_attempt(&room->restores);
    } else if (!it->has_failed && has_arrived(it, &room->restores.waiting[0], now)) {
        it->is_ready = true;
    } else if (it->has_failed || !check_cost(it, now, &it->error)) {
        refuse(room, &it->error);
    } else {
        pass_tail(it, now);
        room_add_job(room, job);
    }
}

/* An undo just before leaving is served. A long queue of them would keep an empty room running. */
static bool is_orphan(const struct room *room, const struct request *request)
{
    const struct player *sender = players_find_number(&room->players, request->sender);
    return request->cause == RESTORE_UNDO && (sender == NULL || sender->connection == 0) &&
           world_tick(room->world) > request->sent_tick + ORPHAN_TICKS;
}

/* Drops those at the head of the queue that are no longer wanted, or no longer allowed. */
static void pass_over_lapsed(struct room *room)
{
    struct restores *restores = &room->restores;
    for (; restores->waiting_count > 0; remove_request(restores, 0)) {
        const struct request *request = &restores->waiting[0];
        const struct player *sender = players_find_number(&room->players, request->sender);
        struct error error;
        if (sender != NULL && !check_request(room, sender, request->cause, &error)) {
            send_error(room, sender, request->seq, &error);
        } else if (!is_orphan(room, request)) {
            return;
        }
    }
}

void restores_start_next(struct room *room)
{
    struct restores *restores = &room->restores;
    if (restores->attempt == NULL) {
        pass_over_lapsed(room);
    }
    if (restores->attempt != NULL || restores->waiting_count == 0) {
        return;
    }
    const struct picture *picture = world_picture(room->world);
    const uint64_t now = world_tick(room->world);
    restores->attempt = allocate(1, sizeof *restores->attempt);
    *restores->attempt = (struct attempt){
        .job = {.run = run_round, .finish = finish_round},
        .rebuild = rebuild_create(&restores->waiting[0], journal_open_history(room), room->world,
                                  &restores->checkpoints),
        .round_ticks = clamp_int(ROUND_CELLS / (picture->width * picture->height), MIN_ROUND_TICKS,
                                 MAX_ROUND_TICKS),
        .tail = page_writer_create(now + 1),
        .tail_tick = now,
    };
    room_add_job(room, &restores->attempt->job);
}

bool restores_claim_tick(const struct restores *restores)
{
    return restores->attempt != NULL && restores->attempt->is_ready;
}

void restores_swap(struct room *room)
{
    struct restores *restores = &room->restores;
    struct attempt *it = restores->attempt;
    const struct request *request = &restores->waiting[0];
    const uint64_t now = world_tick(room->world);
    pass_tail(it, now);
    if (!rebuild_advance(it->rebuild, FINAL_TICKS + 1, &it->error)) {
        refuse(room, &it->error);
        return;
    }
    struct restore restore;
    struct world *world = rebuild_take_world(it->rebuild, &restore);
    if (restore.cause == RESTORE_SCENE) {
        restore.from_tick = now;
    } else if (restore.cause == RESTORE_REWIND) {
        disown_idle_hands(room);
    }
    journal_restore(room, request->sender, &restore, world);
    rebuild_update_checkpoints(it->rebuild, &restores->checkpoints);

    const struct player *sender = players_find_number(&room->players, request->sender);
    if (sender != NULL) {
        send_done(room, sender, request->seq, now);
    }
    announce_restore(room, request->sender, &restore, now);
    end_attempt(restores);
}
