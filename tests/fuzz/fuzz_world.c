#include "fuzz_world.h"

#include <stdio.h>

#include "codec/snapshot/snapshot.h"
#include "sim/commands/format.h"
#include "sim/conversion.h"
#include "sim/figures.h"
#include "text/command_json.h"

#define COMMANDS "tests/fuzz/commands.jsonl"

enum { LIVELY_TICKS = 8 };

static struct world *lively;
static uint64_t whole_commands; /* bit n is set once type n has been seen with all its fields */

static void require(bool is_well, const char *complaint, const char *subject)
{
    if (!is_well) {
        fprintf(stderr, "%s: %s\n", complaint, subject);
        abort();
    }
}

const struct rules *standard_rules(void)
{
    static struct rules *rules;
    return rules = rules != NULL ? rules : rules_of(NULL);
}

const struct rules *classic_rules(void)
{
    static struct rules *rules;
    return rules = rules != NULL ? rules : rules_of("{'base':'classic'}");
}

struct world *blank_world(const struct rules *rules)
{
    struct error error;
    return world_create(&(struct world_options){FUZZ_WIDTH, FUZZ_HEIGHT, .rules = rules}, &error);
}

struct command command_of_text(struct bytes text)
{
    struct error error;
    struct command command = {0};
    cJSON *json = json_parse_object(text, &error);
    require(json != NULL && command_from_json(json, standard_rules(), &command, &error),
            "a seed is no command", error.message);
    cJSON_Delete(json);
    return command;
}

static void build(struct bytes text)
{
    struct error error;
    const struct command command = command_of_text(text);
    require(world_apply(lively, &command, 0, &error), "lively.jsonl", error.message);
}

static void require_every_section(const struct world *world)
{
    for (int tag = 0; tag <= UINT8_MAX; tag++) {
        const struct state_section *section = systems_section(world, tag);
        if (section != NULL && section != actors_system.section) {
            struct buffer contents = {0};
            section->write(&contents, world);
            require(contents.size > 0, "lively.jsonl leaves a section empty", section->name);
            buffer_free(&contents);
        }
    }
}

struct world *lively_world(void)
{
    if (lively == NULL) {
        lively = blank_world(standard_rules());
        read_examples("tests/fuzz/lively.jsonl", build);
        step_times(lively, LIVELY_TICKS);
        world_set_tick(lively, 0);
        require_every_section(lively);
    }
    struct error error;
    return world_convert(lively, standard_rules(), &error); /* quicker than through a snapshot */
}

static void note_command(struct bytes text)
{
    const struct command command = command_of_text(text);
    const struct command_format *format = command_formats[command.type];
    bool is_whole = true;
    for (int i = 0; i < format->field_count; i++) {
        is_whole &= field_is_given(&format->fields[i], &command);
    }
    whole_commands |= (uint64_t)is_whole << command.type;
}

void read_commands(void (*take)(struct bytes command))
{
    read_examples(COMMANDS, note_command);
    for (int type = 0; type < COMMAND_TYPE_COUNT; type++) {
        require((whole_commands >> type & 1) != 0, COMMANDS " lacks a command, or a field of it",
                command_formats[type]->name);
    }
    read_examples(COMMANDS, take);
}

void exercise(struct world *world)
{
    world_set_tick(world, 0); /* it may be the last that can be written */
    world_step(world);
    struct figures figures = {0};
    world_figures(world, 1, &figures);
    figures_free(&figures);

    struct error error;
    struct world *copy = reloaded(world, &error);
    require(copy != NULL, "a world refuses its own snapshot", error.message);
    step_times(world, 2);
    step_times(copy, 2);
    assert(state_checksum(copy) == state_checksum(world));
    world_destroy(copy);
}

void exercise_under(const struct rules *rules, const struct world *world)
{
    struct error error;
    struct world *converted = world_convert(world, rules, &error);
    if (converted != NULL) {
        exercise(converted);
    }
    world_destroy(converted);
}
