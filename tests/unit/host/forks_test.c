/* Files that would take too long to play. They are refused before any room is needed. */
#include "base/memory.h"
#include "codec/recording/recording_writer.h"
#include "host/http/forks.h"
#include "text/pack.h"
#include "unit.h"

/* Uploads a file with only its first snapshot, and `fills` commands in its last tick. */
static void assert_too_costly(uint64_t last_tick, int fills)
{
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    const struct world_options options = {.width = 640, .height = 360, .rules = rules};
    struct world *world = world_create(&options, &error);
    const struct event fill = {
        .kind = EVENT_COMMAND,
        .tick = last_tick,
        .stroke = NO_STROKE,
        .command = {COMMAND_RECT, .rect = {{.density = 100}, {0, 0}, 640, .height = 360}}};
    struct recording_writer writer = recording_writer_create(0, last_tick);
    recording_add_world(&writer, world, false);
    for (uint64_t tick = 0; tick <= last_tick; tick++) {
        for (int i = 0; tick == last_tick && i < fills; i++) {
            recording_add_event(&writer, &fill);
        }
        assert_true(recording_end_tick(&writer, tick, &error));
    }

    struct http_request *request = allocate(1, sizeof *request);
    *request = (struct http_request){.method = HTTP_POST, .path = "/api/forks"};
    put_bytes(&request->body, writer.out.data, writer.out.size);
    assert_false(fork_upload(&(struct route_call){.request = request}, &error));
    assert_string_equal(error.code, "too_costly");
    http_request_free(request);
    recording_writer_free(&writer);
    world_destroy(world);
    free(rules);
}

TEST(an_hour_without_a_snapshot_is_refused)
{
    assert_too_costly(UINT64_C(3600) * TICKS_PER_SECOND, 0);
}

TEST(so_is_one_tick_full_of_heavy_commands)
{
    assert_too_costly(1, 30000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_without_a_snapshot_is_refused),
        cmocka_unit_test(so_is_one_tick_full_of_heavy_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
