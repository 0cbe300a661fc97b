#include "room/streams/reading_feed.h"

#include "base/hash.h"
#include "codec/readings/readings.h"
#include "sim/commands/spec.h"

/* A long message puts off the next, so that no run of commands makes a flood of them. */
enum { LEAST_WAIT_TICKS = 20, BYTES_A_TICK = 512 };

static bool has_anything(const struct instruments *instruments)
{
    bool is_found = instruments->question[0] != '\0';
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        is_found |= instruments->slots[slot].kind != INSTRUMENT_NONE;
    }
    return is_found;
}

void reading_feed_note_command(struct reading_feed *feed, const struct command *command)
{
    if (command_spec(command)->tool == TOOL_MEASURE && command->type != COMMAND_RENAME_INSTRUMENT) {
        reading_feed_note_new_world(feed);
    }
}

void reading_feed_note_new_world(struct reading_feed *feed)
{
    feed->count = 0;
    feed->last_hash = 0;
}

/* Tells how long the message was. */
static size_t send_readings(struct reading_feed *feed, uint64_t connection, int from)
{
    struct buffer text = {0};
    readings_write_json(&text, feed->context->world, from);
    const size_t size = text.size;
    context_send(feed->context, &(struct message){.kind = MESSAGE_TEXT, .connection = connection},
                 buffer_bytes(&text));
    buffer_free(&text);
    return size;
}

void reading_feed_greet(struct reading_feed *feed, uint64_t connection)
{
    if (has_anything(world_instruments(feed->context->world))) {
        send_readings(feed, connection, 0);
        feed->is_shown = true;
    }
}

/* It covers what each instrument shows now, which drawing changes in a paused world too. */
static uint64_t hash_of_present(const struct world *world)
{
    struct buffer text = {0};
    readings_write_json(&text, world, reading_count(world_instruments(world)));
    const uint64_t hash = bytes_hash(buffer_bytes(&text));
    buffer_free(&text);
    return hash;
}

void reading_feed_tick(struct reading_feed *feed)
{
    const struct world *world = feed->context->world;
    const struct instruments *instruments = world_instruments(world);
    feed->wait_ticks -= feed->wait_ticks > 0;
    if (feed->wait_ticks > 0 || !(feed->is_shown || has_anything(instruments))) {
        return;
    }
    const int count = reading_count(instruments);
    const int interval = reading_interval(instruments);
    feed->wait_ticks = LEAST_WAIT_TICKS;
    const uint64_t hash = hash_of_present(world);
    if (hash != feed->last_hash) {
        const size_t size = send_readings(feed, 0, interval == feed->interval ? feed->count : 0);
        feed->wait_ticks += (int)(size / BYTES_A_TICK);
        feed->count = count;
        feed->interval = interval;
        feed->is_shown = has_anything(instruments);
        feed->last_hash = hash;
    }
}
