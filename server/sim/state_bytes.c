#include "sim/state_bytes.h"

#include "base/memory.h"
#include "sim/rules/rule_bytes.h"
#include "sim/state.h"
#include "sim/systems.h"

enum { USUAL_SECTIONS_SIZE = 16 << 10 };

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
        in->failed |= value < setting_specs[i].min || value > setting_specs[i].max ||
                      setting_specs[i].rules_version > world->rules.version;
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

/* The world's own sections, or a system's. NULL if its rules have none with this tag. */
static const struct state_section *find_section(const struct world *world, int tag)
{
    static const struct state_section own[] = {
        {1, "settings", put_settings, get_settings},
        {5, "slow motion", put_idle_ticks, get_idle_ticks},
    };
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i].tag == tag) {
            return &own[i];
        }
    }
    return systems_section(world, tag);
}

/* All of the state but the cells. */
static void put_description(struct buffer *out, const struct world *world)
{
    put_varint(out, (uint64_t)world->rules.version);
    put_varint(out, (uint64_t)world->grid.width);
    put_varint(out, (uint64_t)world->grid.height);
    put_u32(out, world->seed);
    put_varint(out, world->age);
    size_t mark = section_begin(out, 0);
    put_bytes(out, world->rule_table.data, world->rule_table.size);
    section_end(out, mark);
    for (int tag = 1; tag <= UINT8_MAX; tag++) {
        const struct state_section *section = find_section(world, tag);
        if (section != NULL) {
            mark = section_begin(out, section->tag);
            section->write(out, world);
            section_end(out, mark);
        }
    }
}

static void put_plane(struct buffer *out, const struct grid *grid, const uint8_t *plane)
{
    for (int y = 0; y < grid->height; y++) {
        put_bytes(out, &plane[grid_index(grid, 0, y)], (size_t)grid->width);
    }
}

void state_write(struct buffer *out, const struct world *world)
{
    struct buffer description = {0};
    put_description(&description, world);
    put_varint(out, description.size);
    put_bytes(out, description.data, description.size);
    put_plane(out, &world->grid, world->grid.materials);
    put_plane(out, &world->grid, world->grid.hidden);
    buffer_free(&description);
}

uint64_t state_checksum(const struct world *world)
{
    /* Growing it step by step would cost more than filling it. */
    struct buffer description = {0};
    description.data =
        reserve(NULL, &description.capacity, world->rule_table.size + USUAL_SECTIONS_SIZE, 1);
    put_description(&description, world);
    const uint64_t checksum = world->kernel->hash(buffer_bytes(&description), &world->grid);
    buffer_free(&description);
    return checksum;
}

static bool damaged(const char *part, struct error *error)
{
    return FAIL(error, "bad_snapshot", "the snapshot is not valid in its %s", part);
}

bool snapshot_read_version(struct reader *in, const char *what, int newest, int *version,
                           struct error *error)
{
    *version = get_at_most(in, INT32_MAX);
    if (*version > newest) {
        return FAIL(error, "too_new",
                    "the snapshot has %s version %d, and this build knows up to %d: upgrade "
                    "Sandtable",
                    what, *version, newest);
    }
    return *version > 0 || damaged("header", error);
}

static bool get_sections(struct reader *in, struct world *world, struct error *error)
{
    uint8_t tag = 0;
    struct reader contents = {0};
    for (int previous = 0; get_section(in, &tag, &contents.rest); previous = tag) {
        const struct state_section *section = tag > previous ? find_section(world, tag) : NULL;
        if (section == NULL) {
            return FAIL(error, "too_new", "the snapshot has a part (%d) that this build lacks",
                        tag);
        }
        section->read(&contents, world);
        if (contents.failed || contents.rest.size > 0) {
            return damaged(section->name, error);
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
            grid_put(&world->grid, x, y, *material, *hidden);
        }
    }
    return true;
}

/* Makes the empty world that the description's start calls for, if the planes fit it. */
static struct world *get_empty_world(struct reader *in, size_t planes_size, struct error *error)
{
    int version = 0;
    if (!snapshot_read_version(in, "rules", NEWEST_RULES, &version, error)) {
        return NULL;
    }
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
    if (rule_table_read(table, version, rules, error)) {
        world = world_allocate(width, height, seed, rules);
        world->age = age;
    }
    free(rules);
    return world;
}

struct world *state_read(struct reader *in, struct error *error)
{
    struct reader description = {.rest = get_bytes(in, get_varint(in))};
    struct world *world = get_empty_world(&description, in->rest.size, error);
    if (world == NULL || !get_cells(in->rest, world, error) ||
        !get_sections(&description, world, error)) {
        world_destroy(world);
        return NULL;
    }
    systems_finish_loading(world);
    return world;
}
