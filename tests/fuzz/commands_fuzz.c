/* World commands as JSON, in a script. What parses must also come back from the log's encoding. */
#include "codec/command_bytes.h"
#include "fuzz_world.h"
#include "text/script.h"

void plant_seeds(void)
{
    read_commands(plant);
    read_examples("tests/fuzz/lively.jsonl", plant);
    read_examples("docs/commands.md", plant);
    read_examples("docs/bodies.md", plant);
}

static void apply_as_logged(struct world *world, const struct command *command)
{
    struct error error;
    struct buffer bytes = {0};
    command_write(&bytes, command, &(struct trail){0});
    struct reader in = {.rest = buffer_bytes(&bytes)};
    struct command logged;
    const bool is_read = command_read(&in, &logged, &(struct trail){0}, &error);
    assert(is_read && in.rest.size == 0);
    (void)world_apply(world, &logged, 0, &error);
    buffer_free(&bytes);
}

static struct world *classic_world(void)
{
    return blank_world(classic_rules());
}

static void run_script(struct bytes text, const struct rules *rules, struct world *(*create)(void))
{
    struct error error;
    struct script script = {0};
    if (script_parse(&script, text, rules, &error)) {
        struct world *world = create();
        struct command command;
        while (script_next(&script, 0, rules, &command) != 0) {
            (void)world_check_effect(world, &command, 0, &error);
            apply_as_logged(world, &command);
        }
        exercise(world);
        world_destroy(world);
    }
    script_free(&script);
}

void try_input(struct bytes input)
{
    run_script(input, standard_rules(), lively_world);
    run_script(input, classic_rules(), classic_world);
}
