/* A loaded room's thread: its messages, ticks, jobs and batches. */
#include "base/memory.h"
#include "host/rooms/room_state.h"

/* Long enough for a page to be reloaded. */
static const uint64_t linger_ns = 2000000000;

/* Once this many rooms share the processor's caches, fetching a world costs more than stepping it.
   Each then takes its ticks two at a time, as they go out in any case. */
enum { MANY_ROOMS = 32 };

/* Each job has a thread of its own: in a pool, one room's long job would hold up another's join. */
struct worker {
    struct call call;
    struct runner *runner;
    struct job *job;
    uv_thread_t thread;
};

static void work(void *context)
{
    struct worker *worker = context;
    worker->job->run(worker->job);
    runner_post_call(worker->runner, &worker->call);
}

static void finish_work(struct runner *runner, struct call *call, const struct error *failure)
{
    (void)failure;
    struct worker *worker = (struct worker *)call;
    uv_thread_join(&worker->thread);
    worker->job->finish(worker->job);
    runner->running_jobs--;
    free(worker);
}

static void start_jobs(struct runner *runner)
{
    for (struct job *job = NULL; (job = room_take_job(runner->room)) != NULL;) {
        struct worker *worker = allocate(1, sizeof *worker);
        *worker = (struct worker){.call.function = finish_work, .runner = runner, .job = job};
        if (uv_thread_create(&worker->thread, work, worker) == 0) {
            runner->running_jobs++;
        } else {
            /* At the system's limit of threads, a late tick is better than no answer. */
            free(worker);
            job->run(job);
            job->finish(job);
        }
    }
}

void runner_send_out(struct runner *runner)
{
    for (struct batch *it = NULL; (it = journal_take_batch(runner->room)) != NULL;) {
        saver_submit(runner->services->saver, &runner->client, it);
        runner->submitted_batches++;
    }
    struct message_list messages = {0};
    room_take_messages(runner->room, &messages);
    services_send(runner->services, &messages);
}

static void update_listing(struct runner *runner)
{
    if (runner->is_deposed) {
        return;
    }
    runner->listing.record = *room_record(runner->room);
    runner->listing.status.tick = world_tick(room_world(runner->room));
    runner->listing.status.players = room_player_count(runner->room);
}

static uint64_t tick_due_ns(const struct runner *runner)
{
    const struct services *services = runner->services;
    struct pacer pacer = runner->pacer;
    pacer.ticks += services->loaded_rooms >= MANY_ROOMS && services->policy.ticks_per_frame > 1 &&
                   world_tick(room_world(runner->room)) % 2 == 0;
    return pacer_due_ns(&pacer);
}

/* When there is something to do without being woken, or 0 for never. */
static uint64_t next_deadline_ns(const struct runner *runner, bool is_resting)
{
    if (!runner->is_stopping && room_wants_ticks(runner->room)) {
        return tick_due_ns(runner);
    }
    if (is_resting || runner->running_jobs > 0) {
        return 0;
    }
    return runner->is_stopping ? 1 : runner->rest_ns;
}

/* False if the room has been deposed. Its messages then wait for the next load. */
static bool wait_for_chores(struct runner *runner, bool is_resting, struct chores *chores,
                            bool *is_stopping)
{
    uv_mutex_lock(&runner->lock);
    update_listing(runner);
    const struct chores *it = &runner->chores;
    if (it->messages.first == NULL && it->calls == NULL && it->saved_count == 0 &&
        !it->has_failed_to_save && !runner->is_deposed) {
        const uint64_t now_ns = uv_hrtime();
        const uint64_t deadline_ns = next_deadline_ns(runner, is_resting);
        if (deadline_ns == 0) {
            uv_cond_wait(&runner->wake, &runner->lock);
        } else if (now_ns < deadline_ns) {
            (void)uv_cond_timedwait(&runner->wake, &runner->lock, deadline_ns - now_ns);
        }
    }
    *is_stopping = runner->is_stopping;
    const bool goes_on = !runner->is_deposed;
    if (goes_on) {
        *chores = runner_take_chores(runner);
    }
    uv_mutex_unlock(&runner->lock);
    return goes_on;
}

static void make_calls(struct runner *runner, struct call *calls)
{
    while (calls != NULL) {
        struct call *call = calls;
        calls = call->next;
        call->function(runner, call, NULL);
    }
}

/* A deposed room only waits for its jobs. */
static void wind_down(struct runner *runner)
{
    room_stop(runner->room);
    for (start_jobs(runner); runner->running_jobs > 0; start_jobs(runner)) {
        uv_mutex_lock(&runner->lock);
        if (runner->chores.calls == NULL) {
            uv_cond_wait(&runner->wake, &runner->lock);
        }
        struct call *calls = runner->chores.calls;
        runner->chores.calls = NULL;
        uv_mutex_unlock(&runner->lock);
        make_calls(runner, calls);
    }
}

static void do_chores(struct runner *runner, struct chores *chores)
{
    const bool was_still = !room_wants_ticks(runner->room);
    if (!was_still || chores->messages.first != NULL || chores->calls != NULL) {
        runner->rest_ns = uv_hrtime() + linger_ns;
    }
    for (int i = 0; i < chores->saved_count; i++) {
        journal_saved(runner->room);
    }
    if (chores->has_failed_to_save) {
        journal_failed(runner->room);
    }
    for (struct message *it = NULL; (it = message_list_take(&chores->messages)) != NULL;) {
        if (it->kind == MESSAGE_OPEN) {
            const uint64_t node = runner->services->store->leases->node;
            runner_answer_open(runner, it, (struct ownership){node, runner->client.epoch});
        } else {
            room_receive(runner->room, it);
        }
        free(it);
    }
    make_calls(runner, chores->calls);
    if (was_still) {
        runner->pacer = (struct pacer){.start_ns = uv_hrtime(), .ticks = 1};
    }
}

static void tick_if_due(struct runner *runner, uint64_t now_ns)
{
    const uint64_t due_ns = tick_due_ns(runner);
    if (now_ns < due_ns) {
        return;
    }
    histogram_add(&runner->services->tick_lags, now_ns - due_ns);
    pacer_count_tick(&runner->pacer, now_ns);
    room_tick(runner->room);
    histogram_add(&runner->services->tick_durations, uv_hrtime() - now_ns);
}

bool run_room(struct runner *runner)
{
    runner->rest_ns = uv_hrtime() + linger_ns;
    bool is_resting = false;
    for (bool is_over = false; !is_over;) {
        bool is_stopping = false;
        struct chores chores;
        if (!wait_for_chores(runner, is_resting, &chores, &is_stopping)) {
            wind_down(runner);
            return true;
        }
        do_chores(runner, &chores);
        if (is_stopping) {
            room_stop(runner->room);
        }
        const uint64_t now_ns = uv_hrtime();
        const bool wants_ticks = !is_stopping && room_wants_ticks(runner->room);
        if (wants_ticks) {
            tick_if_due(runner, now_ns);
        }
        start_jobs(runner);
        is_resting =
            !wants_ticks && runner->running_jobs == 0 && (is_stopping || now_ns >= runner->rest_ns);
        if (is_resting) {
            journal_rest(runner->room);
        }
        runner_send_out(runner);
        is_over = is_resting && (journal_is_saved(runner->room) ||
                                 (chores.has_failed_to_save && chores.has_had_last_try));
    }
    uv_mutex_lock(&runner->lock);
    update_listing(runner);
    uv_mutex_unlock(&runner->lock);
    return journal_is_saved(runner->room);
}
