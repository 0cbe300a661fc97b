#include "sim/chaos.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/snapshot/snapshot.h"

enum { ADDED_MATERIALS = 11, MANY_MATERIALS = 64, SPELL_TICKS = 40, CHECKSUM_TICKS = 16 };

int draw(struct chaos *chaos, int low, int high)
{
    return low + dice_below(dice_mix(dice_mix(chaos->seed, 0), chaos->draws++), high - low + 1);
}

/* Often 0 or 100, where rules have their special cases. */
static int draw_percent(struct chaos *chaos)
{
    return clamp_int(draw(chaos, -15, 140), 0, 100);
}

static void put_text(struct buffer *pack, const char *text)
{
    put_bytes(pack, text, strlen(text));
}

/* One number a call, because C leaves the order of a call's arguments open. */
static void put_number(struct buffer *pack, const char *before, int number, const char *after)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);
    put_text(pack, before);
    put_text(pack, digits);
    put_text(pack, after);
}

/* Every third added material is mortal. */
static bool is_mortal(int material)
{
    return material % 3 == 0;
}

static void put_outcome(struct buffer *pack, struct chaos *chaos, const char *key)
{
    const int material = draw(chaos, -3, ADDED_MATERIALS - 1);
    put_text(pack, key);
    if (material < 0) {
        put_text(pack, "'empty'");
        return;
    }
    put_number(pack, "{'material':'m", material, "'");
    const int life = draw(chaos, -20, 20);
    if (is_mortal(material) && life > 0) {
        put_number(pack, ",'life':", life, "");
    } else if (is_mortal(material) && life < -10) {
        put_text(pack, ",'life':'inherit'");
    }
    put_number(pack, ",'chance':", max_int(draw_percent(chaos), 1), "}");
}

static void put_reaction(struct buffer *pack, struct chaos *chaos)
{
    static const char *const partners[] = {"'empty'", "'water'", "'#liquid'", "'#gas'",
                                           "'#powder'"};
    static const char *const sides[] = {"null", "['below','beside']", "'above'",
                                        "['lower_corners','upper_corners']"};
    const int partner = draw(chaos, -(int)COUNT_OF(partners), ADDED_MATERIALS - 1);
    const bool is_passive = partner >= 0 && draw(chaos, 0, 3) == 0;
    put_text(pack, is_passive ? "{'touched_by':" : "{'touches':");
    if (partner < 0) {
        put_text(pack, partners[-partner - 1]);
    } else {
        put_number(pack, "'m", partner, "'");
    }
    put_text(pack, ",'sides':");
    put_text(pack, sides[draw(chaos, 0, COUNT_OF(sides) - 1)]);
    put_number(pack, ",'chance':", max_int(draw(chaos, -8, 40), 1), ""); /* 1% counts as rare */
    const int outcomes = draw(chaos, 1, 3);
    if ((outcomes & 1) != 0) {
        put_outcome(pack, chaos, ",'becomes':");
    }
    if ((outcomes & 2) != 0) {
        put_outcome(pack, chaos, ",'other_becomes':");
    }
    if (!is_passive && draw(chaos, 0, 3) == 0) {
        put_number(pack, ",'grows':'m", draw(chaos, 0, ADDED_MATERIALS - 1), "'");
        put_number(pack, ",'height':", draw(chaos, 1, 30), "");
    }
    put_text(pack, "}");
}

static void put_motion(struct buffer *pack, struct chaos *chaos, int material)
{
    static const char *const motions[] = {"'gas'", "'liquid'", "'powder'", "'solid'"};
    const enum motion motion = MOTION_GAS + material % 4;
    put_text(pack, ",'motion':");
    put_text(pack, motions[material % 4]);
    put_number(pack, ",'density':", draw(chaos, 500, 2000), "");
    if (motion != MOTION_SOLID) {
        put_number(pack, ",'speed':", draw_percent(chaos), "");
        put_number(pack, motion == MOTION_LIQUID ? ",'flow':" : ",'drift':", draw_percent(chaos),
                   "");
    }
    if (motion == MOTION_GAS || motion == MOTION_POWDER) {
        put_number(pack, ",'sail':", draw_percent(chaos), "");
    }
    if (motion == MOTION_POWDER) {
        put_number(pack, ",'slide':", draw_percent(chaos), "");
    }
}

static void put_change(struct buffer *pack, struct chaos *chaos, const char *key, int least,
                       int most)
{
    if (draw(chaos, 0, 1) == 0) {
        put_text(pack, key);
        put_number(pack, "{'temperature':", draw(chaos, least, most), "");
        put_number(pack, ",'latent':", max_int(draw(chaos, -200, MAX_LATENT), 0), "");
        put_number(pack, ",'becomes':{'material':'m", draw(chaos, 0, ADDED_MATERIALS - 1), "'");
        put_number(pack, ",'chance':", max_int(draw_percent(chaos), 1), "}");
        put_text(pack, ",'residue':{'material':'empty','chance':20}}");
    }
}

static void put_heat(struct buffer *pack, struct chaos *chaos)
{
    put_number(pack, ",'conductivity':", draw_percent(chaos), "");
    put_number(pack, ",'cooling':", draw_percent(chaos), "");
    if (draw(chaos, 0, 3) == 0) {
        put_number(pack, ",'temperature':", draw(chaos, MIN_TEMPERATURE, MAX_TEMPERATURE), "");
    }
    if (draw(chaos, 0, 5) == 0) {
        put_text(pack, ",'holds_temperature':true");
    } else {
        const int middle = draw(chaos, -50, 300);
        put_change(pack, chaos, ",'when_above':", middle, middle + 500);
        put_change(pack, chaos, ",'when_below':", MIN_TEMPERATURE, middle);
    }
}

static void put_material(struct buffer *pack, struct chaos *chaos, int material)
{
    put_number(pack, "{'name':'m", material, "','colors':['#808080']");
    put_motion(pack, chaos, material);
    put_heat(pack, chaos);
    if (is_mortal(material)) {
        put_number(pack, ",'life':", draw(chaos, 1, 90), "");
        put_outcome(pack, chaos, ",'leaves':");
        put_outcome(pack, chaos, ",'gives_off':");
    }
    put_text(pack, ",'reactions':[");
    for (int left = draw(chaos, -2, 2); left > 0; left--) {
        put_reaction(pack, chaos);
        put_text(pack, left > 1 ? "," : "");
    }
    put_text(pack, "]}");
}

struct rules *random_rules(uint32_t seed)
{
    if (seed % 2 == 0) {
        return rules_of(NULL);
    }
    struct chaos chaos = {.seed = ~seed};
    struct buffer pack = {0};
    const bool is_large = seed % 8 == 3;
    for (int i = 0; i < (is_large ? MANY_MATERIALS : ADDED_MATERIALS); i++) {
        put_text(&pack, i == 0 ? "{'base':'standard','materials':[" : ",");
        put_material(&pack, &chaos, i);
    }
    put_bytes(&pack, "]}", sizeof "]}");
    struct rules *rules = (is_large ? rules_of : plain_rules_of)((const char *)pack.data);
    assert_int_equal(rules->motions.has_mixed_classes, is_large);
    buffer_free(&pack);
    return rules;
}

static struct paint random_paint(struct chaos *chaos, const struct rules *rules)
{
    struct paint paint = {.replace = draw(chaos, 0, 1) == 0};
    paint.density = (uint8_t)max_int(draw_percent(chaos), 1);
    do {
        paint.material = (uint8_t)draw(chaos, 0, MATERIAL_IDS - 1);
    } while (!rules_has(rules, paint.material));
    return paint;
}

static struct point random_point(struct chaos *chaos, const struct grid *grid)
{
    const int16_t x = (int16_t)draw(chaos, -8, grid->width + 4);
    return (struct point){x, (int16_t)draw(chaos, -8, grid->height + 4)};
}

static struct command random_settings(struct chaos *chaos)
{
    struct command command = {.type = COMMAND_SET, .set = {.given = 1U << SETTING_PAUSED}};
    command.set.given |= (uint32_t)draw(chaos, 0, (1 << SETTING_COUNT) - 1);
    for (int i = 0; i < SETTING_COUNT; i++) {
        command.set.values[i] = draw(chaos, setting_specs[i].min, setting_specs[i].max);
    }
    /* Mostly the usual, or no region would ever be cold. */
    if (draw(chaos, 0, 3) != 0) {
        command.set.values[SETTING_AMBIENT] = USUAL_AMBIENT;
    }
    command.set.values[SETTING_PAUSED] = draw(chaos, 0, 19) == 0;
    command.set.values[SETTING_SLOW] = draw(chaos, 0, 19) == 0 ? 2 : 1;
    return command;
}

static struct optional_velocity random_velocity(struct chaos *chaos)
{
    struct optional_velocity it = {.is_given = draw(chaos, 0, 3) == 0};
    if (it.is_given) {
        it.value.x = (int16_t)draw(chaos, -300, 300);
        it.value.y = (int16_t)draw(chaos, -300, 300);
    }
    return it;
}

/* A solid that is not wall, if a few tries find one. */
static struct point random_solid(struct chaos *chaos, const struct world *world)
{
    struct point at = {0, 0};
    for (int tries = 0; tries < 40; tries++) {
        at.x = (int16_t)draw(chaos, 0, world->grid.width - 1);
        at.y = (int16_t)draw(chaos, 0, world->grid.height - 1);
        const uint8_t material = grid_material(&world->grid, at.x, at.y);
        if (is_solid(&world->rules, material) && material != world->rules.wall) {
            break;
        }
    }
    return at;
}

/* Loosens a solid, or does something to it if it is loose already. */
static struct command random_handling(struct chaos *chaos, const struct world *world)
{
    static const char *const types[] = {"fix", "pin", "grab", "grab", "drag", "drag"};
    const struct point at = random_solid(chaos, world);
    const char *type = types[draw(chaos, 0, COUNT_OF(types) - 1)];
    return command_of(world, "{'type':'%s','x':%d,'y':%d}",
                      piece_at(world, at.x, at.y) == NULL ? "loosen" : type, at.x, at.y);
}

static struct command random_blast(struct chaos *chaos, const struct world *world)
{
    const int x = draw(chaos, 0, world->grid.width - 1);
    const int y = draw(chaos, 0, world->grid.height - 1);
    return command_of(world, "{'type':'blast','x':%d,'y':%d,'radius':%d}", x, y,
                      draw(chaos, 1, 16));
}

/* What throws, loosens, ties and cuts. */
static struct command random_action(struct chaos *chaos, const struct world *world)
{
    static const char *const lines[] = {"rope", "spring", "cloth", "cut"};
    const int x = draw(chaos, 0, world->grid.width - 1);
    const int y = draw(chaos, 0, world->grid.height - 1);
    const int dx = draw(chaos, -20, 19) * 2 + 1;
    const int dy = draw(chaos, -10, 9) * 2 + 1;
    const int kind = draw(chaos, -3, COUNT_OF(lines) - 1);
    if (kind >= 0) {
        return command_of(world, "{'type':'%s','from':[%d,%d],'to':[%d,%d]}", lines[kind], x, y,
                          x + dx, y + dy);
    }
    return kind == -1
               ? command_of(world, "{'type':'loosen','x':%d,'y':%d}", x, y)
               : command_of(world, "{'type':'push','points':[[%d,%d],[%d,%d]],'velocity':[%d,%d]}",
                            x, y, x + dx, y + dy, 8 * dx, 16 * dy);
}

struct command random_command(struct chaos *chaos, const struct world *world)
{
    const int kind = draw(chaos, 0, world->rules.version >= RULES_STANDARD ? 12 : 10);
    if (kind > 10) {
        return random_action(chaos, world);
    }
    if (kind == 0) {
        return random_settings(chaos);
    }
    if (kind == 10 && world->rules.version >= RULES_STANDARD) {
        return random_blast(chaos, world);
    }
    if (kind >= 8 && world->rules.version >= RULES_STANDARD) {
        return random_handling(chaos, world);
    }
    const struct paint paint = random_paint(chaos, &world->rules);
    if (kind < 5) {
        const struct point corner = random_point(chaos, &world->grid);
        struct command command = {.type = COMMAND_RECT, .rect = {paint, .corner = corner}};
        command.rect.width = draw(chaos, 0, world->grid.width / 3 + 12);
        command.rect.height = draw(chaos, 0, world->grid.height / 3 + 12);
        command.rect.temperature.is_given = draw(chaos, 0, 4) == 0;
        command.rect.temperature.value = (int16_t)draw(chaos, MIN_TEMPERATURE, MAX_TEMPERATURE);
        command.rect.velocity = random_velocity(chaos);
        return command;
    }
    struct command command = {.type = COMMAND_BRUSH, .brush = {paint, .radius = draw(chaos, 0, 6)}};
    command.brush.point_count = draw(chaos, 1, 3);
    for (int i = 0; i < command.brush.point_count; i++) {
        command.brush.points[i] = random_point(chaos, &world->grid);
    }
    command.brush.velocity = random_velocity(chaos);
    return command;
}

static void apply_or_fail(struct world *world, struct command command, uint64_t tick)
{
    struct error error;
    assert_true(world_apply(world, &command, tick, &error));
}

struct world *random_world(uint32_t seed, int width, int height)
{
    struct rules *rules = random_rules(seed);
    struct world *world = world_allocate(width, height, seed, rules);
    free(rules);
    struct chaos chaos = {.seed = seed};
    apply_or_fail(world, random_settings(&chaos), 0);
    for (int left = draw(&chaos, 4, 40); left > 0; left--) {
        apply_or_fail(world, random_command(&chaos, world), 0);
    }
    return world;
}

void step_eventfully(struct world *world)
{
    const uint64_t tick = world_tick(world) + 1;
    struct chaos chaos = {.seed = dice_mix(world_seed(world), (uint32_t)tick)};
    if (tick / SPELL_TICKS % 4 == 0 && draw(&chaos, 0, 3) == 0) {
        apply_or_fail(world, random_command(&chaos, world), tick);
    }
    world_step(world);
}

/* A state checksum covers the rule table too, and is too slow to take in every tick. */
static bool are_alike(const struct world *one, const struct world *other)
{
    const struct grid *a = &one->grid;
    const struct grid *b = &other->grid;
    const size_t size = (size_t)grid_index(a, a->width, a->height - 1);
    return memcmp(a->materials, b->materials, size) == 0 &&
           memcmp(a->hidden, b->hidden, size) == 0 &&
           (a->heat == NULL || memcmp(a->heat, b->heat, size * sizeof *a->heat) == 0) &&
           (world_tick(one) % CHECKSUM_TICKS != 1 || state_checksum(one) == state_checksum(other));
}

void assert_same_futures(struct world *const *worlds, int count, int ticks)
{
    struct world *last = worlds[count - 1];
    for (int tick = 0; tick < ticks; tick++) {
        step_eventfully(last);
        for (int i = 0; i < count - 1; i++) {
            step_eventfully(worlds[i]);
            if (!are_alike(worlds[i], last)) {
                fail_msg("seed %u, %dx%d: %s and %s differ at tick %d", world_seed(last),
                         last->grid.width, last->grid.height, worlds[i]->kernel->name,
                         last->kernel->name, (int)world_tick(last));
            }
        }
    }
}

void assert_same_future(struct world *one, struct world *other, int ticks)
{
    assert_same_futures((struct world *[]){one, other}, 2, ticks);
}
