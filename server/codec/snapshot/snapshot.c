#include "codec/snapshot/snapshot.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"
#include "codec/snapshot/actor_table.h"
#include "codec/snapshot/bird_table.h"
#include "codec/snapshot/body_table.h"
#include "codec/snapshot/rule_table.h"
#include "sim/state.h"

enum { SNAPSHOT_VERSION = 1, SEAL_SIZE = 8, USUAL_DESCRIPTION_SIZE = 16 << 10 };

/* Only the settings that differ from their initial values are written, so that adding a setting
   leaves old checksums as they are. */
static void put_settings(struct buffer *out, const struct world *world)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (world->settings[i] != setting_specs[i].initial) {
            put_varint(out, (uint64_t)i);
            put_signed(out, world->settings[i]);
        }
    }
}

static void get_settings(struct reader *in, struct world *world)
{
    while (in->rest.size > 0 && !in->failed) {
        const int i = get_at_most(in, SETTING_COUNT - 1);
        const int value = get_signed(in);
        in->failed |= value < setting_specs[i].min || value > setting_specs[i].max;
        world->settings[i] = value;
    }
}

static void put_idle_ticks(struct buffer *out, const struct world *world)
{
    if (world->idle_ticks > 0) {
        put_varint(out, (uint64_t)world->idle_ticks);
    }
}

static void get_idle_ticks(struct reader *in, struct world *world)
{
    world->idle_ticks = get_at_most(in, MAX_SLOW - 1);
}

/* The parts of the state beside the cells. Each is a section, absent if it writes nothing. Its
   reader sets `failed` on anything that the world could not have written. */
static const struct part {
    uint8_t tag;
    const char *name;
    void (*put)(struct buffer *out, const struct world *world);
    void (*get)(struct reader *in, struct world *world);
} parts[] = {
    {1, "settings", put_settings, get_settings},
    {2, "actors", actor_table_write, actor_table_read},
    {3, "bodies", body_table_write, body_table_read},
    {4, "birds", bird_table_write, bird_table_read},
    {5, "slow motion", put_idle_ticks, get_idle_ticks},
};

/* All of the state but the cells. */
static void put_description(struct buffer *out, const struct world *world)
{
    put_varint(out, RULES_VERSION);
    put_varint(out, (uint64_t)world->grid.width);
    put_varint(out, (uint64_t)world->grid.height);
    put_u32(out, world->seed);
    put_varint(out, world->age);
    size_t mark = section_begin(out, 0);
    rule_table_write(out, &world->rules);
    section_end(out, mark);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        mark = section_begin(out, parts[i].tag);
        parts[i].put(out, world);
        section_end(out, mark);
    }
}

static void put_plane(struct buffer *out, const struct grid *grid, const uint8_t *plane)
{
    for (int y = 0; y < grid->height; y++) {
        put_bytes(out, &plane[grid_index(grid, 0, y)], (size_t)grid->width);
    }
}

void snapshot_write(struct buffer *snapshot, const struct world *world)
{
    struct buffer description = {0};
    put_description(&description, world);
    const size_t start = snapshot->size;
    put_varint(snapshot, SNAPSHOT_VERSION);
    put_varint(snapshot, world->tick);
    put_varint(snapshot, description.size);
    put_bytes(snapshot, description.data, description.size);
    put_plane(snapshot, &world->grid, world->grid.materials);
    put_plane(snapshot, &world->grid, world->grid.hidden);
    put_u64(snapshot, XXH3_64bits(&snapshot->data[start], snapshot->size - start));
    buffer_free(&description);
}

uint64_t state_checksum(const struct world *world)
{
    /* Growing it step by step would cost more than filling it. */
    struct buffer description = {0};
    description.data = reserve(NULL, &description.capacity, USUAL_DESCRIPTION_SIZE, 1);
    put_description(&description, world);
    const uint64_t checksum = world->kernel->hash(buffer_bytes(&description), &world->grid);
    buffer_free(&description);
    return checksum;
}

static bool damaged(const char *part, struct error *error)
{
    return FAIL(error, "bad_snapshot", "the snapshot is not valid in its %s", part);
}

static bool check_version(struct reader *in, const char *what, int newest, struct error *error)
{
    const int version = get_at_most(in, INT32_MAX);
    if (version > newest) {
        return FAIL(error, "too_new",
                    "the snapshot has %s version %d, and this build knows up to %d: upgrade "
                    "Sandtable",
                    what, version, newest);
    }
    return version > 0 || damaged("header", error);
}

/* Takes the checksum off the end of `in`. Most damage leaves a valid world, but not the same. */
static bool check_seal(struct reader *in, struct bytes snapshot, struct error *error)
{
    if (in->rest.size >= SEAL_SIZE) {
        in->rest.size -= SEAL_SIZE;
        struct reader seal = {.rest = {&in->rest.data[in->rest.size], SEAL_SIZE}};
        if (get_u64(&seal) == XXH3_64bits(snapshot.data, snapshot.size - SEAL_SIZE)) {
            return true;
        }
    }
    return FAIL(error, "bad_snapshot", "the snapshot is damaged or cut short: its checksum fails");
}

static bool get_parts(struct reader *in, struct world *world, struct error *error)
{
    uint8_t tag = 0;
    struct reader contents = {0};
    for (const struct part *part = parts; get_section(in, &tag, &contents.rest); part++) {
        while (part < parts + COUNT_OF(parts) && part->tag != tag) {
            part++;
        }
        if (part == parts + COUNT_OF(parts)) {
            return FAIL(error, "too_new", "the snapshot has a part (%d) that this build lacks",
                        tag);
        }
        part->get(&contents, world);
        if (contents.failed || contents.rest.size > 0) {
            return damaged(part->name, error);
        }
    }
    return !in->failed || damaged("parts", error);
}

static bool get_cells(struct bytes planes, struct world *world, struct error *error)
{
    const uint8_t *material = planes.data;
    const uint8_t *hidden = planes.data + planes.size / 2;
    for (int y = 0; y < world->grid.height; y++) {
        for (int x = 0; x < world->grid.width; x++, material++, hidden++) {
            const uint8_t usual = world->rules.hidden[*material];
            if (!rules_has(&world->rules, *material) || ((*hidden ^ usual) & ~HIDDEN_LIFE) != 0 ||
                ((*hidden & HIDDEN_LIFE) == 0) != ((usual & HIDDEN_LIFE) == 0)) {
                return damaged("cells", error);
            }
            world->grid.materials[grid_index(&world->grid, x, y)] = *material;
            world->grid.hidden[grid_index(&world->grid, x, y)] = *hidden;
        }
    }
    return true;
}

/* Makes the empty world that the description's start calls for, if the planes fit it. */
static struct world *get_empty_world(struct reader *in, size_t planes_size, struct error *error)
{
    const int width = get_at_most(in, MAX_SIDE);
    const int height = get_at_most(in, MAX_SIDE);
    const uint32_t seed = get_u32(in);
    const uint64_t age = get_varint(in);
    uint8_t tag = 0;
    struct bytes table;
    if (!get_section(in, &tag, &table) || tag != 0 || width == 0 || height == 0 ||
        planes_size != (size_t)2 * width * height) {
        damaged("size", error);
        return NULL;
    }
    struct world *world = NULL;
    struct rules *rules = allocate(1, sizeof *rules);
    if (rule_table_read(table, rules, error)) {
        world = world_allocate(width, height, seed, rules);
        world->age = age;
    }
    free(rules);
    return world;
}

struct world *snapshot_read(struct bytes snapshot, struct error *error)
{
    struct reader in = {.rest = snapshot};
    if (!check_version(&in, "format", SNAPSHOT_VERSION, error) ||
        !check_seal(&in, snapshot, error)) {
        return NULL;
    }
    const uint64_t tick = get_varint(&in);
    struct reader description = {.rest = get_bytes(&in, get_varint(&in))};
    if (!check_version(&description, "rules", RULES_VERSION, error)) {
        return NULL;
    }
    struct world *world = get_empty_world(&description, in.rest.size, error);
    if (world == NULL || !get_cells(in.rest, world, error) ||
        !get_parts(&description, world, error)) {
        world_destroy(world);
        return NULL;
    }
    world->tick = tick;
    return world;
}
