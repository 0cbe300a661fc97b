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
} story;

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

static void on_saved(struct saver_client *client, uint64_t first_tick)
{
    (void)first_tick;
    raise_flag(&story.is_saved[client->room_id]);
}

static void on_failed(struct saver_client *client, uint64_t start_ns)
{
    (void)client;
    (void)start_ns;
}

TEST(a_small_room_is_saved_while_a_huge_one_is_being_packed)
{
    assert_int_equal(uv_mutex_init(&story.lock), 0);
    assert_int_equal(uv_cond_init(&story.changed), 0);
    struct store store = {.write = write_batches};
    struct saver *saver = saver_start(&store);
    struct saver_client small = {
        .room_id = SMALL_ROOM, .on_saved = on_saved, .on_failed = on_failed};
    struct saver_client huge = {
        .room_id = HUGE_ROOM, .is_huge = true, .on_saved = on_saved, .on_failed = on_failed};

    saver_submit(saver, &huge, batch_create());
    assert_true(await_flag(&story.is_packing));
    saver_submit(saver, &small, batch_create());
    assert_true(await_flag(&story.is_saved[SMALL_ROOM]));
    assert_true(await_flag(&story.is_saved[HUGE_ROOM]));
    saver_stop(saver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_room_is_saved_while_a_huge_one_is_being_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
