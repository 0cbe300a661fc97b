/* Plays the recordings in each folder of the working one. They must play for ever. */
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/io/files.h"
#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"
#include "codec/snapshot/snapshot.h"
#include "coverage.h"
#include "sim/support.h"
#include "text/json.h"

enum { PATH_SIZE = 256 };

struct golden {
    const char *path;
    struct buffer file;
    struct recording *recording;
};

static void require(bool is_well, const struct golden *golden, const struct error *error)
{
    if (!is_well) {
        fail_msg("%s: %s" ADVICE, golden->path, error->message);
        abort(); /* cmocka does not declare that failing never returns */
    }
}

static void for_each_golden(void (*check)(const struct golden *golden, void *context),
                            void *context)
{
    glob_t paths;
    assert_int_equal(glob("*/*.sandrec", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct error error;
        struct golden golden = {.path = paths.gl_pathv[i]};
        require(file_read(golden.path, 1, &golden.file, &error), &golden, &error);
        golden.recording = recording_open(buffer_bytes(&golden.file), chunk_inflate, NULL, &error);
        require(golden.recording != NULL, &golden, &error);
        assert_int_equal(golden.recording->flaw, FLAW_NONE);
        check(&golden, context);
        golden.recording->history.close(&golden.recording->history);
        buffer_free(&golden.file);
    }
    globfree(&paths);
}

/* FOLDER/NAME.sandrec has its entry NAME in FOLDER/checksums.json. */
static void assert_ends_as_pinned(const struct golden *golden, const struct world *world)
{
    char folder[PATH_SIZE / 2];
    char name[PATH_SIZE / 2];
    char path[PATH_SIZE];
    assert_int_equal(sscanf(golden->path, "%127[^/]/%127[^.]", folder, name), 2);
    snprintf(path, sizeof path, "%s/checksums.json", folder);

    struct error error;
    struct buffer file = {0};
    require(file_read(path, 1, &file, &error), golden, &error);
    cJSON *checksums = json_parse_object(buffer_bytes(&file), &error);
    const cJSON *entry = cJSON_GetObjectItem(checksums, name);
    const char *pinned = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "state_checksum"));
    if (pinned == NULL || strtoull(pinned, NULL, 16) != state_checksum(world)) {
        fail_msg("%s does not end as %s says" ADVICE, golden->path, path);
    }
    assert_int_equal(world_tick(world), cJSON_GetNumberValue(cJSON_GetObjectItem(entry, "tick")));
    cJSON_Delete(checksums);
    buffer_free(&file);
}

struct playing {
    struct playback *playback;
    struct coverage *coverage;
};

static void note_event(void *context, const struct event *event)
{
    const struct playing *it = context;
    coverage_note_event(it->coverage, playback_world(it->playback), event);
}

static void play_through(const struct golden *golden, void *coverage)
{
    struct history *history = &golden->recording->history;
    struct error error;
    struct playing it = {.coverage = coverage};
    it.playback = playback_create(history, &(struct playback_options){note_event, .context = &it});
    require(playback_seek(it.playback, history->first_tick, &error), golden, &error);
    for (uint64_t tick = history->first_tick; tick < history->last_tick; tick++) {
        require(playback_step(it.playback, &error), golden, &error);
        coverage_note_world(coverage, playback_world(it.playback));
    }
    assert_ends_as_pinned(golden, playback_world(it.playback));
    coverage_end_recording(coverage);
    playback_destroy(it.playback);
}

TEST(golden_recordings_play_as_recorded_and_between_them_use_everything)
{
    struct coverage *coverage = coverage_create();
    for_each_golden(play_through, coverage);
    coverage_assert_whole(coverage);
    coverage_destroy(coverage);
}

static void assert_same_bytes(const struct golden *golden, uint64_t tick, const struct buffer *then,
                              const struct buffer *now)
{
    if (then->size != now->size ||
        (then->size > 0 && memcmp(then->data, now->data, then->size) != 0)) {
        fail_msg("%s: tick %" PRIu64 " is now written differently" ADVICE, golden->path, tick);
    }
}

static void rewrite_pages(const struct golden *golden, void *context)
{
    (void)context;
    struct history *history = &golden->recording->history;
    struct page_writer *writer = page_writer_create(history->first_tick);
    struct page page = {0};
    for (uint64_t tick = history->first_tick; tick <= history->last_tick;
         tick = page.last_tick + 1) {
        struct error error;
        require(history->read_page(history, tick, &page, &error), golden, &error);
        struct page_reader *reader = page_reader_create(&page);
        struct event event;
        while (page_reader_next(reader, &event, &error) == READ_OK) {
            page_writer_add(writer, &event);
        }
        page_reader_destroy(reader);
        struct page rewritten = page_writer_finish(writer, page.last_tick);
        assert_same_bytes(golden, tick, &page.events, &rewritten.events);
        buffer_free(&rewritten.events);
    }
    buffer_free(&page.events);
    page_writer_destroy(writer);
}

TEST(golden_commands_and_other_events_are_written_back_as_the_same_bytes)
{
    for_each_golden(rewrite_pages, NULL);
}

static void rewrite_snapshots(const struct golden *golden, void *context)
{
    (void)context;
    struct history *history = &golden->recording->history;
    const struct chunk_list *list = &golden->recording->snapshots;
    struct stored_snapshot stored = {0};
    for (size_t i = 0; i < list->count; i++) {
        struct error error;
        require(history->read_snapshot(history, list->chunks[i].first_tick, &stored, &error),
                golden, &error);
        struct world *world = snapshot_read(buffer_bytes(&stored.bytes), &error);
        require(world != NULL, golden, &error);
        struct buffer rewritten = {0};
        snapshot_write(&rewritten, world);
        assert_same_bytes(golden, stored.tick, &stored.bytes, &rewritten);
        buffer_free(&rewritten);
        world_destroy(world);
    }
    buffer_free(&stored.bytes);
}

TEST(golden_snapshots_are_written_back_as_the_same_bytes)
{
    for_each_golden(rewrite_snapshots, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golden_recordings_play_as_recorded_and_between_them_use_everything),
        cmocka_unit_test(golden_commands_and_other_events_are_written_back_as_the_same_bytes),
        cmocka_unit_test(golden_snapshots_are_written_back_as_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
