/* Recordings. Random changes would only ever fail a checksum, so the input is a list of sections,
   each of which becomes a well-sealed chunk: its tag is the kind, and it holds the two ticks and
   then the inflated body. A snapshot has a seal of its own, so one that is left empty stands for
   the lively world's. The input is also tried as a file, just as it is. */
#include <string.h>

#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"
#include "codec/snapshot/snapshot.h"
#include "fuzz_world.h"
#include "sim/conversion.h"

enum { SEED_TICKS = 4, MOST_TICKS = 12, WORK_LIMIT = 1 << 22 };

static void put_chunk(struct buffer *seed, enum chunk_kind kind, uint64_t first_tick,
                      uint64_t last_tick, struct bytes body)
{
    const size_t mark = section_begin(seed, (uint8_t)kind);
    put_varint(seed, first_tick);
    put_varint(seed, last_tick);
    put_bytes(seed, body.data, body.size);
    section_end(seed, mark);
}

static void plant_recording(struct bytes command)
{
    struct world *world = lively_world();
    struct page_writer *writer = page_writer_create(0);
    page_writer_add(writer, &(struct event){EVENT_CHECK, .state_checksum = state_checksum(world)});
    page_writer_add(writer, &(struct event){EVENT_NAME, 1, 1, .name = "Ada"});
    page_writer_add(writer, &(struct event){EVENT_CURSOR, 1, 1, .cursor = {3, 4}});
    page_writer_add(writer, &(struct event){EVENT_COMMAND, 1, 1, .seq = 1,
                                            .command = command_of_text(command)});
    page_writer_add(writer,
                    &(struct event){EVENT_RESTORE, SEED_TICKS, .restore.cause = RESTORE_MATERIALS});
    struct page page = page_writer_finish(writer, SEED_TICKS);
    struct buffer seed = {0};
    put_chunk(&seed, CHUNK_LESSON, 0, 0, bytes_of_string("{\"title\":\"Pot\"}"));
    put_chunk(&seed, CHUNK_SNAPSHOT, 0, 0, (struct bytes){0});
    put_chunk(&seed, CHUNK_RESTORE, SEED_TICKS, SEED_TICKS, (struct bytes){0});
    put_chunk(&seed, CHUNK_PAGE, 0, SEED_TICKS, buffer_bytes(&page.events));
    put_chunk(&seed, CHUNK_END, SEED_TICKS, SEED_TICKS, (struct bytes){0});
    plant(buffer_bytes(&seed));
    buffer_free(&seed);
    buffer_free(&page.events);
    page_writer_destroy(writer);
    world_destroy(world);
}

void plant_seeds(void)
{
    read_commands(plant_recording);
}

/* A restore's is under the classic rules, as after a change of materials. */
static void put_lively_snapshot(struct buffer *body, enum chunk_kind kind, uint64_t tick)
{
    static struct world *worlds[2];
    if (worlds[0] == NULL) {
        struct error error;
        worlds[0] = lively_world();
        worlds[1] = world_convert(worlds[0], classic_rules(), &error);
    }
    struct world *world = worlds[kind == CHUNK_RESTORE];
    world_set_tick(world, tick);
    snapshot_write(body, world);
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
        struct buffer body = {0};
        put_bytes(&body, section.rest.data, section.rest.size);
        if (body.size == 0 && (kind == CHUNK_SNAPSHOT || kind == CHUNK_RESTORE)) {
            put_lively_snapshot(&body, kind, first_tick);
        }
        chunk_write(&file,
                    &(struct chunk){kind, first_tick, last_tick, buffer_bytes(&body), body.size});
        buffer_free(&body);
    }
    play(buffer_bytes(&file), copy_body);
    play(input, chunk_inflate);
    buffer_free(&file);
}
