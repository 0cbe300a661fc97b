/* What other threads do with a room: they call on its thread, and wait. */
#include "host/rooms/room_state.h"

struct visit {
    struct call call;
    void (*function)(struct room *room, void *context);
    void *context;
    struct error *error;
    bool is_paid;
    uv_sem_t done;
};

static void pay_visit(struct runner *runner, struct call *call, const struct error *failure)
{
    struct visit *visit = (struct visit *)call;
    visit->is_paid = failure == NULL;
    if (failure == NULL) {
        visit->function(runner->room, visit->context);
    } else {
        *visit->error = *failure;
    }
    uv_sem_post(&visit->done);
}

bool runner_visit(struct runner *runner, void (*visit)(struct room *room, void *context),
                  void *context, struct error *error)
{
    struct visit it = {
        .call.function = pay_visit, .function = visit, .context = context, .error = error};
    must_succeed(uv_sem_init(&it.done, 0));
    runner_post_call(runner, &it.call);
    uv_sem_wait(&it.done);
    uv_sem_destroy(&it.done);
    return it.is_paid;
}

struct amendment {
    struct runner *runner;
    void (*function)(struct room *room, void *context);
    void *context;
    uint64_t last_batch;
    uint64_t depositions;
};

static void amend_and_submit(struct room *room, void *context)
{
    struct amendment *it = context;
    it->function(room, it->context);
    uv_mutex_lock(&it->runner->lock);
    if (!it->runner->is_deposed) {
        it->runner->listing.record = *room_record(room);
    }
    it->depositions = it->runner->depositions;
    uv_mutex_unlock(&it->runner->lock);
    runner_send_out(it->runner);
    it->last_batch = it->runner->submitted_batches;
}

bool runner_amend(struct runner *runner, void (*amend)(struct room *room, void *context),
                  void *context, bool *is_saved, struct error *error)
{
    static const uint64_t patience_ns = 5000000000;
    struct amendment it = {.runner = runner, .function = amend, .context = context};
    if (!runner_visit(runner, amend_and_submit, &it, error)) {
        return false;
    }
    uv_mutex_lock(&runner->lock);
    for (int status = 0; status == 0 && runner->saved_batches < it.last_batch;) {
        status = uv_cond_timedwait(&runner->has_saved, &runner->lock, patience_ns);
    }
    *is_saved = runner->saved_batches >= it.last_batch;
    const bool is_lost = runner->depositions != it.depositions;
    uv_mutex_unlock(&runner->lock);
    return !is_lost || FAIL(error, "busy", "the room has just moved to another server: try again");
}

/* The thread of a runner that does not hold its room is only trying to. */
static bool is_running(struct runner *runner)
{
    uv_mutex_lock(&runner->lock);
    const bool has_room = runner->services->store->leases == NULL || runner->is_held;
    const bool has_thread = runner->listing.status.is_loaded;
    uv_mutex_unlock(&runner->lock);
    return has_room && has_thread;
}

static void flush(struct room *room, void *context)
{
    (void)context;
    journal_flush(room);
}

void runner_settle(struct runner *runner)
{
    bool is_saved = false;
    struct error ignored;
    if (is_running(runner)) {
        runner_amend(runner, flush, NULL, &is_saved, &ignored);
    }
}

static void open_live_history(struct room *room, void *history)
{
    *(struct history **)history = journal_open_history(room);
}

struct history *runner_open_history(struct runner *runner, struct error *error)
{
    const uint64_t tick = runner_listing(runner).status.tick;
    struct history *history = NULL;
    if (is_running(runner) && runner_visit(runner, open_live_history, &history, error)) {
        return history;
    }
    return runner->services->store->leases != NULL ? runner_open_shared_history(runner, error)
                                                   : runner->archive.open(&runner->archive, tick);
}
