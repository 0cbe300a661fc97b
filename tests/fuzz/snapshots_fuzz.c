/* Snapshots. The closing checksum is added as a forger would add it. Most of a snapshot is its rule
   table, so an input is one only if its first byte is WHOLE. Otherwise that is a section's tag, and
   the rest takes that section's place in the lively world's snapshot. */
#include "base/hash.h"
#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "fuzz_world.h"

enum { WHOLE = UINT8_MAX, SEAL_SIZE = 8, BEFORE_SEED = 3, RANDOM_WORLDS = 4 };

/* A snapshot with no pack, cut where its sections begin and end. */
struct parts {
    struct bytes start; /* of the description */
    struct bytes sections;
    struct bytes cells;
};

static struct parts lively_parts(void)
{
    static struct buffer snapshot;
    if (snapshot.size == 0) {
        struct world *world = lively_world();
        state_write(&snapshot, world);
        world_destroy(world);
    }
    struct reader in = {.rest = buffer_bytes(&snapshot)};
    const struct bytes description = get_bytes(&in, get_varint(&in));
    struct reader fields = {.rest = description};
    for (int i = 0; i < BEFORE_SEED; i++) {
        (void)get_varint(&fields);
    }
    (void)get_u32(&fields);
    (void)get_varint(&fields);
    return (struct parts){
        {description.data, description.size - fields.rest.size}, fields.rest, in.rest};
}

static void plant_tagged(uint8_t tag, struct bytes contents)
{
    struct buffer seed = {0};
    put_u8(&seed, tag);
    put_bytes(&seed, contents.data, contents.size);
    plant(buffer_bytes(&seed));
    buffer_free(&seed);
}

/* Takes the world. */
static void plant_world(struct world *world)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    plant_tagged(WHOLE, (struct bytes){snapshot.data, snapshot.size - SEAL_SIZE});
    buffer_free(&snapshot);
    world_destroy(world);
}

void plant_seeds(void)
{
    struct reader sections = {.rest = lively_parts().sections};
    uint8_t tag = 0;
    for (struct bytes contents; get_section(&sections, &tag, &contents);) {
        plant_tagged(tag, contents);
    }
    for (uint32_t seed = 0; seed < RANDOM_WORLDS; seed++) {
        plant_world(random_world(seed, FUZZ_WIDTH, FUZZ_HEIGHT));
    }
    plant_world(lively_world());

    struct error error;
    struct world *with_actors = world_create(
        &(struct world_options){64, 64, .scene = "ecosystem", .rules = classic_rules()}, &error);
    world_set_rules_source(with_actors, bytes_of_string("{\"base\":\"classic\"}"));
    plant_world(with_actors);
}

static void put_section(struct buffer *out, uint8_t tag, struct bytes contents)
{
    const size_t mark = section_begin(out, tag);
    put_bytes(out, contents.data, contents.size);
    section_end(out, mark);
}

/* Copies those whose tags are from `first` to `last`. */
static void copy_sections(struct buffer *out, struct bytes sections, int first, int last)
{
    struct reader in = {.rest = sections};
    uint8_t tag = 0;
    for (struct bytes contents; get_section(&in, &tag, &contents);) {
        if (tag >= first && tag <= last) {
            put_section(out, tag, contents);
        }
    }
}

static void put_lively_with(struct buffer *snapshot, uint8_t tag, struct bytes contents)
{
    const struct parts parts = lively_parts();
    struct buffer description = {0};
    put_bytes(&description, parts.start.data, parts.start.size);
    copy_sections(&description, parts.sections, 0, tag - 1);
    put_section(&description, tag, contents);
    copy_sections(&description, parts.sections, tag + 1, UINT8_MAX);
    put_varint(snapshot, 1); /* the format */
    put_varint(snapshot, 0); /* the tick */
    put_varint(snapshot, description.size);
    put_bytes(snapshot, description.data, description.size);
    put_bytes(snapshot, parts.cells.data, parts.cells.size);
    buffer_free(&description);
}

void try_input(struct bytes input)
{
    struct reader in = {.rest = input};
    const uint8_t tag = get_u8(&in);
    struct buffer snapshot = {0};
    if (tag == WHOLE) {
        put_bytes(&snapshot, in.rest.data, in.rest.size);
    } else {
        put_lively_with(&snapshot, tag, in.rest);
    }
    put_u64(&snapshot, bytes_hash(buffer_bytes(&snapshot)));

    struct error error;
    struct world *world = snapshot_read(buffer_bytes(&snapshot), &error);
    if (world != NULL) {
        const bool is_classic = world_rules(world)->version == RULES_CLASSIC;
        exercise_under(is_classic ? standard_rules() : classic_rules(), world);
        exercise(world);
    }
    world_destroy(world);
    buffer_free(&snapshot);
}
