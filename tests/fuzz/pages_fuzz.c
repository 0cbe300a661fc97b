/* The events of a log, and so every command as bytes. In a whole recording they are too few of the
   bytes to be changed often. */
#include "codec/log/log.h"
#include "fuzz.h"
#include "text/command_json.h"

enum { LAST_TICK = 100, MOST_EVENTS = 8 };

static void plant_command(struct bytes example)
{
    struct error error;
    struct event event = {EVENT_COMMAND, .tick = 1, .player = 1, .seq = 1};
    cJSON *json = json_parse_object(example, &error);
    if (command_from_json(json, default_rules(), &event.command, &error)) {
        struct page_writer *writer = page_writer_create(0);
        page_writer_add(writer, &event);
        struct page page = page_writer_finish(writer, LAST_TICK);
        plant(buffer_bytes(&page.events));
        buffer_free(&page.events);
        page_writer_destroy(writer);
    }
    cJSON_Delete(json);
}

void plant_seeds(void)
{
    read_examples("commands.md", plant_command);
    read_examples("bodies.md", plant_command);
}

void try_input(struct bytes input)
{
    struct page page = {.last_tick = LAST_TICK};
    put_bytes(&page.events, input.data, input.size);
    struct page_reader *reader = page_reader_create(&page);
    struct world *world = blank_world(default_rules());
    struct error error;
    struct event event;
    for (int i = 0; i < MOST_EVENTS && page_reader_next(reader, &event, &error) == READ_OK; i++) {
        if (event.kind == EVENT_COMMAND) {
            (void)world_apply(world, &event.command, 0, &error);
        }
    }
    exercise(world);
    world_destroy(world);
    page_reader_destroy(reader);
    buffer_free(&page.events);
}
