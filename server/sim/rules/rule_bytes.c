#include "sim/rules/rule_bytes.h"

#include <string.h>

#include "base/memory.h"
#include "sim/dice.h"

static void put_outcome(struct buffer *out, const struct outcome *outcome)
{
    put_varint(out, (uint64_t)outcome->chance);
    put_u8(out, outcome->material);
    put_u8(out, outcome->life);
}

static void get_outcome(struct reader *in, struct outcome *outcome)
{
    outcome->chance = get_at_most(in, CERTAIN);
    outcome->material = get_u8(in);
    outcome->life = get_u8(in);
}

static void put_material(struct buffer *out, const struct material *material)
{
    put_string(out, material->name);
    put_string(out, material->group);
    put_string(out, material->variant_of);
    put_string(out, material->description);
    put_varint(out, (uint64_t)material->order);
    put_varint(out, material->texture);
    put_varint(out, (uint64_t)material->color_count - 1);
    for (int i = 0; i < material->color_count; i++) {
        put_u32(out, material->colors[i]);
    }
}

static void get_material(struct reader *in, struct material *material)
{
    get_string(in, material->name, sizeof material->name);
    get_string(in, material->group, sizeof material->group);
    get_string(in, material->variant_of, sizeof material->variant_of);
    get_string(in, material->description, sizeof material->description);
    material->order = get_at_most(in, MATERIAL_IDS - 1);
    material->texture = (enum texture)get_at_most(in, TEXTURE_COUNT - 1);
    material->color_count = get_at_most(in, MAX_COLORS - 1) + 1;
    for (int i = 0; i < material->color_count; i++) {
        material->colors[i] = get_u32(in) & 0xFFFFFFU;
    }
}

static void put_behaviour(struct buffer *out, const struct behaviour *it)
{
    const uint8_t numbers[] = {it->weight, it->pace, it->slide, it->drift,
                               it->sail,   it->flow, it->pour,  it->life};
    put_varint(out, it->motion);
    put_bytes(out, numbers, sizeof numbers);
    put_outcome(out, &it->leaves);
    put_outcome(out, &it->gives_off);
}

static void get_behaviour(struct reader *in, struct behaviour *it)
{
    it->motion = (enum motion)get_at_most(in, MOTION_COUNT - 1);
    it->weight = get_u8(in);
    it->pace = get_u8(in);
    it->slide = get_u8(in);
    it->drift = get_u8(in);
    it->sail = get_u8(in);
    it->flow = get_u8(in);
    it->pour = get_u8(in);
    it->life = get_u8(in);
    get_outcome(in, &it->leaves);
    get_outcome(in, &it->gives_off);
}

static void put_change(struct buffer *out, const struct phase_change *it)
{
    put_outcome(out, &it->becomes);
    if (it->becomes.chance > 0) {
        put_signed(out, it->temperature);
        put_varint(out, (uint64_t)it->latent);
        put_outcome(out, &it->residue);
    }
}

static void get_change(struct reader *in, struct phase_change *it)
{
    get_outcome(in, &it->becomes);
    if (it->becomes.chance > 0) {
        it->temperature = get_signed(in);
        it->latent = get_at_most(in, MAX_LATENT);
        get_outcome(in, &it->residue);
    }
}

static void put_thermal(struct buffer *out, const struct thermal *it)
{
    const uint8_t numbers[] = {it->kind, it->conductivity, it->cooling, it->has_temperature};
    put_bytes(out, numbers, sizeof numbers);
    put_signed(out, it->temperature);
    put_change(out, &it->above);
    put_change(out, &it->below);
}

static void get_thermal(struct reader *in, struct thermal *it)
{
    it->kind = (enum heat_kind)get_at_most(in, HEAT_KIND_COUNT - 1);
    it->conductivity = get_u8(in);
    it->cooling = get_u8(in);
    it->has_temperature = get_at_most(in, 1) != 0;
    it->temperature = get_signed(in);
    get_change(in, &it->above);
    get_change(in, &it->below);
}

static void put_mechanics(struct buffer *out, const struct mechanics *it)
{
    put_varint(out, (uint64_t)it->density);
    put_u8(out, it->strength);
    put_u8(out, it->toughness);
    put_varint(out, (uint64_t)it->shatters_at);
    put_u8(out, it->expansion);
    put_u8(out, it->is_slack);
    put_outcome(out, &it->breaks_into);
}

static void get_mechanics(struct reader *in, struct mechanics *it)
{
    it->density = get_at_most(in, MAX_DENSITY);
    it->strength = get_u8(in);
    it->toughness = get_u8(in);
    it->shatters_at = get_at_most(in, MAX_SHATTERING_SPEED);
    it->expansion = get_u8(in);
    it->is_slack = get_at_most(in, 1) != 0;
    get_outcome(in, &it->breaks_into);
}

static void get_set(struct reader *in, struct material_set *set)
{
    for (size_t i = 0; i < sizeof set->bits; i++) {
        set->bits[i] = get_u8(in);
    }
}

static void put_electrics(struct buffer *out, const struct electrics *it)
{
    put_u8(out, it->role);
    if (it->role == ROLE_NONE) {
        return;
    }
    const uint8_t numbers[] = {it->when_on, it->when_pressed, it->action, (uint8_t)it->delay};
    put_bytes(out, numbers, sizeof numbers);
    put_varint(out, (uint64_t)it->speed);
    put_signed(out, it->on_at);
    put_signed(out, it->off_below);
    if (it->role == ROLE_TOUCH_SENSOR) {
        put_bytes(out, it->senses.bits, sizeof it->senses.bits);
    }
}

static void get_electrics(struct reader *in, struct electrics *it)
{
    *it = (struct electrics){.role = (enum circuit_role)get_at_most(in, ROLE_COUNT - 1)};
    if (it->role == ROLE_NONE) {
        return;
    }
    it->when_on = get_u8(in);
    it->when_pressed = get_u8(in);
    it->action = (enum device_action)get_at_most(in, ACTION_COUNT - 1);
    it->delay = get_at_most(in, MAX_GATE_DELAY);
    it->speed = get_at_most(in, MAX_DEVICE_SPEED);
    it->on_at = get_signed(in);
    it->off_below = get_signed(in);
    if (it->role == ROLE_TOUCH_SENSOR) {
        get_set(in, &it->senses);
    }
}

static void put_habits(struct buffer *out, const struct habits *it)
{
    put_u8(out, it->gait);
    if (it->gait == GAIT_NONE) {
        return;
    }
    const int numbers[] = {it->length,   it->speed,     it->wander,    it->schools,
                           it->survives, it->dies_into, it->pose_count};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_varint(out, (uint64_t)numbers[i]);
    }
    for (int i = 0; i < it->pose_count; i++) {
        put_u32(out, it->poses[i]);
    }
    put_bytes(out, it->medium.bits, sizeof it->medium.bits);
    put_bytes(out, it->seeks.bits, sizeof it->seeks.bits);
    put_bytes(out, it->digs.bits, sizeof it->digs.bits);
}

static void get_habits(struct reader *in, struct habits *it)
{
    *it = (struct habits){.gait = (enum gait)get_at_most(in, GAIT_COUNT - 1)};
    if (it->gait == GAIT_NONE) {
        return;
    }
    it->length = get_at_most(in, MAX_CREATURE_CELLS);
    it->speed = get_at_most(in, MAX_CREATURE_SPEED);
    it->wander = get_at_most(in, 100);
    it->schools = get_at_most(in, 1) != 0;
    it->survives = get_at_most(in, MAX_SURVIVAL);
    it->dies_into = (uint8_t)get_at_most(in, MATERIAL_IDS - 1);
    it->pose_count = get_at_most(in, MAX_POSES);
    for (int i = 0; i < it->pose_count; i++) {
        it->poses[i] = get_u32(in);
    }
    get_set(in, &it->medium);
    get_set(in, &it->seeks);
    get_set(in, &it->digs);
}

static void put_reaction(struct buffer *out, const struct reaction *it)
{
    const uint8_t numbers[] = {it->self, it->other, it->sides, it->grows, it->stalk_height};
    put_bytes(out, numbers, sizeof numbers);
    put_varint(out, (uint64_t)it->chance);
    put_outcome(out, &it->self_becomes);
    put_outcome(out, &it->other_becomes);
}

static void get_reaction(struct reader *in, struct reaction *it)
{
    it->self = get_u8(in);
    it->other = get_u8(in);
    it->sides = get_u8(in);
    it->grows = get_u8(in);
    it->stalk_height = get_u8(in);
    it->chance = get_at_most(in, CERTAIN);
    get_outcome(in, &it->self_becomes);
    get_outcome(in, &it->other_becomes);
}

void rule_table_write(struct buffer *out, const struct rules *rules)
{
    uint64_t count = 0;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        count += rules_has(rules, id);
    }
    put_varint(out, count);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (rules_has(rules, id)) {
            put_u8(out, (uint8_t)id);
            put_material(out, &rules->materials[id]);
            put_behaviour(out, &rules->behaviours[id]);
            if (rules->version >= RULES_STANDARD) {
                put_thermal(out, &rules->thermals[id]);
                put_mechanics(out, &rules->mechanics[id]);
                put_electrics(out, &rules->electrics[id]);
                put_habits(out, &rules->habits[id]);
            }
        }
    }
    put_varint(out, (uint64_t)rules->reaction_count);
    for (int i = 0; i < rules->reaction_count; i++) {
        put_reaction(out, &rules->reactions[i]);
    }
    if (rules->version >= RULES_STANDARD) {
        for (int use = 0; use < USE_COUNT; use++) {
            put_varint(out, (uint64_t)rules->uses[use] + 1);
        }
    }
}

bool rule_table_read(struct bytes table, int version, struct rules *rules, struct error *error)
{
    struct reader in = {.rest = table};
    rules->version = version;
    for (int left = get_at_most(&in, MATERIAL_IDS); left > 0; left--) {
        const uint8_t id = get_u8(&in);
        get_material(&in, &rules->materials[id]);
        get_behaviour(&in, &rules->behaviours[id]);
        if (version >= RULES_STANDARD) {
            get_thermal(&in, &rules->thermals[id]);
            get_mechanics(&in, &rules->mechanics[id]);
            get_electrics(&in, &rules->electrics[id]);
            get_habits(&in, &rules->habits[id]);
        }
        in.failed |= !rules_has(rules, id);
    }
    rules->reaction_count = get_at_most(&in, MAX_REACTIONS);
    for (int i = 0; i < rules->reaction_count; i++) {
        get_reaction(&in, &rules->reactions[i]);
    }
    if (version >= RULES_STANDARD) {
        for (int use = 0; use < USE_COUNT; use++) {
            rules->uses[use] = get_at_most(&in, MATERIAL_IDS) - 1;
        }
    }
    if (in.failed || in.rest.size > 0) {
        return FAIL(error, "bad_rules", "the rule table is damaged");
    }
    return rules_link(rules, error);
}

bool rule_tables_match(const struct rules *one, const struct rules *other)
{
    struct buffer both = {0};
    rule_table_write(&both, one);
    const size_t size = both.size;
    rule_table_write(&both, other);
    const bool match = one->version == other->version && both.size == 2 * size &&
                       memcmp(both.data, &both.data[size], size) == 0;
    buffer_free(&both);
    return match;
}
