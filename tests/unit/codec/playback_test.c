/* The work limit, on files that repeat one heavy event. */
#include "codec/log/playback.h"

#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"
#include "codec/recording/recording_writer.h"
#include "sim/support.h"

enum { SIDE = 512, WORLDS_OF_WORK = 10 };

/* Plays one tick that has `event` so many times, where each visits the whole world. */
static bool play(struct event event, int times, struct error *error)
{
    struct world *world = empty_world(SIDE, SIDE, 1, NULL);
    struct recording_writer writer = recording_writer_create(0, 1);
    recording_add_world(&writer, world, false);
    world_step(world);
    recording_add_world(&writer, world, true);
    for (int i = 0; i < times; i++) {
        recording_add_event(&writer, &event);
    }
    assert_true(recording_end_tick(&writer, 1, error));

    struct recording *recording =
        recording_open(buffer_bytes(&writer.out), chunk_inflate, NULL, error);
    assert_non_null(recording);
    const struct playback_options options = {.work_limit = (int64_t)WORLDS_OF_WORK * SIDE * SIDE};
    struct playback *playback = playback_create(&recording->history, &options);
    const bool is_played = playback_seek(playback, 0, error) && playback_step(playback, error);
    playback_destroy(playback);
    recording->history.close(&recording->history);
    recording_writer_free(&writer);
    world_destroy(world);
    return is_played;
}

static void assert_is_limited(struct event event)
{
    struct error error;
    assert_true(play(event, WORLDS_OF_WORK - 1, &error));
    assert_false(play(event, WORLDS_OF_WORK + 1, &error));
    assert_error(&error, "too_costly", "by tick 1 ");
}

TEST(commands_count_by_the_cells_that_they_visit)
{
    const struct command erase = {COMMAND_RECT,
                                  .rect = {{.density = 100}, {0, 0}, SIDE, .height = SIDE}};
    assert_is_limited((struct event){EVENT_COMMAND, .tick = 1, .command = erase});
}

TEST(a_restore_counts_as_the_whole_world)
{
    assert_is_limited((struct event){EVENT_RESTORE, .tick = 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_count_by_the_cells_that_they_visit),
        cmocka_unit_test(a_restore_counts_as_the_whole_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
