#include <stdatomic.h>

#include "host/http/picture_cache.h"
#include "host/support/threads.h"
#include "unit.h"

enum { ASKER_COUNT = 8 };

struct askers {
    struct picture_id id;
    uv_barrier_t start;
    atomic_int drawings;
    atomic_int pictures;
};

static void ask(void *context)
{
    struct askers *askers = context;
    struct buffer png = {0};
    uv_barrier_wait(&askers->start);
    if (!picture_cache_get(&askers->id, 1, &png)) {
        askers->drawings++;
        uv_sleep(10); /* time for the others to ask */
        put_u8(&png, 7);
        picture_cache_put(&askers->id, 1, &png);
    }
    askers->pictures += png.size == 1 && png.data[0] == 7;
    buffer_free(&png);
}

static void those_who_ask_at_once_share_one_drawing_even_after_a_failure(void **state)
{
    (void)state;
    struct askers askers = {.id.name = "main"};
    assert_false(picture_cache_get(&askers.id, 1, &(struct buffer){0}));
    must_succeed(uv_barrier_init(&askers.start, ASKER_COUNT + 1));
    uv_thread_t threads[ASKER_COUNT];
    for (int i = 0; i < ASKER_COUNT; i++) {
        must_succeed(uv_thread_create(&threads[i], ask, &askers));
    }
    uv_barrier_wait(&askers.start);
    picture_cache_put(&askers.id, 1, NULL);
    for (int i = 0; i < ASKER_COUNT; i++) {
        uv_thread_join(&threads[i]);
    }
    uv_barrier_destroy(&askers.start);
    assert_int_equal(askers.drawings, 1);
    assert_int_equal(askers.pictures, ASKER_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_ask_at_once_share_one_drawing_even_after_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
