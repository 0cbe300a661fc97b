#include "room/undo/restore_queue.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "room/journal/live_history.h"
#include "room/moderation/permissions.h"
#include "room/players/replies.h"
#include "room/undo/rebuild.h"
#include "sim/rules/rules.h"
#include "sim/scenes/scene.h"

enum {
    PLACES_KEPT_FOR_HOSTS = 16,

    /* A round is short, so that a room can stop, or think again, between two. */
    ROUND_CELLS = 1 << 25,
    MIN_ROUND_TICKS = 8,
    MAX_ROUND_TICKS = 128,

    /* The room's own thread steps the last few ticks, or a rebuild would chase it for ever. */
    FINAL_TICKS = 4,

    /* A checkpoint of a larger world would take too much of a tick. Only its rebuilds take any. */
    MAX_CHECKPOINT_CELLS = 1 << 21,

    MAX_SECONDS = 30,
    TRIAL_TICKS = 2 * TICKS_PER_SECOND,
    LEFT_BEHIND_TICKS = 5 * TICKS_PER_SECOND,
};

struct attempt {
    struct job job;
    struct rebuild *rebuild;
    int round_ticks;
    bool has_failed;
    struct error error;

    /* The room's thread alone uses the rest. */
    struct restore_queue *queue;
    struct page_writer *tail; /* the commands that the rebuild does not know yet */
    uint64_t tail_tick;       /* the last that it does know */
    bool is_ready;
    bool has_lost_history;
    bool must_start_again;
    bool is_timed;
    uint64_t timed_tick;
    uint64_t timed_ticks_left;
};

static void remove_request(struct restore_queue *queue, int place)
{
    memmove(&queue->waiting[place], &queue->waiting[place + 1],
            (size_t)(--queue->waiting_count - place) * sizeof *queue->waiting);
}

static void end_attempt(struct restore_queue *queue)
{
    if (queue->attempt->has_lost_history) {
        checkpoints_free(&queue->checkpoints);
    }
    rebuild_destroy(queue->attempt->rebuild);
    page_writer_destroy(queue->attempt->tail);
    free(queue->attempt);
    queue->attempt = NULL;
    queue->begun_count = 0;
}

void restore_queue_free(struct restore_queue *queue)
{
    if (queue->attempt != NULL) {
        end_attempt(queue);
    }
    checkpoints_free(&queue->checkpoints);
}

void restore_queue_add(struct restore_queue *queue, const struct player *sender,
                       const struct restore_request *request)
{
    const int kept = sender->role == ROLE_HOST ? 0 : PLACES_KEPT_FOR_HOSTS;
    if (queue->waiting_count >= MAX_WAITING_REQUESTS - kept) {
        const struct error error = {"too_fast", "many undos are waiting: try again in a moment"};
        send_error(queue->context, sender, request->seq, &error);
        return;
    }
    queue->waiting[queue->waiting_count] = *request;
    queue->waiting[queue->waiting_count++].sent_tick = world_tick(queue->context->world) + 1;
}

void restore_queue_withdraw(struct restore_queue *queue, int sender)
{
    for (int i = queue->waiting_count - 1; i >= queue->begun_count; i--) {
        if (queue->waiting[i].sender == sender) {
            remove_request(queue, i);
        }
    }
}

void restore_queue_prepare(struct restore_queue *queue)
{
    if (queue->attempt == NULL && world_cell_count(queue->context->world) <= MAX_CHECKPOINT_CELLS) {
        checkpoints_offer(&queue->checkpoints, queue->context->world);
    }
}

void restore_queue_note_command(struct restore_queue *queue, const struct event *event)
{
    if (queue->attempt != NULL) {
        page_writer_add(queue->attempt->tail, event);
    }
}

/* A rebuild from an earlier checkpoint would miss the commands that are lost. The checkpoints go
   once no rebuild reads them. */
void restore_queue_note_lost_history(struct restore_queue *queue)
{
    if (queue->attempt != NULL) {
        queue->attempt->has_lost_history = true;
    } else {
        checkpoints_free(&queue->checkpoints);
    }
}

/* Its tail has only commands, so the rebuild must read the log again. */
void restore_queue_note_new_materials(struct restore_queue *queue)
{
    if (restore_queue_is_ready(queue)) {
        end_attempt(queue);
    } else if (queue->attempt != NULL) {
        queue->attempt->must_start_again = true;
    }
}

static void send_refusal(struct restore_queue *queue, const struct restore_request *request,
                         const struct error *error)
{
    const struct player *sender = players_find_number(queue->players, request->sender);
    if (sender != NULL) {
        send_error(queue->context, sender, request->seq, error);
    }
}

/* Undos that only shared the rebuild with the one at fault stay, for the next. */
static void refuse(struct restore_queue *queue, const struct error *error)
{
    rebuild_refuse_furthest(queue->attempt->rebuild, error);
    const struct request_outcome *outcomes = rebuild_outcomes(queue->attempt->rebuild);
    for (int i = queue->begun_count; i-- > 0;) {
        if (outcomes[i].is_refused) {
            send_refusal(queue, &outcomes[i].request, &outcomes[i].error);
            remove_request(queue, i);
        }
    }
    end_attempt(queue);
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
    const uint64_t most = ticks_at_pace(it->queue->context, MAX_SECONDS * TICKS_PER_SECOND);
    if (spent < ticks_at_pace(it->queue->context, TRIAL_TICKS) ||
        (left < it->timed_ticks_left &&
         spent * it->timed_ticks_left / (it->timed_ticks_left - left) <= most)) {
        return true;
    }
    return FAIL(error, "too_costly", "rebuilding the world from then would take over %d seconds",
                MAX_SECONDS);
}

static bool has_caught_up(const struct attempt *it, const struct restore_request *request,
                          uint64_t now)
{
    const uint64_t slack = request->cause == RESTORE_REWIND ? 0 : FINAL_TICKS;
    const uint64_t left = rebuild_ticks_left(it->rebuild, now);
    return left <= slack && (left == 0 || rebuild_wants_page(it->rebuild));
}

static void finish_round(struct job *job)
{
    struct attempt *it = (struct attempt *)job;
    struct restore_queue *queue = it->queue;
    const uint64_t now = world_tick(queue->context->world);
    if (queue->context->is_stopping) {
        end_attempt(queue);
        queue->waiting_count = 0;
    } else if (it->must_start_again) {
        end_attempt(queue);
    } else if (!it->has_failed && has_caught_up(it, &queue->waiting[0], now)) {
        it->is_ready = true;
    } else if (it->has_failed || !check_cost(it, now, &it->error)) {
        refuse(queue, &it->error);
    } else {
        pass_tail(it, now);
        context_add_job(queue->context, job);
    }
}

/* An undo just before leaving is served. A long queue of them would keep an empty room running. */
static bool is_left_behind(const struct restore_queue *queue, const struct restore_request *request)
{
    const struct player *sender = players_find_number(queue->players, request->sender);
    return request->cause == RESTORE_UNDO && (sender == NULL || sender->connection == 0) &&
           world_tick(queue->context->world) > request->sent_tick + LEFT_BEHIND_TICKS;
}

/* Whether it is no longer wanted, or no longer allowed, which its sender is then told. */
static bool has_lapsed(struct restore_queue *queue, const struct restore_request *request)
{
    const struct player *sender = players_find_number(queue->players, request->sender);
    struct error error;
    if (sender != NULL && !check_request(queue->context, sender, request, &error)) {
        send_refusal(queue, request, &error);
        return true;
    }
    return is_left_behind(queue, request);
}

static bool has_begun_one_of(const struct restore_queue *queue, int sender)
{
    for (int i = 0; i < queue->begun_count; i++) {
        if (queue->waiting[i].sender == sender) {
            return true;
        }
    }
    return false;
}

/* Brings the next rebuild's requests to the front: the first, and if that is an undo, each other
   player's next undo, as far as a request of another kind. So nobody waits behind a run of someone
   else's undos, and a crowd's cost no more than the one that reaches furthest. */
static void choose_requests(struct restore_queue *queue)
{
    for (int i = 0; i < queue->waiting_count; i++) {
        const struct restore_request request = queue->waiting[i];
        if (queue->begun_count > 0 &&
            (queue->waiting[0].cause != RESTORE_UNDO || request.cause != RESTORE_UNDO)) {
            return;
        }
        if (has_begun_one_of(queue, request.sender)) {
            continue;
        }
        if (has_lapsed(queue, &request)) {
            remove_request(queue, i--);
            continue;
        }
        struct restore_request *place = &queue->waiting[queue->begun_count];
        memmove(place + 1, place, (size_t)(i - queue->begun_count++) * sizeof *place);
        *place = request;
    }
}

void restore_queue_start_next(struct restore_queue *queue)
{
    if (queue->attempt != NULL) {
        return;
    }
    choose_requests(queue);
    if (queue->begun_count == 0) {
        return;
    }
    const struct picture *picture = world_picture(queue->context->world);
    const uint64_t now = world_tick(queue->context->world);
    queue->attempt = allocate(1, sizeof *queue->attempt);
    *queue->attempt = (struct attempt){
        .job = {.run = run_round, .finish = finish_round},
        .queue = queue,
        .rebuild = rebuild_create(queue->waiting, queue->begun_count,
                                  authors_of(queue->players, queue->waiting, queue->begun_count),
                                  live_history_open(queue->log), queue->context->world,
                                  &queue->checkpoints),
        .round_ticks = clamp_int(ROUND_CELLS / (picture->width * picture->height), MIN_ROUND_TICKS,
                                 MAX_ROUND_TICKS),
        .tail = page_writer_create(now + 1),
        .tail_tick = now,
    };
    context_add_job(queue->context, &queue->attempt->job);
}

bool restore_queue_is_ready(const struct restore_queue *queue)
{
    return queue->attempt != NULL && queue->attempt->is_ready;
}

static void keep_settings(struct world *world, const struct world *present, enum kept_settings keep)
{
    struct command set = {.type = COMMAND_SET};
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const bool is_speed = setting == SETTING_PAUSED || setting == SETTING_SLOW;
        const bool is_kept = keep == KEEP_SETTINGS || (keep == KEEP_SPEED && is_speed);
        const bool is_known = setting_specs[setting].rules_version <= world_rules(world)->version;
        if (is_kept && is_known &&
            world_setting(world, setting) != world_setting(present, setting)) {
            set.set.given |= 1U << setting;
            set.set.values[setting] = world_setting(present, setting);
        }
    }
    if (set.set.given != 0) {
        struct error unfit; /* the world has each of them */
        (void)world_apply(world, &set, world_tick(world) + 1, &unfit);
    }
}

struct world *restore_queue_take_world(struct restore_queue *queue, enum restore_cause *cause)
{
    struct attempt *it = queue->attempt;
    if (it->has_lost_history) {
        refuse(queue,
               &(struct error){"history_gone", "some of the room's history has just been lost"});
        return NULL;
    }
    pass_tail(it, world_tick(queue->context->world));
    struct world *world = rebuild_take_world(it->rebuild, &it->error);
    if (world == NULL) {
        refuse(queue, &it->error);
        return NULL;
    }
    keep_settings(world, queue->context->world, queue->waiting[0].keep);
    *cause = queue->waiting[0].cause;
    return world;
}

/* A revert is logged once for each player whom it took from. */
static void log_restore(struct restore_queue *queue, int sender, const struct restore *restore)
{
    struct event event = {.kind = EVENT_RESTORE, .player = sender, .restore = *restore};
    if (restore->cause != RESTORE_REVERT) {
        log_writer_add(queue->log, &event);
        return;
    }
    size_t place = 0;
    for (const struct restore *it; (it = rebuild_next_removal(queue->attempt->rebuild, &place));) {
        event.restore = *it;
        log_writer_add(queue->log, &event);
    }
}

static void send_done(struct room_context *context, const struct player *player, int64_t seq,
                      uint64_t tick)
{
    cJSON *json = text_of_type("done");
    json_add_integer(json, "seq", seq);
    json_add_integer(json, "tick", (int64_t)tick);
    send_to_player(context, player, json);
}

static void announce_restore(struct room_context *context, const struct restore_request *request,
                             const struct restore *restore, uint64_t tick)
{
    cJSON *json = text_of_type("restored");
    cJSON_AddStringToObject(json, "cause", restore_request_types[restore->cause]);
    if (restore->cause == RESTORE_SCENE) {
        cJSON_AddStringToObject(json, "scene", scene_find(request->scene)->name);
    }
    if (restore->cause == RESTORE_SCENE || restore->cause == RESTORE_REWIND) {
        cJSON_AddStringToObject(json, "hint", room_hint(&context->record));
    }
    if (request->is_restart) {
        cJSON_AddTrueToObject(json, "restart");
    }
    json_add_integer(json, "player", request->sender);
    json_add_integer(json, "tick", (int64_t)tick);
    json_add_integer(json, "from", (int64_t)restore->from_tick);
    send_text(context, 0, json);
}

/* A rewind may lead to any scene that the room has had. The empty one's hint suits them all. */
static void follow_scene(struct restore_queue *queue, const struct restore_request *request)
{
    char *hinted = queue->context->record.hinted_scene;
    const bool is_scene = request->cause == RESTORE_SCENE;
    if (is_scene ||
        (request->cause == RESTORE_REWIND && !request->is_restart && hinted[0] != '\0')) {
        snprintf(hinted, SCENE_NAME_SIZE, "%s", is_scene ? request->scene : "empty");
        log_writer_note_record(queue->log);
    }
}

static void grant(struct restore_queue *queue, const struct restore_request *request,
                  struct restore restore)
{
    const uint64_t now = world_tick(queue->context->world);
    if (restore.cause == RESTORE_SCENE) {
        restore.from_tick = now;
    }
    log_restore(queue, request->sender, &restore);
    struct player *sender = players_find_number(queue->players, request->sender);
    if (sender != NULL) {
        sender->awaits_saved = true;
        players_note_change(queue->players, sender);
        send_done(queue->context, sender, request->seq, now);
    }
    follow_scene(queue, request);
    announce_restore(queue->context, request, &restore, now);
}

void restore_queue_finish(struct restore_queue *queue)
{
    rebuild_update_checkpoints(queue->attempt->rebuild, &queue->checkpoints);
    const struct request_outcome *outcomes = rebuild_outcomes(queue->attempt->rebuild);
    for (const struct request_outcome *it = outcomes; it < outcomes + queue->begun_count; it++) {
        if (it->is_refused) {
            send_refusal(queue, &it->request, &it->error);
        } else {
            grant(queue, &it->request, it->restore);
        }
        remove_request(queue, 0);
    }
    end_attempt(queue);
}
