/* sandtable replay: verifies a recording, and exports it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "cli/export/animation.h"
#include "cli/export/outputs.h"
#include "cli/io/files.h"
#include "cli/io/progress.h"
#include "cli/options/flags.h"
#include "cli/subcommands.h"
#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"

enum { MAX_RECORDING_MIB = 2048, MAX_SCALE = 16, MAX_PIXELS_A_SIDE = 8192, MAX_SPEED = 10000 };

static const double min_speed = 0.01;

enum work_limit { WORK_LIMITED, WORK_UNLIMITED };
static const char *const work_limit_names[] = {"on", "off", NULL};

struct arguments {
    const char *file;
    const char *from;
    const char *to;
    const char *scale;
    const char *speed;
    const char *gif;
    const char *video;
    int work_limit;
    struct outputs outputs;
};

struct replay {
    const char *path;
    struct animation_options plan;
    struct buffer file;
    struct recording *recording;
    struct playback *playback;
    double step_seconds;
};

static bool read_tick(const char *name, const char *text, uint64_t *tick, struct error *error)
{
    int64_t value = 0;
    const bool is_read =
        text == NULL || flag_integer(name, text, 0, MAX_LOGGED_NUMBER, &value, error);
    *tick = (uint64_t)value;
    return is_read;
}

static bool read_speed(const char *text, double *speed, struct error *error)
{
    char *end = NULL;
    *speed = strtod(text, &end);
    return (*end == '\0' && *speed >= min_speed && *speed <= MAX_SPEED) ||
           FAIL(error, "usage", "--speed is \"%s\", and must be a number from %g to %d", text,
                min_speed, MAX_SPEED);
}

static bool check_targets(const struct arguments *given, struct error *error)
{
    const char *const targets[] = {given->gif,           given->video,          given->outputs.png,
                                   given->outputs.cells, given->outputs.bodies, given->outputs.heat,
                                   given->outputs.csv};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (targets[i] != NULL && is_same_file(targets[i], given->file)) {
            return FAIL(error, "usage", "writing %s would destroy the recording", targets[i]);
        }
    }
    return true;
}

static bool read_arguments(const struct arguments *given, struct animation_options *plan,
                           struct error *error)
{
    int64_t scale = 0;
    if (!read_tick("from", given->from, &plan->first_tick, error) ||
        !read_tick("to", given->to, &plan->last_tick, error) ||
        !flag_integer("scale", given->scale, 1, MAX_SCALE, &scale, error) ||
        !read_speed(given->speed, &plan->speed, error) || !check_targets(given, error)) {
        return false;
    }
    plan->scale = (int)scale;
    plan->view = (enum view)given->outputs.view;
    plan->gif = given->gif;
    plan->video = given->video;
    return given->to == NULL || plan->first_tick <= plan->last_tick ||
           FAIL(error, "usage", "--from is after --to");
}

static bool check_tick(const char *name, uint64_t tick, const struct history *history,
                       struct error *error)
{
    return (tick >= history->first_tick && tick <= history->last_tick) ||
           FAIL(error, "out_of_range",
                "--%s is %" PRIu64 ", and the recording runs from tick %" PRIu64 " to %" PRIu64,
                name, tick, history->first_tick, history->last_tick);
}

static bool check_scale(struct world *world, int scale, struct error *error)
{
    const int side = max_int(world_picture(world)->width, world_picture(world)->height);
    return side * scale <= MAX_PIXELS_A_SIDE ||
           FAIL(error, "out_of_range", "--scale is %d, and for this world may be at most %d", scale,
                MAX_PIXELS_A_SIDE / side);
}

/* Opens the recording, and goes to the first tick that is wanted. */
static bool cue(const struct arguments *given, struct replay *replay, struct error *error)
{
    replay->recording = recording_open(buffer_bytes(&replay->file), chunk_inflate, NULL, error);
    if (replay->recording == NULL) {
        return false;
    }
    struct history *history = &replay->recording->history;
    if (replay->recording->flaw != FLAW_NONE) {
        fprintf(stderr, "sandtable: %s: %s%s plays up to tick %" PRIu64 "\n", replay->path,
                replay->recording->flaw_report.message,
                replay->recording->flaw == FLAW_CUT_SHORT ? ", and" : ". It", history->last_tick);
    }
    struct animation_options *plan = &replay->plan;
    plan->first_tick = given->from != NULL ? plan->first_tick : history->first_tick;
    plan->last_tick = given->to != NULL ? plan->last_tick : history->last_tick;
    const struct playback_options options = {
        .work_limit =
            given->work_limit == WORK_LIMITED ? playback_work_limit(replay->file.size) : 0};
    replay->playback = playback_create(history, &options);
    return check_tick("from", plan->first_tick, history, error) &&
           check_tick("to", plan->last_tick, history, error) &&
           playback_seek(replay->playback, plan->first_tick, error) &&
           check_scale(playback_world(replay->playback), plan->scale, error);
}

static bool step(struct replay *replay, uint64_t tick, struct error *error)
{
    const struct chunk *snapshot = chunk_list_find(&replay->recording->snapshots, tick);
    return playback_step(replay->playback, error) &&
           (snapshot->first_tick != tick || playback_check_snapshot(replay->playback, error));
}

/* Steps to the next frame, but a second at most, so that the progress bar keeps moving. Reading the
   clock costs more than a still world's step, so the whole stretch is timed. */
static bool step_a_stretch(struct replay *replay, const struct animation *animation, uint64_t *tick,
                           struct error *error)
{
    const double start = cpu_seconds();
    do {
        if (!step(replay, ++*tick, error)) {
            return FAIL_AT(error, "%s", replay->path);
        }
    } while (*tick < replay->plan.last_tick && *tick < animation_next_tick(animation) &&
             *tick % TICKS_PER_SECOND != 0);
    replay->step_seconds += cpu_seconds() - start;
    return true;
}

static bool play(struct replay *replay, struct error *error)
{
    const struct animation_options *plan = &replay->plan;
    struct animation *animation = animation_create(plan, playback_world(replay->playback));
    struct progress progress = progress_start();
    bool is_well = animation_add_frames(animation, playback_world(replay->playback), error);
    for (uint64_t tick = plan->first_tick; is_well && tick < plan->last_tick;) {
        progress_show(&progress, (double)(tick - plan->first_tick) /
                                     (double)(plan->last_tick - plan->first_tick));
        is_well = step_a_stretch(replay, animation, &tick, error) &&
                  animation_add_frames(animation, playback_world(replay->playback), error);
    }
    struct error later;
    is_well &= animation_finish(animation, is_well ? error : &later);
    progress_clear(&progress);
    return is_well;
}

static enum exit_status perform(const struct usage *usage, struct arguments *given,
                                struct replay *replay)
{
    struct error error;
    if (!read_arguments(given, &replay->plan, &error)) {
        return report_usage(usage, &error);
    }
    given->outputs.scale = replay->plan.scale;
    const bool is_done = file_read(replay->path, MAX_RECORDING_MIB, &replay->file, &error) &&
                         (cue(given, replay, &error) || FAIL_AT(&error, "%s", replay->path)) &&
                         play(replay, &error) &&
                         outputs_write(&given->outputs, playback_world(replay->playback),
                                       replay->step_seconds, &error);
    if (is_done) {
        /* What came before any damage is exported, but the file has not passed verification. */
        const enum recording_flaw flaw = replay->recording->flaw;
        return flaw == FLAW_NONE || flaw == FLAW_CUT_SHORT ? EXIT_DONE : EXIT_FAILED;
    }
    const enum exit_status status = report_failure(&error);
    if (strcmp(error.code, "too_costly") == 0) {
        fputs("If you trust the file, add --work-limit off.\n", stderr);
    }
    return status;
}

enum exit_status replay_main(int argc, char **argv)
{
    struct arguments given = {.scale = "1", .speed = "1"};
    const struct flag flags[] = {
        {"from", "TICK", "start at this tick; 60 ticks are a second", .text = &given.from},
        {"to", "TICK", "end after this tick", .text = &given.to},
        {"gif", "FILE", "write an animated GIF", .text = &given.gif},
        {"video", "FILE", "write a video, such as out.mp4, with ffmpeg", .text = &given.video},
        {"scale", "N", "pixels a cell, in the GIF, the video and the PNG", .text = &given.scale},
        {"speed", "X", "10 for a time-lapse, 0.25 for slow motion", .text = &given.speed},
        {"work-limit", "on|off", "refuse a file that asks for far more work than its size suggests",
         .choice = &given.work_limit, .choices = work_limit_names},
        OUTPUT_FLAGS(given.outputs),
        {0},
    };
    const struct usage usage = {
        .subcommand = "replay",
        .summary = "Plays a .sandrec recording, verifies it, and prints its checksums as JSON.",
        .flags = flags,
        .file = &given.file,
    };
    enum exit_status status = EXIT_DONE;
    if (flags_parse(&usage, argc, argv, &status)) {
        struct replay replay = {.path = given.file};
        status = perform(&usage, &given, &replay);
        playback_destroy(replay.playback);
        if (replay.recording != NULL) {
            replay.recording->history.close(&replay.recording->history);
        }
        buffer_free(&replay.file);
    }
    return status;
}
