#include "coverage.h"

#include "base/memory.h"
#include "sim/commands/format.h"
#include "sim/support.h"

/* Events count only in a world of a room's usual size or more. */
enum { USUAL_CELLS = 640 * 360, MOST_TAGS = 64, LOOK_TICKS = 30 };

/* By version. A new one fails the test until it is listed here, and has its goldens. */
static const char *const packs[NEWEST_RULES + 1] = {
    [RULES_CLASSIC] = "{'base':'classic'}",
    [RULES_STANDARD] = "{'base':'standard'}",
};

/* The sets of 64 bits have one for each value that was seen. */
struct seen {
    struct rules *rules;
    bool materials[MATERIAL_IDS];        /* by their ids in those */
    uint64_t fields[COMMAND_TYPE_COUNT]; /* that were given, and above them the command itself */
    uint64_t settings;
    uint64_t sections;
    bool has_mixed_classes;
};

struct coverage {
    struct seen versions[NEWEST_RULES + 1];
    uint64_t events;
    uint64_t restores;
    uint64_t classes; /* in this recording alone, as each has its own */
    bool has_every_class;
};

static uint64_t bit(unsigned number)
{
    return UINT64_C(1) << number;
}

struct coverage *coverage_create(void)
{
    struct coverage *coverage = allocate(1, sizeof *coverage);
    for (int version = RULES_CLASSIC; version <= NEWEST_RULES; version++) {
        assert_non_null(packs[version]);
        coverage->versions[version].rules = rules_of(packs[version]);
    }
    return coverage;
}

void coverage_destroy(struct coverage *coverage)
{
    for (int version = RULES_CLASSIC; version <= NEWEST_RULES; version++) {
        free(coverage->versions[version].rules);
    }
    free(coverage);
}

static void note_command(struct coverage *coverage, const struct rules *rules,
                         const struct command *command)
{
    struct seen *seen = &coverage->versions[rules->version];
    const struct command_format *format = command_formats[command->type];
    seen->fields[command->type] |= bit(MAX_FIELDS);
    for (int i = 0; i < format->field_count; i++) {
        seen->fields[command->type] |= field_is_given(&format->fields[i], command) ? bit(i) : 0;
    }
    if (command->type == COMMAND_SET) {
        seen->settings |= command->set.given;
    } else if (command->type == COMMAND_RECT) {
        const uint8_t material = command->rect.paint.material;
        const int id = rules_find(seen->rules, rules->materials[material].name);
        seen->materials[id >= 0 ? id : EMPTY] = true;
        coverage->classes |= rules->version == RULES_CLASSIC ? bit(material / CLASS_SIZE) : 0;
    }
}

void coverage_note_event(struct coverage *coverage, const struct world *world,
                         const struct event *event)
{
    if (world_cell_count(world) < USUAL_CELLS) {
        return;
    }
    coverage->events |= bit(event->kind);
    if (event->kind == EVENT_COMMAND) {
        note_command(coverage, world_rules(world), &event->command);
    } else if (event->kind == EVENT_RESTORE) {
        coverage->restores |= bit(event->restore.cause);
    }
}

void coverage_note_world(struct coverage *coverage, const struct world *world)
{
    struct seen *seen = &coverage->versions[world->rules.version];
    seen->has_mixed_classes |= world->rules.motions.has_mixed_classes;
    for (int tag = 0; world_tick(world) % LOOK_TICKS == 0 && tag < MOST_TAGS; tag++) {
        const struct state_section *section = systems_section(world, tag);
        if (section != NULL && (seen->sections & bit(tag)) == 0) {
            struct buffer contents = {0};
            section->write(&contents, world);
            seen->sections |= contents.size > 0 ? bit(tag) : 0;
            buffer_free(&contents);
        }
    }
}

void coverage_end_recording(struct coverage *coverage)
{
    coverage->has_every_class |= coverage->classes == bit(CLASS_COUNT) - 1;
    coverage->classes = 0;
}

static void require(bool is_seen, const struct seen *seen, const char *kind, const char *name)
{
    if (!is_seen) {
        fail_msg("no golden recording of rules version %d has the %s \"%s\"" ADVICE,
                 seen->rules->version, kind, name);
    }
}

static void assert_every_command(const struct seen *seen)
{
    const int version = seen->rules->version;
    for (int type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const struct command_format *format = command_formats[type];
        if (format->rules_version > version) {
            continue;
        }
        require((seen->fields[type] & bit(MAX_FIELDS)) != 0, seen, "command", format->name);
        for (int i = 0; i < format->field_count; i++) {
            require(format->fields[i].rules_version > version || (seen->fields[type] & bit(i)) != 0,
                    seen, format->name, format->fields[i].key);
        }
    }
    for (int i = 0; i < SETTING_COUNT; i++) {
        require(setting_specs[i].rules_version > version || (seen->settings & bit(i)) != 0, seen,
                "setting", setting_specs[i].name);
    }
}

static void assert_every_material(const struct seen *seen)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        require(!rules_has(seen->rules, id) || seen->materials[id], seen, "material",
                seen->rules->materials[id].name);
    }
}

static void assert_every_section(const struct seen *seen)
{
    struct world *world = world_allocate(1, 1, DEFAULT_SEED, seen->rules);
    for (int tag = 0; tag < MOST_TAGS; tag++) {
        const struct state_section *section = systems_section(world, tag);
        if (section != NULL) {
            require((seen->sections & bit(tag)) != 0, seen, "system", section->name);
        }
    }
    world_destroy(world);
}

void coverage_assert_whole(const struct coverage *coverage)
{
    for (int version = RULES_CLASSIC; version <= NEWEST_RULES; version++) {
        assert_every_command(&coverage->versions[version]);
        assert_every_material(&coverage->versions[version]);
        assert_every_section(&coverage->versions[version]);
    }
    assert_int_equal(coverage->events, bit(EVENT_CURSOR + 1) - 1);
    assert_int_equal(coverage->restores, bit(RESTORE_MATERIALS + 1) - 1);
    assert_true(coverage->has_every_class);
    assert_true(coverage->versions[RULES_STANDARD].has_mixed_classes);
}
