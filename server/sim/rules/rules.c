#include "sim/rules/rules.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "sim/cells/hidden.h"
#include "sim/dice.h"

struct rules *rules_copy(const struct rules *rules, struct bytes source)
{
    struct rules *copy = allocate(1, sizeof *copy + source.size);
    *copy = *rules;
    copy->source = (struct bytes){(const uint8_t *)(copy + 1), source.size};
    if (source.size > 0) {
        memcpy(copy + 1, source.data, source.size);
    }
    return copy;
}

int rules_find(const struct rules *rules, const char *name)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (rules_has(rules, id) && strcasecmp(rules->materials[id].name, name) == 0) {
            return id;
        }
    }
    return NO_MATERIAL;
}

static uint8_t weight_cap(const struct behaviour *behaviour)
{
    return behaviour->motion == MOTION_LIQUID ? UINT8_MAX : behaviour->weight;
}

bool moves_alike(const struct behaviour *a, const struct behaviour *b)
{
    return a->motion == b->motion && weight_cap(a) == weight_cap(b) && a->pace == b->pace &&
           a->slide == b->slide && a->drift == b->drift && a->sail == b->sail;
}

static bool outcome_is_sound(const struct rules *rules, const struct outcome *outcome)
{
    return outcome->chance <= CERTAIN && rules_has(rules, outcome->material) &&
           outcome->life <= LIFE_INHERITED;
}

static bool motion_is_sound(const struct rules *rules, int id)
{
    const struct behaviour *it = &rules->behaviours[id];
    if (it->pace > 100 || it->slide > 100 || it->drift > 100 || it->sail > 100 || it->flow > 100) {
        return false;
    }
    switch (it->motion) {
    case MOTION_GAS:
        return it->weight == 0 && it->slide == 0;
    case MOTION_LIQUID:
        return it->weight == id && it->slide == 0 && it->drift == 0 && it->sail == 0;
    case MOTION_POWDER:
        return it->weight > 0 && it->weight <= rules->first_powder;
    default:
        return it->weight == 0 && it->pace == 0 && it->slide == 0 && it->drift == 0 &&
               it->sail == 0;
    }
}

static bool behaviour_is_sound(const struct rules *rules, int id)
{
    const struct behaviour *it = &rules->behaviours[id];
    const bool is_fixed = id == EMPTY || id == rules->wall;
    return motion_is_sound(rules, id) && (it->motion == MOTION_NONE) == (id == EMPTY) &&
           it->pour >= 1 && it->pour <= 100 && it->life <= (is_fixed ? 0 : HIDDEN_LIFE) &&
           outcome_is_sound(rules, &it->leaves) && outcome_is_sound(rules, &it->gives_off);
}

static bool is_temperature(int degrees)
{
    return degrees >= MIN_TEMPERATURE && degrees <= MAX_TEMPERATURE;
}

static bool change_is_sound(const struct rules *rules, const struct phase_change *it)
{
    return is_temperature(it->temperature) && it->latent <= MAX_LATENT &&
           outcome_is_sound(rules, &it->becomes) && it->becomes.life != LIFE_INHERITED &&
           outcome_is_sound(rules, &it->residue) && it->residue.life != LIFE_INHERITED;
}

static bool thermal_is_sound(const struct rules *rules, int id)
{
    const struct thermal *it = &rules->thermals[id];
    const bool has_above = it->above.becomes.chance > 0;
    const bool has_below = it->below.becomes.chance > 0;
    const bool kind_suits = it->kind == HEAT_NONE ? it->conductivity == 0 && it->cooling == 0
                                                  : id != EMPTY && id != rules->wall;
    return kind_suits && (it->kind == HEAT_FREE || (!has_above && !has_below)) &&
           is_temperature(it->temperature) && it->conductivity <= 100 && it->cooling <= 100 &&
           change_is_sound(rules, &it->above) && change_is_sound(rules, &it->below) &&
           (!has_above || !has_below || it->below.temperature <= it->above.temperature);
}

static bool mechanics_are_sound(const struct rules *rules, int id)
{
    const struct mechanics *it = &rules->mechanics[id];
    const bool spares_wall =
        id != rules->wall || it->toughness == UNBREAKABLE || rules->version == RULES_CLASSIC;
    return spares_wall && it->strength <= 100 && it->expansion <= 100 &&
           it->toughness <= UNBREAKABLE && outcome_is_sound(rules, &it->breaks_into) &&
           it->breaks_into.life != LIFE_INHERITED;
}

static uint8_t first_id_from(const struct rules *rules, enum motion motion)
{
    int id = 0;
    while (!rules_has(rules, id) || rules->behaviours[id].motion < motion) {
        id++; /* wall is a solid, so this ends */
    }
    return (uint8_t)id;
}

static void link_motions(struct rules *rules, bool has_mixed_classes)
{
    struct motion_tables *tables = &rules->motions;
    *tables = (struct motion_tables){.has_mixed_classes = has_mixed_classes};
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct behaviour *it = &rules->behaviours[id];
        const int entry = has_mixed_classes ? id : id / CLASS_SIZE;
        if (rules_has(rules, id)) {
            tables->weight_cap[entry] = weight_cap(it);
            tables->pace[entry] = it->pace;
            tables->slide[entry] = it->slide;
            tables->drift[entry] = it->drift;
            tables->sail[entry] = it->sail;
            tables->motion[entry] = (uint8_t)it->motion;
        }
    }
}

static bool link_materials(struct rules *rules, struct error *error)
{
    const int wall = rules_find(rules, "wall");
    if (rules_find(rules, "empty") != EMPTY || wall < 0 ||
        rules->behaviours[wall].motion != MOTION_SOLID) {
        return FAIL(error, "bad_rules", "the rule table lacks \"empty\" or a solid \"wall\"");
    }
    rules->wall = (uint8_t)wall;
    rules->first_liquid = first_id_from(rules, MOTION_LIQUID);
    rules->first_powder = first_id_from(rules, MOTION_POWDER);
    rules->first_solid = first_id_from(rules, MOTION_SOLID);

    int previous = EMPTY;
    bool is_mixed = false;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (!rules_has(rules, id)) {
            continue;
        }
        const struct behaviour *it = &rules->behaviours[id];
        const struct behaviour *before = &rules->behaviours[previous];
        is_mixed |= id / CLASS_SIZE == previous / CLASS_SIZE && !moves_alike(it, before);
        if (!behaviour_is_sound(rules, id) || !thermal_is_sound(rules, id) ||
            !mechanics_are_sound(rules, id) || it->motion < before->motion || id == SPARE_ID ||
            (is_mixed && rules->version == RULES_CLASSIC)) {
            return FAIL(error, "bad_rules", "material %d of the rule table is not valid", id);
        }
        rules->hidden[id] = it->life;
        previous = id;
    }
    link_motions(rules, is_mixed);
    return true;
}

static bool reaction_is_sound(const struct rules *rules, const struct reaction *it)
{
    /* The grid's border is made of wall, and must stay so. */
    const bool harms_wall = it->other == rules->wall && it->other_becomes.chance > 0;
    return rules_has(rules, it->self) && it->self != EMPTY && it->self != rules->wall &&
           rules_has(rules, it->other) && !harms_wall && it->sides <= SIDE_ALL &&
           it->chance <= CERTAIN && outcome_is_sound(rules, &it->self_becomes) &&
           outcome_is_sound(rules, &it->other_becomes) && rules_has(rules, it->grows) &&
           it->grows != rules->wall && it->stalk_height <= MAX_STALK_HEIGHT;
}

static bool link_reactions(struct rules *rules, struct error *error)
{
    memset(rules->pair_sides, 0, sizeof rules->pair_sides);
    memset(rules->first_reaction, 0, sizeof rules->first_reaction);
    memset(rules->reacts_rarely, rules->version >= RULES_STANDARD, sizeof rules->reacts_rarely);
    int previous_pair = -1;
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        const int pair = it->self * MATERIAL_IDS + it->other;
        if (!reaction_is_sound(rules, it) || pair < previous_pair) {
            return FAIL(error, "bad_rules", "reaction %d of the rule table is not valid", i + 1);
        }
        if (pair != previous_pair) {
            rules->first_reaction[it->self][it->other] = (uint16_t)(i + 1);
        }
        rules->pair_sides[it->self][it->other] |= it->sides;
        rules->hidden[it->self] |= HIDDEN_WATCHES;
        rules->reacts_rarely[it->self] &= it->chance <= CERTAIN / RARE_STEPS;
        previous_pair = pair;
    }
    return true;
}

/* Fire is a solid, and holds nothing up. A spark in a girder is one too, and does. */
static void link_load_bearers(struct rules *rules)
{
    enum { LONGEST_CHAIN = 8 };
    for (int id = 0; id < MATERIAL_IDS; id++) {
        int last = id;
        for (int i = 0; i < LONGEST_CHAIN && rules->behaviours[last].life != LIFE_ENDLESS; i++) {
            const struct outcome *leaves = &rules->behaviours[last].leaves;
            last = leaves->chance > 0 ? leaves->material : EMPTY;
        }
        rules->bears_load[id] = rules->behaviours[id].motion == MOTION_SOLID &&
                                rules->behaviours[last].motion == MOTION_SOLID &&
                                rules->thermals[id].kind != HEAT_NONE &&
                                !rules->mechanics[id].is_slack && !is_creature(rules, (uint8_t)id);
    }
}

/* A classic table lists no uses: it goes by its materials' names. */
static bool link_uses(struct rules *rules, struct error *error)
{
    static const char *const classic_names[USE_COUNT] = {
        [USE_BODIES_FLOAT_IN] = "water",
        [USE_BODIES_FRAIL_AS] = "wood",
        [USE_BIRDS_FEAR] = "fire",
        [USE_BIRDS_SOW] = "seed",
    };
    for (int use = 0; use < USE_COUNT; use++) {
        if (rules->version == RULES_CLASSIC) {
            const char *name = classic_names[use];
            rules->uses[use] = name != NULL ? rules_find(rules, name) : NO_MATERIAL;
        } else if (rules->uses[use] != NO_MATERIAL && !rules_has(rules, rules->uses[use])) {
            return FAIL(error, "bad_rules", "use %d of the rule table is not valid", use + 1);
        }
    }
    return true;
}

static bool link_followers(struct rules *rules, struct error *error)
{
    memset(rules->follower, 0, sizeof rules->follower);
    const int part = link_electrics(rules);
    if (part != NO_MATERIAL) {
        return FAIL(error, "bad_rules", "the circuit of material %d of the rule table is not valid",
                    part);
    }
    const int creature = link_habits(rules);
    return creature == NO_MATERIAL ||
           FAIL(error, "bad_rules", "the creature of material %d of the rule table is not valid",
                creature);
}

bool rules_link(struct rules *rules, struct error *error)
{
    link_load_bearers(rules);
    return link_materials(rules, error) && link_reactions(rules, error) &&
           link_uses(rules, error) && link_followers(rules, error);
}
