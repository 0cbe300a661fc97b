#include "host/rooms/room_loop.h"

#include <uv.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "net/cpu_clock.h"
#include "net/log.h"
#include "room/journal.h"

/* Long enough for a page to be reloaded. */
static const uint64_t linger_ns = 2000000000;

/* Once this many rooms share the processor's caches, fetching a world costs more than stepping it.
   Each then takes its ticks two at a time, as they go out in any case. */
enum { MANY_ROOMS = 32 };

struct loop {
    const struct room_parts *parts;
    struct room *room;
    struct room_pacer pacer;
    uint64_t counted_cpu_ns; /* the thread's, up to the end of its last round */
    enum pace_cause counted_cause;
    int running_jobs;
    uint64_t rest_ns; /* when it is to unload, if nothing happens until then */
    bool is_resting;  /* it only waits to be saved */
};

/* Each job has a thread of its own: in a pool, one room's long job would hold up another's join. */
struct job_thread {
    struct room_callback on_end;
    struct loop *loop;
    struct job *job;
    uv_thread_t thread;
};

/* The room's thread is sure to be there, since it waits for its jobs. */
static void run_job(void *context)
{
    struct job_thread *it = context;
    it->job->run(it->job);
    room_inbox_add_callback(it->loop->parts->inbox, &it->on_end);
}

static void finish_job(struct room_callback *callback, struct room *room,
                       const struct error *failure)
{
    (void)room;
    (void)failure;
    struct job_thread *it = (struct job_thread *)callback;
    uv_thread_join(&it->thread);
    it->job->finish(it->job);
    it->loop->running_jobs--;
    free(it);
}

static void start_jobs(struct loop *loop)
{
    for (struct job *job = NULL; (job = room_take_job(loop->room)) != NULL;) {
        struct job_thread *it = allocate(1, sizeof *it);
        *it = (struct job_thread){.on_end.function = finish_job, .loop = loop, .job = job};
        if (uv_thread_create(&it->thread, run_job, it) == 0) {
            loop->running_jobs++;
        } else {
            /* At the system's limit of threads, a late tick is better than no answer. */
            free(it);
            job->run(job);
            job->finish(job);
        }
    }
}

void room_loop_send_out(const struct room_parts *parts, struct room *room)
{
    room_tracker_update(parts->tracker, room);
    for (struct batch *it = NULL; (it = journal_take_batch(room)) != NULL;) {
        pending_saves_add(parts->saves, it);
    }
    struct message_list messages = {0};
    room_take_messages(room, &messages);
    resources_send(parts->resources, &messages);
}

static void count_slowness(struct loop *loop, enum pace_cause cause)
{
    if (cause != loop->counted_cause) {
        atomic_int *counts = loop->parts->resources->slow_rooms;
        counts[loop->counted_cause] -= loop->counted_cause != PACE_FULL;
        counts[cause] += cause != PACE_FULL;
        loop->counted_cause = cause;
    }
}

static void pass_on_pace(struct loop *loop)
{
    room_set_pace(loop->room, room_pacer_rate(&loop->pacer), loop->pacer.told);
    count_slowness(loop, loop->pacer.told.cause);
}

static void start_pacing(struct loop *loop)
{
    loop->pacer = room_pacer_start((uint64_t)loop->parts->id, uv_hrtime());
    loop->counted_cpu_ns = thread_cpu_ns();
    pass_on_pace(loop);
}

static struct room_sleep plan_sleep(const struct loop *loop)
{
    struct room_sleep sleep = {.has_players = room_player_count(loop->room) > 0};
    if (!loop->is_resting && loop->running_jobs == 0) {
        sleep.until_ns = loop->rest_ns;
        sleep.if_stopping_until_ns = 1;
    }
    if (room_wants_ticks(loop->room)) {
        sleep.until_ns = room_pacer_due_ns(&loop->pacer);
    }
    return sleep;
}

/* A room that has been taken over only waits for its jobs. */
static void wind_down(struct loop *loop)
{
    room_stop(loop->room);
    for (start_jobs(loop); loop->running_jobs > 0; start_jobs(loop)) {
        room_callbacks_call(room_inbox_wait_for_callbacks(loop->parts->inbox), loop->room, NULL);
    }
}

static void start_afresh(const struct loop *loop)
{
    log_line(LOG_LEVEL_WARNING,
             "the store has lost some of room \"%s\", as after a failover: saving it afresh",
             room_record(loop->room)->name);
    pending_saves_replace(loop->parts->saves);
    journal_start_afresh(loop->room);
}

static void take_arrivals(struct loop *loop, struct room_arrivals *arrivals)
{
    const struct room_parts *parts = loop->parts;
    const bool was_still = !room_wants_ticks(loop->room);
    if (!was_still || arrivals->messages.first != NULL || arrivals->callbacks != NULL) {
        loop->rest_ns = uv_hrtime() + linger_ns;
    }
    for (int i = 0; i < arrivals->saved_count; i++) {
        (arrivals->is_deleted ? journal_discarded : journal_saved)(loop->room);
    }
    if (arrivals->has_failed_to_save) {
        journal_failed(loop->room);
    }
    if (arrivals->is_store_behind) {
        start_afresh(loop);
    }
    for (struct message *it = NULL; (it = message_list_take(&arrivals->messages)) != NULL;) {
        if (it->kind == MESSAGE_OPEN) {
            const struct ownership ownership = {parts->resources->store->leases->node,
                                                pending_saves_epoch(parts->saves)};
            resources_answer_open(parts->resources, it, ownership);
        } else {
            room_receive(loop->room, it);
        }
        free(it);
    }
    room_callbacks_call(arrivals->callbacks, loop->room, NULL);
    if (was_still) {
        start_pacing(loop);
    }
}

static void plan_next_round(struct loop *loop, const struct round *round)
{
    const struct resources *resources = loop->parts->resources;
    const int rooms = resources->loaded_rooms;
    governor_note(resources->governor, room_pacer_count(&loop->pacer, round), rooms, round->end_ns);
    struct allowance allowance = governor_allowance(resources->governor, round->end_ns);
    if (rooms >= MANY_ROOMS && resources->policy.ticks_per_frame > 1) {
        allowance.round_ticks = max_int(allowance.round_ticks, 2);
    }
    room_pacer_plan(&loop->pacer, allowance);
    pass_on_pace(loop);
}

static void play_round_if_due(struct loop *loop, uint64_t now_ns)
{
    const uint64_t due_ns = room_pacer_due_ns(&loop->pacer);
    if (now_ns < due_ns) {
        return;
    }
    const uint64_t start_cpu_ns = thread_cpu_ns();
    const int ticks = room_take_ticks(loop->room, loop->pacer.round_ticks);
    const uint64_t cpu_ns = thread_cpu_ns();
    struct resources *resources = loop->parts->resources;
    const struct round round = {ticks, now_ns, uv_hrtime(), cpu_ns - loop->counted_cpu_ns,
                                net_starved_ns(resources->net)};
    loop->counted_cpu_ns = cpu_ns;
    journal_note_cost(loop->room, cpu_ns - start_cpu_ns);
    for (int i = 0; i < ticks; i++) {
        histogram_add(&resources->tick_lags, now_ns - due_ns);
        histogram_add(&resources->tick_durations, (round.end_ns - now_ns) / (uint64_t)ticks);
    }
    plan_next_round(loop, &round);
}

static void advance(struct loop *loop, bool is_stopping)
{
    if (is_stopping) {
        room_stop(loop->room);
    }
    const uint64_t now_ns = uv_hrtime();
    const bool wants_ticks = !is_stopping && room_wants_ticks(loop->room);
    if (wants_ticks) {
        play_round_if_due(loop, now_ns);
    }
    start_jobs(loop);
    loop->is_resting =
        !wants_ticks && loop->running_jobs == 0 && (is_stopping || now_ns >= loop->rest_ns);
    if (loop->is_resting) {
        journal_rest(loop->room);
    }
}

bool room_loop_run(const struct room_parts *parts, struct room *room)
{
    struct loop loop = {.parts = parts, .room = room, .rest_ns = uv_hrtime() + linger_ns};
    start_pacing(&loop);
    room_tracker_update(parts->tracker, room);
    for (bool is_over = false; !is_over;) {
        struct room_arrivals arrivals;
        if (!room_inbox_wait(parts->inbox, plan_sleep(&loop), &arrivals)) {
            wind_down(&loop);
            count_slowness(&loop, PACE_FULL);
            return true;
        }
        take_arrivals(&loop, &arrivals);
        advance(&loop, arrivals.is_stopping);
        room_loop_send_out(parts, room);
        is_over = loop.is_resting && (journal_is_saved(room) ||
                                      (arrivals.has_failed_to_save && arrivals.has_had_last_try));
    }
    count_slowness(&loop, PACE_FULL);
    return journal_is_saved(room);
}
