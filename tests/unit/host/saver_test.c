#include <uv.h>

#include "host/rooms/saver.h"
#include "unit.h"

enum { SMALL_ROOM = 1, HUGE_ROOM };

static const uint64_t patience_ns = UINT64_C(30000000000);

/* A store whose write for the huge room lasts until the small room has been saved. */
static struct {
    uv_mutex_t lock;
    uv_cond_t changed;
    bool is_packing;
    bool is_saved[HUGE_ROOM + 1];
    bool is_held_up;
    bool may_go_on;
    bool has_finished;
    char order[8];
    size_t written_count;
} story;

static atomic_ullong now_ns;

static uint64_t read_clock(void)
{
    return now_ns;
}

static void raise_flag(bool *flag)
{
    uv_mutex_lock(&story.lock);
    *flag = true;
    uv_cond_broadcast(&story.changed);
    uv_mutex_unlock(&story.lock);
}

static bool await_flag(const bool *flag)
{
    uv_mutex_lock(&story.lock);
    while (!*flag && uv_cond_timedwait(&story.changed, &story.lock, patience_ns) == 0) {
    }
    const bool is_raised = *flag;
    uv_mutex_unlock(&story.lock);
    return is_raised;
}

static bool write_batches(struct store *store, struct store_write *writes, size_t count,
                          struct error *error)
{
    (void)store;
    if (writes[count - 1].room_id == SMALL_ROOM) {
        return true;
    }
    raise_flag(&story.is_packing);
    return await_flag(&story.is_saved[SMALL_ROOM]) || FAIL(error, "store_failed", "it waited");
}

static void on_saved(struct saver_client *client, const struct store_write *write)
{
    (void)write;
    raise_flag(&story.is_saved[client->room_id]);
}

static void on_failed(struct saver_client *client, uint64_t start_ns)
{
    (void)client;
    (void)start_ns;
}

TEST(a_small_room_is_saved_while_a_huge_one_is_being_packed)
{
    struct store store = {.write = write_batches};
    struct saver *saver = saver_start(&store, read_clock);
    struct saver_client small = {
        .room_id = SMALL_ROOM, .on_saved = on_saved, .on_failed = on_failed};
    struct saver_client huge = {
        .room_id = HUGE_ROOM, .is_large = true, .on_saved = on_saved, .on_failed = on_failed};

    saver_submit(saver, &huge, batch_create());
    assert_true(await_flag(&story.is_packing));
    saver_submit(saver, &small, batch_create());
    assert_true(await_flag(&story.is_saved[SMALL_ROOM]));
    assert_true(await_flag(&story.is_saved[HUGE_ROOM]));
    saver_stop(saver);
}

static bool write_in_order(struct store *store, struct store_write *writes, size_t count,
                           struct error *error)
{
    (void)store;
    raise_flag(&story.is_held_up);
    for (size_t i = 0; i < count; i++) {
        story.order[story.written_count++] = (char)writes[i].batch->page.last_tick;
    }
    return await_flag(&story.may_go_on) || FAIL(error, "store_failed", "it waited");
}

static void note_last(struct saver_client *client, const struct store_write *write)
{
    (void)client;
    if (write->batch->page.last_tick == 'D') {
        raise_flag(&story.has_finished);
    }
}

static void submit(struct saver *saver, struct saver_client *client, char label, size_t bytes)
{
    struct batch *batch = batch_create();
    batch->page.last_tick = (uint64_t)label;
    buffer_extend(&batch->snapshot.bytes, bytes);
    saver_submit(saver, client, batch);
}

TEST(a_backlog_is_reported_and_a_quiet_room_goes_ahead_of_it)
{
    struct store store = {.write = write_in_order};
    struct saver *saver = saver_start(&store, read_clock);
    struct saver_client busy = {.on_saved = note_last, .on_failed = on_failed};
    struct saver_client quiet = busy;

    submit(saver, &busy, 'A', 400000);
    assert_true(await_flag(&story.is_held_up));
    submit(saver, &busy, 'B', 400000);
    submit(saver, &busy, 'C', 400000);
    submit(saver, &busy, 'D', 1);
    submit(saver, &quiet, 'a', 100);
    submit(saver, &quiet, 'b', 500000);
    assert_int_equal(saver_backlog(saver).batches, 6);
    now_ns += UINT64_C(7000000000);
    struct error error;
    assert_int_equal(saver_backlog(saver).lag_ns, UINT64_C(7000000000));
    assert_false(saver_check(saver, &error));
    assert_string_equal(error.code, "not_saving");
    raise_flag(&story.may_go_on);
    assert_true(await_flag(&story.has_finished));
    assert_string_equal(story.order, "AaBbCD");
    assert_int_equal(saver_backlog(saver).lag_ns, 0);
    assert_true(saver_check(saver, &error));
    saver_stop(saver);
}

int main(void)
{
    if (uv_mutex_init(&story.lock) != 0 || uv_cond_init(&story.changed) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_room_is_saved_while_a_huge_one_is_being_packed),
        cmocka_unit_test(a_backlog_is_reported_and_a_quiet_room_goes_ahead_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
