#include "host/runner.h"

#include "base/memory.h"
#include "host/pacer.h"
#include "host/threads.h"

enum { INBOX_LIMIT_BYTES = 1 << 20 };

/* Something for the room's thread to call: a visit, or the end of a job. */
struct call {
    struct call *next;
    void (*function)(struct runner *runner, struct call *call);
};

struct runner {
    uv_thread_t thread;
    struct net *net;

    /* The room's thread alone uses these. */
    struct room *room;
    struct pacer pacer;
    int running_jobs;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    struct message_list inbox;
    struct call *calls;
    struct room_status status;
    bool is_stopping;
};

static void post_call(struct runner *runner, struct call *call)
{
    uv_mutex_lock(&runner->lock);
    call->next = runner->calls;
    runner->calls = call;
    uv_cond_signal(&runner->wake);
    uv_mutex_unlock(&runner->lock);
}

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
    post_call(worker->runner, &worker->call);
}

static void finish_work(struct runner *runner, struct call *call)
{
    struct worker *worker = (struct worker *)call;
    uv_thread_join(&worker->thread);
    worker->job->finish(worker->job, runner->room);
    runner->running_jobs--;
    free(worker);
}

static void carry_out(struct runner *runner)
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
            job->finish(job, runner->room);
        }
    }
    struct message_list messages = {0};
    room_take_messages(runner->room, &messages);
    if (messages.first != NULL) {
        net_send(runner->net, &messages);
    }
}

struct chores {
    struct message_list messages;
    struct call *calls;
    bool is_stopping;
};

static struct room_status status_of(struct room *room)
{
    return (struct room_status){world_tick(room_world(room)), room_player_count(room)};
}

static struct chores wait_for_chores(struct runner *runner)
{
    uv_mutex_lock(&runner->lock);
    runner->status = status_of(runner->room);
    const bool is_ending = runner->is_stopping && runner->running_jobs == 0;
    if (runner->inbox.first == NULL && runner->calls == NULL && !is_ending) {
        const uint64_t now_ns = uv_hrtime();
        const uint64_t due_ns = pacer_due_ns(&runner->pacer);
        if (runner->is_stopping || !room_wants_ticks(runner->room)) {
            uv_cond_wait(&runner->wake, &runner->lock);
        } else if (now_ns < due_ns) {
            (void)uv_cond_timedwait(&runner->wake, &runner->lock, due_ns - now_ns);
        }
    }
    struct chores chores = {.calls = runner->calls, .is_stopping = runner->is_stopping};
    message_list_move(&chores.messages, &runner->inbox);
    runner->calls = NULL;
    uv_mutex_unlock(&runner->lock);
    return chores;
}

static void do_chores(struct runner *runner, struct chores *chores)
{
    const bool was_still = !room_wants_ticks(runner->room);
    for (struct message *it = NULL; (it = message_list_take(&chores->messages)) != NULL;) {
        room_receive(runner->room, it);
        free(it);
    }
    while (chores->calls != NULL) {
        struct call *call = chores->calls;
        chores->calls = call->next;
        call->function(runner, call);
    }
    if (was_still) {
        runner->pacer = (struct pacer){.start_ns = uv_hrtime(), .ticks = 1};
    }
}

static void run(void *context)
{
    struct runner *runner = context;
    for (bool is_stopping = false; !is_stopping || runner->running_jobs > 0;) {
        struct chores chores = wait_for_chores(runner);
        is_stopping = chores.is_stopping;
        do_chores(runner, &chores);
        const uint64_t now_ns = uv_hrtime();
        if (!is_stopping && room_wants_ticks(runner->room) &&
            now_ns >= pacer_due_ns(&runner->pacer)) {
            pacer_count_tick(&runner->pacer, now_ns);
            room_tick(runner->room);
        }
        carry_out(runner);
    }
}

static void destroy(struct runner *runner)
{
    room_destroy(runner->room);
    uv_cond_destroy(&runner->wake);
    uv_mutex_destroy(&runner->lock);
    free(runner);
}

struct runner *runner_start(struct room *room, struct net *net, struct error *error)
{
    struct runner *runner = allocate(1, sizeof *runner);
    runner->net = net;
    runner->room = room;
    runner->status = status_of(room);
    must_succeed(uv_mutex_init(&runner->lock));
    must_succeed(uv_cond_init(&runner->wake));
    if (uv_thread_create(&runner->thread, run, runner) != 0) {
        error_set(error, "server_full", "the system allows the server no thread for another room");
        destroy(runner);
        return NULL;
    }
    return runner;
}

void runner_stop(struct runner *runner)
{
    uv_mutex_lock(&runner->lock);
    runner->is_stopping = true;
    uv_cond_signal(&runner->wake);
    uv_mutex_unlock(&runner->lock);
    uv_thread_join(&runner->thread);
    destroy(runner);
}

bool runner_post(struct runner *runner, struct message *message)
{
    uv_mutex_lock(&runner->lock);
    /* A player's input waits for the next tick in any case, so it is not worth a wake-up. */
    if (message->kind != MESSAGE_INPUT || runner->status.players == 0) {
        uv_cond_signal(&runner->wake);
    }
    message_list_add(&runner->inbox, message);
    const bool has_room = runner->inbox.size_bytes < INBOX_LIMIT_BYTES;
    uv_mutex_unlock(&runner->lock);
    return has_room;
}

struct visit {
    struct call call;
    void (*function)(struct room *room, void *context);
    void *context;
    uv_sem_t done;
};

static void pay_visit(struct runner *runner, struct call *call)
{
    struct visit *visit = (struct visit *)call;
    visit->function(runner->room, visit->context);
    uv_sem_post(&visit->done);
}

void runner_visit(struct runner *runner, void (*visit)(struct room *room, void *context),
                  void *context)
{
    struct visit it = {.call.function = pay_visit, .function = visit, .context = context};
    must_succeed(uv_sem_init(&it.done, 0));
    post_call(runner, &it.call);
    uv_sem_wait(&it.done);
    uv_sem_destroy(&it.done);
}

struct room_status runner_status(struct runner *runner)
{
    uv_mutex_lock(&runner->lock);
    const struct room_status status = runner->status;
    uv_mutex_unlock(&runner->lock);
    return status;
}
