#include "everything.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "sim/birds/flock.h"
#include "sim/commands/format.h"
#include "sim/rules/rule_bytes.h"
#include "sim/scenes/scene.h"
#include "sim/state.h"

enum { WIDTH = 200, HEIGHT = 112, SCENE_TICKS = 100, TICKS = 10000, ROUND_TICKS = 500, HANDS = 2 };
enum { MACHINES_X = 64, MACHINES_Y = HEIGHT / 2 };

extern const struct bytes default_rule_table;

/* What took part, so that the comparison cannot quietly come to cover less. */
struct census {
    bool has_seen[MATERIAL_IDS];
    uint64_t accepted_commands; /* bit n stands for type n */
    int ticks_with_actors;
    int ticks_with_nodes;
    int ticks_with_birds;
    int ticks_with_creatures;
    int ticks_with_wind;
    int ticks_with_hands;
    int ticks_with_heat;
    int ticks_with_flights;
    int ticks_with_waves;
    int ticks_with_pieces;
    int ticks_with_joints;
    int ticks_with_pockets;
    int ticks_with_delays;
    int ticks_with_open_doors;
    int ticks_with_readings;
    int slow_steps;
    int single_steps;
};

struct run {
    struct world *world;
    uint8_t material; /* the last one painted */
    struct census census;
    char report[4096];
};

__attribute__((format(printf, 2, 3))) static void say(struct run *run, const char *format, ...)
{
    const size_t length = strlen(run->report);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->report + length, sizeof run->report - length, format, arguments);
    va_end(arguments);
}

/* The tick's `nth` roll, from 0 up to, not including, `limit`. It has no state, so the order in
   which a compiler takes an initialiser's fields does not matter. */
static int roll(const struct run *run, int nth, int limit)
{
    return dice_below(dice_at(0, (int)run->world->tick, nth), limit);
}

static struct point somewhere(const struct run *run, int nth)
{
    return (struct point){(int16_t)roll(run, nth, WIDTH), (int16_t)roll(run, nth + 1, HEIGHT / 2)};
}

static void give(struct run *run, struct command command)
{
    struct error error;
    if (world_apply(run->world, &command, run->world->tick + 1, &error)) {
        run->census.accepted_commands |= UINT64_C(1) << command.type;
    }
}

static void change_settings(struct run *run)
{
    struct command command = {.type = COMMAND_SET};
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting_spec *spec = &setting_specs[i];
        command.set.given |= (uint32_t)(i != SETTING_PAUSED && i != SETTING_SLOW) << i;
        command.set.values[i] = spec->min + roll(run, i, spec->max - spec->min + 1);
    }
    /* From a frost to a heat wave: a hotter world would soon have little left in it. */
    command.set.values[SETTING_AMBIENT] = roll(run, SETTING_AMBIENT, 80) - 30;
    give(run, command);
}

static void set(struct run *run, enum setting setting, int value)
{
    struct command command = {.type = COMMAND_SET, .set.given = 1U << setting};
    command.set.values[setting] = value;
    give(run, command);
}

/* Slow motion, with a pause and single steps inside it. Some reloads fall into each. */
static void change_pace(struct run *run, int moment)
{
    if (moment == 100 || moment == 200) {
        set(run, SETTING_SLOW, moment == 100 ? 2 + roll(run, 80, 9) : 1);
    }
    if (moment == 130 || moment == 170) {
        set(run, SETTING_PAUSED, moment == 130);
    }
    if (moment == 140 || moment == 160) {
        set(run, SETTING_STEPS, 3 + roll(run, 81, 12));
    }
}

static void make_bodies(struct run *run)
{
    static const enum command_type types[] = {COMMAND_SPRING, COMMAND_ROPE, COMMAND_CLOTH,
                                              COMMAND_JELLY};
    for (int i = 0; i < (int)COUNT_OF(types); i++) {
        const struct point from = {(int16_t)(5 + 45 * i), (int16_t)(2 + roll(run, i, 10))};
        const struct body_command body = {
            .from = from,
            .to = {(int16_t)(from.x + 32), (int16_t)(from.y + 24)},
            .stiffness = 300 * ONE + roll(run, 10 + i, 200 * ONE),
            .damping = roll(run, 20 + i, 3 * ONE),
            .mass = ONE / 2,
            .rest = 20 * ONE,
            .node_count = 12,
            .spacing = 8,
            .pinned = types[i] == COMMAND_CLOTH ? PINNED_TOP : PINNED_BOTH,
        };
        give(run, (struct command){.type = types[i], .body = body});
    }
}

static void fill_and_stamp(struct run *run)
{
    struct command stamp = {.type = COMMAND_STAMP};
    stamp.stamp =
        (struct stamp_command){somewhere(run, 70), 20, 12, true, 1, .materials = {run->material}};
    for (int i = 0; i < 20 * 12; i++) {
        stamp.stamp.cells[i / 20][i % 20] = (uint8_t)roll(run, 100 + i, 2);
    }
    give(run, stamp);
    const struct fill_command fill = {run->material, stamp.stamp.corner, .reach = 6,
                                      .temperature = {true, (int16_t)roll(run, 72, 200)}};
    give(run, (struct command){.type = COMMAND_FILL, .fill = fill});
}

static void press(struct run *run, enum command_type type, int hand, struct point at)
{
    give(run, (struct command){.type = type, .touch = {hand, at, 0, true}});
}

/* One is left to fall, one gets an axle, one is held, and one is made ground again. */
static void make_pieces(struct run *run)
{
    static const enum command_type fates[] = {COMMAND_LOOSEN, COMMAND_PIN, COMMAND_GRAB,
                                              COMMAND_FIX};
    static const char *const materials[] = {"wood", "metal", "stone", "glass"};
    for (int i = 0; i < (int)COUNT_OF(fates); i++) {
        const int material = rules_find(&run->world->rules, materials[i]);
        const struct point at = {(int16_t)(15 + 45 * i), (int16_t)(38 + roll(run, 90 + i, 6))};
        const struct rect_command block = {
            {(uint8_t)material, 100, true}, at, 14, .height = 1 + roll(run, 95 + i, 6)};
        give(run, (struct command){.type = COMMAND_RECT, .rect = block});
        press(run, COMMAND_LOOSEN, 0, at);
        press(run, fates[i], HANDS, at);
    }
    press(run, COMMAND_DRAG, HANDS, somewhere(run, 98));
}

/* A switch works a door through a delay. Under it are a fan, a conveyor, a pump and a motor, which
   is within reach of the piece on an axle. */
static void make_machines(struct run *run)
{
    static const char *const materials[] = {"empty",  "battery", "wire",  "switch",   "delay",
                                            "output", "door",    "fan",   "conveyor", "pump",
                                            "motor",  "sand",    "water", "wall"};
    static const char *const rows[] = {
        "bcdcefcggggg", "baaaaaaaaaaa", "bchaalaaaaaa", "baaaalllaaaa", "bciiiiiiiiia",
        "baaaaaaaaaaa", "bcjaaaaaaaan", "bmmmmmmmmmmn", "bnnnnnnnnnnn", "bckaaaaaaaaa",
    };
    struct command command = {.type = COMMAND_STAMP};
    struct stamp_command *stamp = &command.stamp;
    *stamp = (struct stamp_command){{MACHINES_X, MACHINES_Y},
                                    (uint8_t)strlen(rows[0]),
                                    COUNT_OF(rows),
                                    true,
                                    .material_count = COUNT_OF(materials)};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        stamp->materials[i] = (uint8_t)rules_find(&run->world->rules, materials[i]);
    }
    for (int y = 0; y < stamp->height; y++) {
        for (int x = 0; x < stamp->width; x++) {
            stamp->cells[y][x] = (uint8_t)(1 + rows[y][x] - 'a');
        }
    }
    give(run, command);
}

/* Water that is thrown into a sealed vessel, too hot to stay water. */
static void make_boiler(struct run *run)
{
    const struct rules *rules = &run->world->rules;
    const struct rect_command vessel = {{rules->wall, 100, true}, {150, 60}, 12, .height = 12};
    const struct rect_command hollow = {{EMPTY, 100, true}, {151, 61}, 10, .height = 10};
    const struct rect_command water = {{(uint8_t)rules_find(rules, "water"), 100, false},
                                       {151, 66},
                                       10,
                                       5,
                                       .displace = {true, true},
                                       .temperature = {true, 300},
                                       .velocity = {true, {40, -20}}};
    give(run, (struct command){.type = COMMAND_RECT, .rect = vessel});
    give(run, (struct command){.type = COMMAND_RECT, .rect = hollow});
    give(run, (struct command){.type = COMMAND_RECT, .rect = water});
}

/* Instruments come and go, and their readings are part of the state. */
static void measure(struct run *run)
{
    struct command thermometer = {.type = COMMAND_THERMOMETER};
    field_set_point(&thermometer_format.fields[0], &thermometer, 0, somewhere(run, 110));
    give(run, thermometer);

    const struct field *fields = counter_format.fields;
    struct command counter = {.type = COMMAND_COUNTER};
    field_set_point(&fields[1], &counter, 0, somewhere(run, 112));
    field_set_number(&fields[2], &counter, WIDTH);
    field_set_number(&fields[3], &counter, HEIGHT);
    give(run, counter);

    static const enum command_type others[] = {COMMAND_RENAME_INSTRUMENT,
                                               COMMAND_REMOVE_INSTRUMENT};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        struct command other = {.type = others[i]};
        field_set_number(&command_formats[other.type]->fields[0], &other,
                         1 + roll(run, 114, MAX_INSTRUMENTS));
        give(run, other);
    }
    struct command question = {.type = COMMAND_QUESTION};
    memcpy(field_text_space(&question_format.fields[0], &question), "なぜ?", sizeof "なぜ?");
    give(run, question);
    give(run, (struct command){.type = COMMAND_CLEAR_READINGS});
}

/* Clears the sky, bodies and birds too, and lets new ones loose. */
static void begin_round(struct run *run)
{
    const struct rect_command sky = {{EMPTY, 100, true}, {0, 0}, WIDTH, .height = HEIGHT / 2};
    give(run, (struct command){.type = COMMAND_RECT, .rect = sky});
    change_settings(run);
    make_bodies(run);
    fill_and_stamp(run);
    make_pieces(run);
    make_machines(run);
    make_boiler(run);
    measure(run);
    give(run, (struct command){.type = COMMAND_BIRDS, .birds = {somewhere(run, 60), 30, 61}});
}

/* Each material in turn. */
static void paint(struct run *run)
{
    do {
        run->material++;
    } while (!rules_has(&run->world->rules, run->material));
    struct command command = {.type = COMMAND_BRUSH};
    command.brush.paint = (struct paint){run->material, 70, true};
    command.brush.radius = 3;
    command.brush.point_count = 1;
    command.brush.points[0] = somewhere(run, 30);
    command.brush.temperature.is_given = roll(run, 32, 4) == 0;
    command.brush.temperature.value = (int16_t)(MIN_TEMPERATURE + roll(run, 33, 2000));
    command.brush.velocity.is_given = roll(run, 36, 2) == 0;
    command.brush.velocity.value.x = (int16_t)(roll(run, 37, 600) - 300);
    command.brush.velocity.value.y = (int16_t)(roll(run, 38, 600) - 300);
    give(run, command);
}

static void release_creatures(struct run *run)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (is_creature(&run->world->rules, (uint8_t)id)) {
            const struct rect_command rect = {
                {(uint8_t)id, 25, true}, somewhere(run, id), 12, .height = 4};
            give(run, (struct command){.type = COMMAND_RECT, .rect = rect});
        }
    }
}

static void add_heat(struct run *run)
{
    const struct field *fields = heat_format.fields;
    struct command heat = {.type = COMMAND_HEAT};
    field_set_number(&fields[0], &heat, roll(run, 34, 600) - 300);
    field_set_number(&fields[1], &heat, 12);
    field_set_point_count(&fields[2], &heat, 1);
    field_set_point(&fields[2], &heat, 0, somewhere(run, 35));
    give(run, heat);
}

static void use_force(struct run *run)
{
    struct command blast = {.type = COMMAND_BLAST};
    field_set_point(&blast_format.fields[0], &blast, 0, somewhere(run, 60));
    field_set_number(&blast_format.fields[1], &blast, 4 + roll(run, 62, 12));
    give(run, blast);

    const struct field *fields = push_format.fields;
    struct command push = {.type = COMMAND_PUSH};
    field_set_point(&fields[0], &push, 0,
                    (struct point){(int16_t)(roll(run, 63, 400) - 200), -150});
    field_set_number(&fields[1], &push, 8);
    field_set_point_count(&fields[2], &push, 1);
    field_set_point(&fields[2], &push, 0, somewhere(run, 64));
    give(run, push);
}

static void touch(struct run *run, int moment)
{
    struct command command = {
        .type = moment % 100 == 0    ? COMMAND_GRAB
                : moment % 100 == 80 ? COMMAND_RELEASE
                                     : COMMAND_DRAG,
    };
    for (int hand = 0; hand < HANDS; hand++) {
        command.touch = (struct touch_command){hand, somewhere(run, 40 + 2 * hand), 100, true};
        give(run, command);
    }
    if (moment % 100 == 40) {
        struct command poke = {.type = COMMAND_POKE};
        field_set_point(&poke_format.fields[0], &poke, 0,
                        (struct point){MACHINES_X + 2, MACHINES_Y});
        give(run, poke);
    }
    if (moment == 250) {
        give(run, (struct command){.type = COMMAND_PIN, .touch = command.touch});
    }
    if (moment == 350) {
        struct command cut = {.type = COMMAND_CUT};
        field_set_point(&cut_format.fields[0], &cut, 0, somewhere(run, 50));
        field_set_point(&cut_format.fields[1], &cut, 0, somewhere(run, 52));
        give(run, cut);
    }
}

static void step_and_count(struct census *census, struct world *world)
{
    const uint64_t age = world->age;
    world_step(world);
    const bool is_paused = world->settings[SETTING_PAUSED];
    census->single_steps += world->age > age && is_paused;
    census->slow_steps += world->age > age && !is_paused && world->settings[SETTING_SLOW] > 1;
    census->ticks_with_actors += world->actors.count > 0;
    census->ticks_with_nodes += world->bodies.node_count > 0;
    census->ticks_with_birds += world_bird_count(world) > 0;
    census->ticks_with_creatures += world->creatures.count > 0;
    census->ticks_with_hands += world->bodies.hands[0].is_holding;
    census->ticks_with_heat += world->grid.heat[grid_index(&world->grid, 0, HEIGHT - 1)] != 0;
    census->ticks_with_flights += world->thrown.count > 0;
    census->ticks_with_waves += world->waves.currents.count > 0;
    census->ticks_with_pieces += world->pieces.count > 0;
    census->ticks_with_joints += world->pieces.joint_count > 0;
    census->ticks_with_pockets += world->pressure.count > 0;
    census->ticks_with_delays += world->circuits.delays.count > 0;
    census->ticks_with_open_doors += world->circuits.door_count > 0;
    census->ticks_with_readings += world->instruments.steps > 0;
    census->ticks_with_wind += world->wind.strength > 0;
}

static void count_materials(struct census *census, struct world *world)
{
    const uint8_t *cells = world_picture(world)->cells;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        census->has_seen[cells[i]] = true;
    }
}

static void reload(struct run *run)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, run->world);
    world_destroy(run->world);
    struct error error;
    run->world = snapshot_read(buffer_bytes(&snapshot), &error);
    assert(run->world != NULL);
    buffer_free(&snapshot);
}

static void play(struct run *run)
{
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % ROUND_TICKS == 0) {
            begin_round(run);
        }
        if (tick % 10 == 0) {
            paint(run);
            add_heat(run);
            touch(run, tick % ROUND_TICKS);
            count_materials(&run->census, run->world);
        }
        if (tick % 100 == 5) {
            release_creatures(run);
        }
        if (tick % 100 == 55) {
            use_force(run);
        }
        change_pace(run, tick % ROUND_TICKS);
        step_and_count(&run->census, run->world);
        if (run->world->tick % ROUND_TICKS == 0) {
            say(run, "tick %d: %016" PRIx64 "\n", tick + 1, state_checksum(run->world));
        }
        if (tick % 777 == 0) {
            reload(run);
        }
    }
}

static void say_census(struct run *run)
{
    const struct census *census = &run->census;
    int unseen = 0;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        unseen += rules_has(&run->world->rules, id) && !census->has_seen[id];
    }
    say(run, "materials never seen: %d\n", unseen);
    say(run, "kinds of command accepted: %d\n", __builtin_popcountll(census->accepted_commands));
    say(run, "ticks with actors: %d\n", census->ticks_with_actors);
    say(run, "ticks with nodes: %d\n", census->ticks_with_nodes);
    say(run, "ticks with birds: %d\n", census->ticks_with_birds);
    say(run, "ticks with creatures: %d\n", census->ticks_with_creatures);
    say(run, "ticks with wind: %d\n", census->ticks_with_wind);
    say(run, "ticks with hands: %d\n", census->ticks_with_hands);
    say(run, "ticks with heat: %d\n", census->ticks_with_heat);
    say(run, "ticks with flights: %d\n", census->ticks_with_flights);
    say(run, "ticks with waves: %d\n", census->ticks_with_waves);
    say(run, "ticks with pieces: %d\n", census->ticks_with_pieces);
    say(run, "ticks with joints: %d\n", census->ticks_with_joints);
    say(run, "ticks with pockets: %d\n", census->ticks_with_pockets);
    say(run, "ticks with delays: %d\n", census->ticks_with_delays);
    say(run, "ticks with open doors: %d\n", census->ticks_with_open_doors);
    say(run, "ticks with readings: %d\n", census->ticks_with_readings);
    say(run, "steps in slow motion: %d\n", census->slow_steps);
    say(run, "single steps: %d\n", census->single_steps);
    say(run, "ticks without a step: %d\n", (int)(run->world->tick - run->world->age));
}

static struct world *create(const struct rules *rules, const char *scene)
{
    const struct world_options options = {WIDTH, HEIGHT, .seed = 7, .scene = scene, .rules = rules};
    struct error error;
    struct world *world = world_create(&options, &error);
    assert(world != NULL);
    return world;
}

const char *everything_report(void)
{
    static struct run run;
    static struct rules rules;
    struct error error;
    if (!rule_table_read(default_rule_table, RULES_STANDARD, &rules, &error)) {
        abort();
    }
    for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
        struct world *world = create(&rules, scene->name);
        for (int tick = 0; tick < SCENE_TICKS; tick++) {
            world_step(world);
        }
        say(&run, "scene %s: %016" PRIx64 "\n", scene->name, state_checksum(world));
        world_destroy(world);
    }
    run.world = create(&rules, "ecosystem");
    play(&run);
    say(&run, "kernel: %s\n", run.world->kernel->name);
    say_census(&run);
    world_destroy(run.world);
    return run.report;
}
