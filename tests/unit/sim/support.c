#include "sim/support.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "text/command_json.h"
#include "text/pack.h"

/* Levelling looks every few steps, and may wake a world that seemed asleep. */
enum { CALM_TICKS = 8 };

static const char plain_pack[] =
    "{'materials':[{'name':'empty','colors':['#000000'],'motion':'none'},"
    "{'name':'sand','colors':['#e3bf77'],'motion':'powder'},"
    "{'name':'water','colors':['#2f86dd'],'motion':'liquid'},"
    "{'name':'wall','colors':['#6d7486'],'motion':'solid'},"
    "{'name':'pit','colors':['#2a1740'],'motion':'solid',"
    " 'reactions':[{'touches':['#powder','#liquid'],'other_becomes':'empty'}]}]}";

char *with_double_quotes(const char *text)
{
    char *copy = allocate(strlen(text) + 1, 1);
    for (size_t i = 0; text[i] != '\0'; i++) {
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return copy;
}

static cJSON *parse(const char *text)
{
    struct error error;
    char *quoted = with_double_quotes(text);
    cJSON *json = json_parse_object(bytes_of_string(quoted), &error);
    free(quoted);
    if (json == NULL) {
        fail_msg("%s: %s", text, error.message);
    }
    return json;
}

struct rules *rules_of(const char *pack)
{
    struct error error;
    cJSON *json = pack != NULL ? parse(pack) : NULL;
    struct rules *rules = pack_compile(json, &error);
    cJSON_Delete(json);
    if (rules == NULL) {
        fail_msg("%s: %s", pack != NULL ? pack : "the default pack", error.message);
    }
    return rules;
}

struct rules *plain_rules_of(const char *pack)
{
    struct error error;
    char *base = with_double_quotes(plain_pack);
    cJSON *json = pack != NULL ? parse(pack) : NULL;
    const struct bytes text = bytes_of_string(base);
    struct rules *rules = pack_compile_over(&(struct base_pack){&text, NEWEST_RULES}, json, &error);
    cJSON_Delete(json);
    free(base);
    if (rules == NULL) {
        fail_msg("%s", error.message);
    }
    return rules;
}

struct world *empty_world(int width, int height, uint32_t seed, const char *pack)
{
    struct rules *rules = rules_of(pack);
    struct world *world = world_allocate(width, height, seed, rules);
    free(rules);
    return world;
}

static char symbol_of(const struct world *world, int id)
{
    const char *name = world_materials(world)[id].name;
    if (id == EMPTY || id == world->rules.wall) {
        return id == EMPTY ? '.' : '#';
    }
    return (char)(strcmp(name, "water") == 0 ? '~' : name[0]);
}

static uint8_t id_of_symbol(const struct world *world, char symbol)
{
    const struct material *materials = world_materials(world);
    int found = -1;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (symbol_of(world, id) == symbol &&
            (found < 0 || materials[id].order < materials[found].order)) {
            found = id;
        }
    }
    assert_true(found >= 0);
    return (uint8_t)found;
}

struct world *world_of_art(const char *art, const char *pack)
{
    const int width = (int)strcspn(art, "\n");
    const int height = (int)strlen(art) / (width + 1);
    struct rules *rules = pack != NULL ? plain_rules_of(pack) : rules_of(NULL);
    struct world *world = world_allocate(width, height, DEFAULT_SEED, rules);
    free(rules);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            world_put(world, x, y, id_of_symbol(world, art[y * (width + 1) + x]));
        }
    }
    return world;
}

void assert_art(const struct world *world, const char *art)
{
    struct buffer drawn = {0};
    for (int y = 0; y < world->grid.height; y++) {
        for (int x = 0; x < world->grid.width; x++) {
            put_u8(&drawn, (uint8_t)symbol_of(world, grid_material(&world->grid, x, y)));
        }
        put_u8(&drawn, '\n');
    }
    put_u8(&drawn, '\0');
    assert_string_equal((const char *)drawn.data, art);
    buffer_free(&drawn);
}

__attribute__((format(printf, 2, 0))) static struct command
spell_command(const struct world *world, const char *format, va_list arguments)
{
    char text[1024];
    vsnprintf(text, sizeof text, format, arguments);
    struct error error;
    struct command command;
    cJSON *json = parse(text);
    if (!command_from_json(json, world_rules(world), &command, &error)) {
        fail_msg("%s: %s", text, error.message);
    }
    cJSON_Delete(json);
    return command;
}

struct command command_of(const struct world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct command command = spell_command(world, format, arguments);
    va_end(arguments);
    return command;
}

void apply(struct world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct command command = spell_command(world, format, arguments);
    va_end(arguments);

    struct error error;
    if (!world_apply(world, &command, world_tick(world) + 1, &error)) {
        fail_msg("%s: %s", format, error.message);
    }
}

void fill(struct world *world, const char *material, int x, int y, int width, int height)
{
    apply(world, "{'type':'rect','material':'%s','x':%d,'y':%d,'w':%d,'h':%d,'replace':true}",
          material, x, y, width, height);
}

struct world *reloaded(const struct world *world, struct error *error)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    struct world *loaded = snapshot_read(buffer_bytes(&snapshot), error);
    buffer_free(&snapshot);
    return loaded;
}

struct world *copy_of(const struct world *world)
{
    struct error error;
    struct world *copy = reloaded(world, &error);
    if (copy == NULL) {
        fail_msg("%s", error.message);
    }
    return copy;
}

void assert_resumes(struct world *world, int ticks)
{
    struct world *copy = copy_of(world);
    step_times(world, ticks);
    step_times(copy, ticks);
    assert_int_equal(state_checksum(copy), state_checksum(world));
    world_destroy(copy);
}

void step_times(struct world *world, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        world_step(world);
    }
}

void settle(struct world *world, int most_ticks)
{
    for (int tick = 0, calm = 0; calm < CALM_TICKS; tick++) {
        if (tick - calm > most_ticks) {
            fail_msg("seed %u: still awake after %d ticks", world_seed(world), most_ticks);
        }
        world_step(world);
        const struct row_range rows = grid_restless_rows(&world->grid);
        calm = rows.first < rows.end || world->waves.currents.count > 0 ? 0 : calm + 1;
    }
}

void let_finish(struct world *world, int most_ticks)
{
    if (world_has_heat(world)) {
        step_times(world, most_ticks);
    } else {
        settle(world, most_ticks);
    }
}

uint8_t id_of(const struct world *world, const char *material)
{
    const int id = rules_find(world_rules(world), material);
    assert_true(id >= 0);
    return (uint8_t)id;
}

int count_in(const struct world *world, const char *material, int x, int y, int width, int height)
{
    const uint8_t id = id_of(world, material);
    int count = 0;
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            count += grid_material(&world->grid, column, row) == id;
        }
    }
    return count;
}

int count_of(const struct world *world, const char *material)
{
    return count_in(world, material, 0, 0, world->grid.width, world->grid.height);
}

void assert_error(const struct error *error, const char *code, const char *part_of_message)
{
    if (strcmp(error->code, code) != 0 || strstr(error->message, part_of_message) == NULL) {
        fail_msg("wanted %s with <%s>, and got %s: %s", code, part_of_message, error->code,
                 error->message);
    }
}
