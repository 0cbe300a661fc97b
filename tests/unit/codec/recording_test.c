#include "codec/recording/recording.h"

#include <string.h>

#include "base/memory.h"
#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recorder.h"
#include "codec/recording/recording_writer.h"
#include "codec/snapshot/snapshot.h"
#include "sim/chaos.h"

enum { LAST_TICK = 1800, RESTORE_TICK = 400, SNAPSHOT_TICK = 1600, NEVER = -1 };

static uint64_t checksums[LAST_TICK + 1];

static struct world *restore(struct recording_writer *writer, struct world *old)
{
    struct world *world = random_world(4, 24, 16);
    world->tick = RESTORE_TICK;
    world_destroy(old);
    recording_add_event(writer, &(struct event){EVENT_RESTORE, RESTORE_TICK, .player = 1});
    recording_add_world(writer, world, true);
    return world;
}

/* Random commands, two players of whom one leaves, and a restore. Fills `checksums`. At the tick
   `meddling`, the world changes behind the log's back. */
static struct buffer record(int meddling)
{
    struct error error;
    struct chaos chaos = {.seed = 7};
    struct world *world = random_world(2, 24, 16);
    struct recording_writer writer = recording_writer_create(0, LAST_TICK);
    recording_add_event(&writer, &(struct event){EVENT_NAME, 0, 1, .name = "stays"});
    recording_add_event(&writer, &(struct event){EVENT_NAME, 0, 2, .name = "leaves"});
    recording_add_event(&writer, &(struct event){EVENT_NAME, 0, .player = 2});
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        if (tick % 10 == 0) {
            const struct event event = {EVENT_COMMAND, tick, 1, .seq = tick,
                                        .command = random_command(&chaos, world)};
            assert_true(world_apply(world, &event.command, tick, &error));
            recording_add_event(&writer, &event);
        }
        if (tick > 0) {
            world_step(world);
        }
        world->seed += tick == meddling;
        world = tick == RESTORE_TICK ? restore(&writer, world) : world;
        checksums[tick] = state_checksum(world);
        assert_true(recording_follow(&writer, world, &error));
    }
    struct buffer file = {0};
    put_bytes(&file, writer.out.data, writer.out.size);
    recording_writer_free(&writer);
    world_destroy(world);
    return file;
}

struct viewing {
    struct buffer file;
    struct recording *recording;
    struct playback *playback;
    struct buffer names;
    bool stalls;
    const struct chunk *wanted[2];
    struct error error;
};

static void note_name(void *viewing, const struct event *event)
{
    if (event->kind == EVENT_NAME) {
        put_bytes(&((struct viewing *)viewing)->names, event->name, strlen(event->name));
    }
}

/* As a browser does, it may have only the last page and the last snapshot that it was asked for. */
static bool inflate(void *context, const struct chunk *chunk, uint8_t *out, struct error *error)
{
    struct viewing *viewing = context;
    const struct chunk **wanted = &viewing->wanted[chunk->kind == CHUNK_PAGE];
    const bool is_ready = !viewing->stalls || *wanted == chunk;
    *wanted = chunk;
    return is_ready ? chunk_inflate(NULL, chunk, out, error) : FAIL(error, "wait", "not yet");
}

static struct viewing *view(struct buffer file)
{
    struct viewing *it = allocate(1, sizeof *it);
    it->file = file;
    it->recording = recording_open(buffer_bytes(&file), inflate, it, &it->error);
    assert_non_null(it->recording);
    it->playback = playback_create(&it->recording->history,
                                   &(struct playback_options){note_name, .context = it});
    return it;
}

static void stop(struct viewing *it)
{
    playback_destroy(it->playback);
    it->recording->history.close(&it->recording->history);
    buffer_free(&it->file);
    buffer_free(&it->names);
    free(it);
}

static void assert_seeks(struct viewing *it, uint64_t tick)
{
    for (int tries = 0; !playback_seek(it->playback, tick, &it->error); tries++) {
        assert_error(&it->error, "wait", "not yet");
        assert_true(tries < 20);
    }
    assert_int_equal(world_tick(playback_world(it->playback)), tick);
    assert_int_equal(state_checksum(playback_world(it->playback)), checksums[tick]);
}

TEST(seeking_equals_playing_through_even_if_the_history_stalls)
{
    struct viewing *it = view(record(NEVER));
    struct chaos chaos = {.seed = 3};
    for (int round = 0; round < 2; round++, it->stalls = true) {
        for (uint64_t tick = 0; tick <= LAST_TICK; tick++) {
            assert_seeks(it, tick);
        }
        for (int i = 0; i < 20; i++) {
            assert_seeks(it, draw(&chaos, 0, LAST_TICK));
        }
    }
    assert_false(playback_seek(it->playback, LAST_TICK + 1, &it->error));
    assert_error(&it->error, "out_of_range", "from 0 to 1800");
    stop(it);
}

static bool is_before_fifth_tick(const void *playback, struct error *error)
{
    return world_tick(playback_world((struct playback *)playback)) < 5 ||
           FAIL(error, "too_costly", "time is up");
}

TEST(a_seek_ends_when_its_history_says_so_and_can_be_taken_up_again)
{
    struct viewing *it = view(record(NEVER));
    it->recording->history.may_seek_on = is_before_fifth_tick;
    it->recording->history.seek_context = it->playback;
    assert_false(playback_seek(it->playback, 20, &it->error));
    assert_error(&it->error, "too_costly", "time is up");
    assert_int_equal(world_tick(playback_world(it->playback)), 5);
    it->recording->history.may_seek_on = NULL;
    assert_seeks(it, 20);
    stop(it);
}

static struct buffer clip(struct viewing *whole, uint64_t first_tick, uint64_t last_tick)
{
    struct buffer file = {0};
    struct recorder *recorder =
        recorder_create(&whole->recording->history, first_tick, last_tick, &whole->error);
    for (enum reading reading = READ_OK; reading != READ_END;) {
        reading = recorder_next(recorder, &file, &whole->error);
        assert_int_not_equal(reading, READ_FAILED);
    }
    recorder_destroy(recorder);
    return file;
}

TEST(a_clip_plays_as_that_part_of_the_whole)
{
    static const uint64_t ranges[][2] = {{0, LAST_TICK},      {0, 0},     {RESTORE_TICK, 700},
                                         {130, RESTORE_TICK}, {399, 401}, {777, LAST_TICK}};
    struct viewing *whole = view(record(NEVER));
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        struct viewing *part = view(clip(whole, ranges[i][0], ranges[i][1]));
        assert_int_equal(part->recording->flaw, FLAW_NONE);
        assert_int_equal(part->recording->history.first_tick, ranges[i][0]);
        assert_int_equal(part->recording->history.last_tick, ranges[i][1]);
        const struct chunk *latest = chunk_list_find(&part->recording->snapshots, LAST_TICK);
        assert_int_equal(latest->first_tick == SNAPSHOT_TICK, ranges[i][1] == LAST_TICK);
        for (uint64_t tick = ranges[i][0]; tick <= ranges[i][1]; tick++) {
            assert_seeks(part, tick);
        }
        stop(part);
    }
    assert_null(recorder_create(&whole->recording->history, 5, LAST_TICK + 1, &whole->error));
    stop(whole);
}

TEST(a_clip_starts_with_the_names_of_those_who_are_there)
{
    struct viewing *whole = view(record(NEVER));
    struct viewing *part = view(clip(whole, 100, 200));
    assert_seeks(part, 100);
    put_u8(&part->names, 0);
    assert_string_equal((const char *)part->names.data, "stays");
    stop(part);
    stop(whole);
}

TEST(a_divergence_is_named_by_the_first_check_or_snapshot_after_it)
{
    struct viewing *it = view(record(SNAPSHOT_TICK - 1));
    assert_seeks(it, SNAPSHOT_TICK - 2);
    assert_true(playback_seek(it->playback, SNAPSHOT_TICK, &it->error));
    assert_false(playback_check_snapshot(it->playback, &it->error));
    assert_error(&it->error, "diverged", "tick 1600");
    assert_false(playback_seek(it->playback, LAST_TICK, &it->error));
    assert_error(&it->error, "diverged", "tick 1620");
    stop(it);
}

TEST(a_file_cut_anywhere_plays_up_to_the_cut)
{
    struct buffer file = record(NEVER);
    struct error error;
    int64_t reached = NEVER;
    for (size_t size = 1; size < file.size; size++) {
        struct recording *cut = recording_open((struct bytes){file.data, size}, NULL, NULL, &error);
        if (cut == NULL) {
            assert_int_equal(reached, NEVER);
            assert_error(&error, "cut_short", "cut short");
            continue;
        }
        assert_true(cut->flaw == FLAW_CUT_SHORT && (int64_t)cut->history.last_tick >= reached);
        if ((int64_t)cut->history.last_tick > reached) {
            reached = (int64_t)cut->history.last_tick;
            struct buffer start = {0};
            put_bytes(&start, file.data, size);
            struct viewing *it = view(start);
            assert_seeks(it, reached);
            stop(it);
        }
        cut->history.close(&cut->history);
    }
    assert_int_equal(reached, LAST_TICK);
    buffer_free(&file);
}

/* NEVER if the file is refused. */
static int64_t last_tick_of(struct bytes file, enum recording_flaw flaw, struct error *error)
{
    struct recording *recording = recording_open(file, NULL, NULL, error);
    if (recording == NULL) {
        return NEVER;
    }
    assert_int_equal(recording->flaw, flaw);
    *error = recording->flaw_report;
    const int64_t last_tick = (int64_t)recording->history.last_tick;
    recording->history.close(&recording->history);
    return last_tick;
}

TEST(damage_to_any_byte_is_named_and_leaves_what_a_cut_there_would)
{
    enum { MAGIC_SIZE = 8, SIGNATURE_SIZE = 12 };
    struct buffer file = record(NEVER);
    struct error error;
    for (size_t i = 0; i < file.size; i++) {
        const int64_t left = last_tick_of((struct bytes){file.data, i}, FLAW_CUT_SHORT, &error);
        file.data[i] ^= 0x40;
        assert_int_equal(last_tick_of(buffer_bytes(&file), FLAW_DAMAGED, &error), left);
        const char *in_signature = i < MAGIC_SIZE ? "not_a_recording" : "too_new";
        assert_string_equal(error.code, i < SIGNATURE_SIZE ? in_signature : "damaged");
        file.data[i] ^= 0x40;
    }
    buffer_free(&file);
}

TEST(bytes_after_the_end_are_named_and_cost_nothing)
{
    struct buffer file = record(NEVER);
    struct error error;
    put_u8(&file, '\n');
    assert_int_equal(last_tick_of(buffer_bytes(&file), FLAW_EXTRA_BYTES, &error), LAST_TICK);
    assert_error(&error, "damaged", "more bytes follow its end");
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_equals_playing_through_even_if_the_history_stalls),
        cmocka_unit_test(a_seek_ends_when_its_history_says_so_and_can_be_taken_up_again),
        cmocka_unit_test(a_clip_plays_as_that_part_of_the_whole),
        cmocka_unit_test(a_clip_starts_with_the_names_of_those_who_are_there),
        cmocka_unit_test(a_divergence_is_named_by_the_first_check_or_snapshot_after_it),
        cmocka_unit_test(a_file_cut_anywhere_plays_up_to_the_cut),
        cmocka_unit_test(damage_to_any_byte_is_named_and_leaves_what_a_cut_there_would),
        cmocka_unit_test(bytes_after_the_end_are_named_and_cost_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
