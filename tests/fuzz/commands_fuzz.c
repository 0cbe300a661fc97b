/* World commands as JSON, in a script. What parses must also come back from the log's encoding. */
#include "codec/command_bytes.h"
#include "fuzz.h"
#include "text/script.h"

void plant_seeds(void)
{
    read_examples("commands.md", plant);
    read_examples("bodies.md", plant);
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

void try_input(struct bytes input)
{
    struct error error;
    struct script script = {0};
    if (script_parse(&script, input, default_rules(), &error)) {
        struct world *world = blank_world(default_rules());
        struct command command;
        while (script_next(&script, 0, default_rules(), &command) != 0) {
            apply_as_logged(world, &command);
        }
        exercise(world);
        world_destroy(world);
    }
    script_free(&script);
}
