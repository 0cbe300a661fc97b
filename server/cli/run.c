/* sandtable run: steps a world with no network or clock. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/export/outputs.h"
#include "cli/io/files.h"
#include "cli/options/flags.h"
#include "cli/subcommands.h"
#include "codec/recording/recording_writer.h"
#include "sim/scenes/scene.h"
#include "text/pack.h"
#include "text/script.h"

enum { MAX_PACK_MIB = 1, MAX_SCRIPT_MIB = 1024 };

struct arguments {
    const char *ticks;
    const char *scene;
    const char *size;
    const char *seed;
    const char *materials;
    const char *script;
    const char *kernel;
    const char *record;
    struct outputs outputs;
};

struct run {
    struct world_options options;
    uint64_t ticks;
    struct rules *rules;
    struct buffer script_text;
    const char *script_path;
    struct script script;
    struct world *world;
    struct file_stream record; /* has no path unless the run is recorded */
    struct recording_writer writer;
    double step_seconds;
};

static bool read_size(const char *text, struct world_options *options, struct error *error)
{
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE) {
        return FAIL(error, "usage", "--size is \"%s\", and must be like 640x360, each from 1 to %d",
                    text, MAX_SIDE);
    }
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool read_arguments(const struct arguments *given, struct run *run, struct error *error)
{
    int64_t ticks = 0;
    int64_t seed = 0;
    if (given->ticks == NULL) {
        return FAIL(error, "usage", "--ticks is required");
    }
    if (!flag_integer("ticks", given->ticks, 0, JSON_MAX_INTEGER, &ticks, error) ||
        !flag_integer("seed", given->seed, 0, UINT32_MAX, &seed, error) ||
        !read_size(given->size, &run->options, error)) {
        return false;
    }
    run->ticks = (uint64_t)ticks;
    run->options.seed = (uint32_t)seed;
    run->options.scene = given->scene;
    run->options.uses_reference = strcmp(given->kernel, "reference") == 0;
    return run->options.uses_reference || strcmp(given->kernel, "auto") == 0 ||
           FAIL(error, "usage", "--kernel is \"%s\", and must be auto or reference", given->kernel);
}

static struct rules *load_rules(const char *path, struct error *error)
{
    if (path == NULL) {
        return pack_compile(NULL, error);
    }
    struct buffer text = {0};
    struct rules *rules = NULL;
    if (file_read(path, MAX_PACK_MIB, &text, error)) {
        cJSON *pack = json_parse_object(buffer_bytes(&text), error);
        rules = pack != NULL ? pack_compile(pack, error) : NULL;
        cJSON_Delete(pack);
        if (rules == NULL) {
            error_prefix(error, "%s", path);
        }
    }
    buffer_free(&text);
    return rules;
}

static bool load_script(const char *path, struct run *run, struct error *error)
{
    if (path == NULL) {
        return true;
    }
    if (!file_read(path, MAX_SCRIPT_MIB, &run->script_text, error)) {
        return false;
    }
    if (!script_parse(&run->script, buffer_bytes(&run->script_text), run->rules, error)) {
        return FAIL_AT(error, "%s", path);
    }
    for (int i = 0; i < run->script.warning_count; i++) {
        const struct script_warning *it = &run->script.warnings[i];
        fprintf(stderr, "sandtable: warning: %s: line %d: ignored the %s\n", path, it->line,
                it->error.message);
    }
    return true;
}

static bool apply_commands(struct run *run, uint64_t tick, struct error *error)
{
    struct event event = {EVENT_COMMAND, tick, .stroke = NO_STROKE};
    int line = 0;
    while ((line = script_next(&run->script, tick, run->rules, &event.command)) != 0) {
        if (!world_apply(run->world, &event.command, tick, error)) {
            return FAIL_AT(error, "%s: line %d", run->script_path, line);
        }
        if (run->record.path != NULL) {
            event.seq = line;
            recording_add_event(&run->writer, &event);
        }
    }
    return true;
}

static bool record_tick(struct run *run, struct error *error)
{
    return run->record.path == NULL || (recording_follow(&run->writer, run->world, error) &&
                                        file_stream_drain(&run->record, &run->writer.out, error));
}

static bool step_to_the_end(struct run *run, struct error *error)
{
    if (!apply_commands(run, 0, error) || !record_tick(run, error)) {
        return false;
    }
    for (uint64_t tick = 1; tick <= run->ticks;) {
        if (!apply_commands(run, tick, error)) {
            return false;
        }
        /* Reading the clock costs more than a still world's step, so whole stretches are timed. */
        const double start = cpu_seconds();
        do {
            world_step(run->world);
            tick++;
        } while (tick <= run->ticks && run->record.path == NULL &&
                 !script_has_next(&run->script, tick));
        run->step_seconds += cpu_seconds() - start;
        if (!record_tick(run, error)) {
            return false;
        }
    }
    return file_stream_close(&run->record, error);
}

static enum exit_status perform(const struct usage *usage, const struct arguments *given,
                                struct run *run)
{
    struct error error;
    if (!read_arguments(given, run, &error)) {
        return report_usage(usage, &error);
    }
    run->options.rules = run->rules = load_rules(given->materials, &error);
    if (run->rules == NULL || !load_script(given->script, run, &error)) {
        return report_failure(&error);
    }
    run->world = world_create(&run->options, &error);
    if (run->world == NULL) {
        return report_usage(usage, &error);
    }
    run->writer = recording_writer_create(0, run->ticks);
    return step_to_the_end(run, &error) &&
                   outputs_write(&given->outputs, run->world, run->step_seconds, &error)
               ? EXIT_DONE
               : report_failure(&error);
}

static void print_scenes(void)
{
    puts("\nScenes:");
    for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
        printf("  %-10s %s\n", scene->name, scene->description);
    }
}

enum exit_status run_main(int argc, char **argv)
{
    struct arguments given = {.scene = "empty", .size = "640x360", .seed = "1", .kernel = "auto"};
    const struct flag flags[] = {
        {"ticks", "N", "end after this tick; 60 ticks are a second (required)",
         .text = &given.ticks},
        {"scene", "NAME", "the scene to start from", .text = &given.scene},
        {"size", "WxH", "the world's size in cells", .text = &given.size},
        {"seed", "N", "the seed of all the world's dice", .text = &given.seed},
        {"materials", "FILE", "a material pack, in place of the standard one",
         .text = &given.materials},
        {"script", "FILE", "world commands, one a line, each with its \"tick\"",
         .text = &given.script},
        {"kernel", "NAME", "auto, or reference for the slow, plain stepper", .text = &given.kernel},
        {"record", "FILE", "write a .sandrec recording, for \"sandtable replay\"",
         .text = &given.record},
        OUTPUT_FLAGS(given.outputs),
        {0},
    };
    const struct usage usage = {
        .subcommand = "run",
        .summary = "Steps a world with no network or clock, and prints its checksums as JSON.",
        .flags = flags,
        .print_more = print_scenes,
    };
    enum exit_status status = EXIT_DONE;
    if (flags_parse(&usage, argc, argv, &status)) {
        struct run run = {.script_path = given.script, .record.path = given.record};
        status = perform(&usage, &given, &run);
        file_stream_close(&run.record, &(struct error){0});
        recording_writer_free(&run.writer);
        world_destroy(run.world);
        script_free(&run.script);
        buffer_free(&run.script_text);
        free(run.rules);
    }
    return status;
}
