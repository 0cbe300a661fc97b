/* Recordings. Random changes would only ever fail a checksum, so the input is a list of sections,
   each of which becomes a well-sealed chunk: its tag is the kind, and it holds the two ticks and
   then the inflated body. The input is also tried as a file, just as it is. */
#include <string.h>

#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"
#include "codec/snapshot/snapshot.h"
#include "fuzz.h"

enum { SEED_TICKS = 12, MOST_TICKS = 30, WORK_LIMIT = 1 << 22 };

static void put_chunk(struct buffer *seed, enum chunk_kind kind, uint64_t first_tick,
                      uint64_t last_tick, struct bytes body)
{
    const size_t mark = section_begin(seed, (uint8_t)kind);
    put_varint(seed, first_tick);
    put_varint(seed, last_tick);
    put_bytes(seed, body.data, body.size);
    section_end(seed, mark);
}

static void put_world(struct buffer *seed, enum chunk_kind kind, const struct world *world)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    put_chunk(seed, kind, world_tick(world), world_tick(world), buffer_bytes(&snapshot));
    buffer_free(&snapshot);
}

static struct page random_page(uint32_t number, struct world *world)
{
    struct chaos chaos = {.seed = number};
    struct page_writer *writer = page_writer_create(0);
    page_writer_add(writer, &(struct event){EVENT_CHECK, .state_checksum = state_checksum(world)});
    page_writer_add(writer, &(struct event){EVENT_NAME, 1, 1, .name = "Ada"});
    page_writer_add(writer, &(struct event){EVENT_CURSOR, 1, 1, .cursor = {3, 4}});
    for (int tick = 1; tick <= SEED_TICKS; tick++) {
        page_writer_add(writer, &(struct event){EVENT_COMMAND, tick, 1, .seq = tick,
                                                .command = random_command(&chaos, world)});
    }
    page_writer_add(writer, &(struct event){EVENT_RESTORE, SEED_TICKS, .player = 1});
    const struct page page = page_writer_finish(writer, SEED_TICKS);
    page_writer_destroy(writer);
    return page;
}

void plant_seeds(void)
{
    for (uint32_t number = 0; number < 8; number++) {
        struct world *world = lively_world(number);
        struct page page = random_page(number, world);
        struct buffer seed = {0};
        put_world(&seed, CHUNK_SNAPSHOT, world);
        world_set_tick(world, SEED_TICKS);
        put_world(&seed, CHUNK_RESTORE, world);
        put_chunk(&seed, CHUNK_PAGE, 0, SEED_TICKS, buffer_bytes(&page.events));
        put_chunk(&seed, CHUNK_END, SEED_TICKS, SEED_TICKS, (struct bytes){0});
        plant(buffer_bytes(&seed));
        buffer_free(&seed);
        buffer_free(&page.events);
        world_destroy(world);
    }
}

/* Deflating each input only to inflate it again would take most of the time. */
static bool copy_body(void *context, const struct chunk *chunk, uint8_t *out, struct error *error)
{
    (void)context;
    (void)error;
    memcpy(out, chunk->packed.data, chunk->size);
    return true;
}

static void play(struct bytes file, chunk_inflater *inflate)
{
    struct error error;
    struct recording *recording = recording_open(file, inflate, NULL, &error);
    if (recording == NULL) {
        return;
    }
    struct history *history = &recording->history;
    struct playback *playback =
        playback_create(history, &(struct playback_options){.work_limit = WORK_LIMIT});
    bool is_well = playback_seek(playback, history->first_tick, &error);
    for (int i = 0; is_well && i < MOST_TICKS; i++) {
        is_well = playback_step(playback, &error);
        assert(!is_well || world_tick(playback_world(playback)) == history->first_tick + i + 1);
    }
    (void)playback_approach(playback, history->last_tick, &error);
    playback_destroy(playback);
    history->close(history);
}

void try_input(struct bytes input)
{
    struct buffer file = {0};
    signature_write(&file);
    struct reader in = {.rest = input};
    uint8_t kind = 0;
    for (struct reader section = {0}; get_section(&in, &kind, &section.rest);) {
        const uint64_t first_tick = get_varint(&section);
        const uint64_t last_tick = get_varint(&section);
        chunk_write(&file,
                    &(struct chunk){kind, first_tick, last_tick, section.rest, section.rest.size});
    }
    play(buffer_bytes(&file), copy_body);
    play(input, chunk_inflate);
    buffer_free(&file);
}
