/* The events of a log, and so every command as bytes. In a whole recording they are too few of the
   bytes to be changed often. */
#include "codec/log/log.h"
#include "fuzz_world.h"

enum { LAST_TICK = 100, MOST_EVENTS = 8 };

static void plant_event(const struct event *event)
{
    struct page_writer *writer = page_writer_create(0);
    page_writer_add(writer, event);
    struct page page = page_writer_finish(writer, LAST_TICK);
    plant(buffer_bytes(&page.events));
    buffer_free(&page.events);
    page_writer_destroy(writer);
}

static void plant_command(struct bytes text)
{
    plant_event(&(struct event){EVENT_COMMAND, 1, 1, .seq = 1, .command = command_of_text(text)});
}

void plant_seeds(void)
{
    read_commands(plant_command);
    read_examples("tests/fuzz/lively.jsonl", plant_command);
    plant_event(&(struct event){EVENT_RESTORE, 1, .restore.cause = RESTORE_MATERIALS});
    plant_event(&(struct event){EVENT_NAME, 1, 1, .name = "Ada"});
}

/* Takes the world. */
static void apply_page(const struct page *page, struct world *world)
{
    struct page_reader *reader = page_reader_create(page);
    struct error error;
    struct event event;
    bool has_changed = false;
    for (int i = 0; i < MOST_EVENTS && page_reader_next(reader, &event, &error) == READ_OK; i++) {
        has_changed |= event.kind == EVENT_COMMAND && world_apply(world, &event.command, 0, &error);
    }
    if (has_changed) {
        exercise(world);
    }
    world_destroy(world);
    page_reader_destroy(reader);
}

void try_input(struct bytes input)
{
    struct page page = {.last_tick = LAST_TICK};
    put_bytes(&page.events, input.data, input.size);
    apply_page(&page, lively_world());
    apply_page(&page, blank_world(classic_rules()));
    buffer_free(&page.events);
}
