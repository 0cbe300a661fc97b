/* Plays every recording in the working folder. Once released, they must play for ever. */
#include <glob.h>
#include <stdlib.h>

#include "cli/files.h"
#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"
#include "sim/support.h"

struct coverage {
    struct playback *playback;
    struct rules *default_rules;
    uint64_t checked_tick;
    bool materials[MATERIAL_IDS]; /* by their ids in today's default pack */
    uint32_t commands;            /* these four hold one bit for each value that was seen */
    uint32_t settings;
    uint32_t events;
    uint32_t restores;
};

static void note_command(struct coverage *seen, const struct command *command)
{
    seen->commands |= 1U << command->type;
    if (command->type == COMMAND_SET) {
        seen->settings |= command->set.given;
    } else if (command->type == COMMAND_RECT) {
        const struct material *materials = world_materials(playback_world(seen->playback));
        const int id =
            rules_find(seen->default_rules, materials[command->rect.paint.material].name);
        seen->materials[id >= 0 ? id : EMPTY] = true;
    }
}

static void note_event(void *context, const struct event *event)
{
    struct coverage *seen = context;
    seen->events |= 1U << event->kind;
    if (event->kind == EVENT_COMMAND) {
        note_command(seen, &event->command);
    } else if (event->kind == EVENT_RESTORE) {
        seen->restores |= 1U << event->restore.cause;
    } else if (event->kind == EVENT_CHECK) {
        seen->checked_tick = event->tick;
    }
}

static void play_through(const char *path, struct coverage *seen)
{
    struct error error;
    struct buffer file = {0};
    assert_true(file_read(path, 1, &file, &error));
    struct recording *recording = recording_open(buffer_bytes(&file), chunk_inflate, NULL, &error);
    assert_non_null(recording);
    assert_false(recording->is_cut_short);
    struct history *history = &recording->history;
    seen->playback =
        playback_create(history, &(struct playback_options){note_event, .context = seen});
    bool is_well = playback_seek(seen->playback, history->first_tick, &error);
    for (uint64_t tick = history->first_tick; is_well && tick < history->last_tick; tick++) {
        is_well = playback_step(seen->playback, &error);
    }
    if (!is_well) {
        fail_msg("%s: %s\nSee \"Golden recordings\" in docs/recordings.md.", path, error.message);
    }
    assert_int_equal(seen->checked_tick, history->last_tick);
    playback_destroy(seen->playback);
    history->close(history);
    buffer_free(&file);
}

static uint32_t bits_up_to(int last)
{
    return (2U << last) - 1;
}

TEST(golden_recordings_play_as_recorded_and_between_them_use_everything)
{
    struct coverage seen = {.default_rules = rules_of(NULL)};
    glob_t paths;
    assert_int_equal(glob("*.sandrec", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        play_through(paths.gl_pathv[i], &seen);
    }
    globfree(&paths);
    assert_int_equal(seen.commands, bits_up_to(COMMAND_STAMP));
    assert_int_equal(seen.settings, bits_up_to(SETTING_COUNT - 1));
    assert_int_equal(seen.events, bits_up_to(EVENT_CURSOR));
    assert_int_equal(seen.restores, bits_up_to(RESTORE_SCENE));
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (rules_has(seen.default_rules, id) && !seen.materials[id]) {
            fail_msg("no golden recording has %s", seen.default_rules->materials[id].name);
        }
    }
    free(seen.default_rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golden_recordings_play_as_recorded_and_between_them_use_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
