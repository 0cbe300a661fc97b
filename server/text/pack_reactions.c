/* Compiles a material's reactions into one table row for each pair of materials. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "sim/cells/hidden.h"
#include "sim/dice.h"
#include "text/material_json.h"
#include "text/pack_draft.h"

enum { USUAL_STALK_HEIGHT = 24 };

static const char *const reaction_keys[] = {
    "touches", "touched_by", "sides", "chance", "becomes", "other_becomes", "grows", "height", NULL,
};
static const char *const outcome_keys[] = {"material", "chance", "life", NULL};

const char *const side_names[SIDE_COUNT] = {
    "below", "beside", "above", "lower_corners", "upper_corners",
};

static const char *const motion_tags[MOTION_COUNT] = {"", "gas", "liquid", "powder", "solid"};

/* Lists of names may be written as one name. These two walk either form. */
static const cJSON *first_of(const cJSON *names)
{
    return names != NULL && cJSON_IsArray(names) ? names->child : names;
}

static const cJSON *next_of(const cJSON *names, const cJSON *name)
{
    return name == names ? NULL : name->next;
}

static bool check_names(const cJSON *json, const char *key, struct error *error)
{
    const cJSON *names = json_member(json, key);
    for (const cJSON *name = first_of(names); name != NULL; name = next_of(names, name)) {
        if (!cJSON_IsString(name)) {
            return FAIL(error, "bad_pack", "\"%s\" must be a name or a list of names", key);
        }
    }
    return true;
}

static bool read_chance(const cJSON *json, int *chance, struct error *error)
{
    double percent = 100;
    if (!json_number(json, "chance", 0.0001, 100, &percent, error)) {
        return false;
    }
    *chance = (int)(percent * CERTAIN / 100);
    return true;
}

static bool read_outcome_life(const struct rules *rules, const cJSON *json, struct outcome *outcome,
                              struct error *error)
{
    const cJSON *life = json_member(json, "life");
    if (life == NULL) {
        return true;
    }
    if (rules->behaviours[outcome->material].life == LIFE_ENDLESS) {
        return FAIL(error, "bad_pack", "\"life\" is given, but \"%s\" has no life to change",
                    rules->materials[outcome->material].name);
    }
    if (cJSON_IsString(life) && strcasecmp(life->valuestring, "inherit") == 0) {
        outcome->life = LIFE_INHERITED;
        return true;
    }
    int ticks = 0;
    if (!json_int(json, "life", 1, MAX_LIFE_TICKS, &ticks, error)) {
        return FAIL(error, "bad_pack", "\"life\" must be \"inherit\" or 1 to %d ticks",
                    MAX_LIFE_TICKS);
    }
    outcome->life = life_of_ticks(ticks);
    return true;
}

bool outcome_from_json(const struct rules *rules, const cJSON *json, const char *key,
                       struct outcome *outcome, struct error *error)
{
    const cJSON *value = json_member(json, key);
    if (value == NULL) {
        return true;
    }
    outcome->chance = CERTAIN;
    if (!cJSON_IsObject(value)) {
        return material_from_json(json, key, rules, &outcome->material, error);
    }
    return (json_only_keys(value, outcome_keys, error) &&
            material_from_json(value, "material", rules, &outcome->material, error) &&
            read_chance(value, &outcome->chance, error) &&
            read_outcome_life(rules, value, outcome, error)) ||
           FAIL_AT(error, "\"%s\"", key);
}

static bool read_sides(const cJSON *json, uint8_t *sides, struct error *error)
{
    const cJSON *names = json_member(json, "sides");
    *sides = names == NULL ? SIDE_ALL : 0;
    for (const cJSON *name = first_of(names); name != NULL; name = next_of(names, name)) {
        size_t bit = 0;
        while (bit < COUNT_OF(side_names) && strcasecmp(name->valuestring, side_names[bit]) != 0) {
            bit++;
        }
        if (bit == COUNT_OF(side_names)) {
            return FAIL(error, "bad_pack",
                        "unknown side \"%s\"; the sides are below, beside, above, lower_corners "
                        "and upper_corners",
                        name->valuestring);
        }
        *sides |= 1U << bit;
    }
    return true;
}

static bool read_growth(const struct rules *rules, const cJSON *json, struct reaction *reaction,
                        struct error *error)
{
    int height = USUAL_STALK_HEIGHT;
    if (json_member(json, "grows") == NULL) {
        return json_member(json, "height") == NULL ||
               FAIL(error, "bad_pack", "\"height\" needs \"grows\"");
    }
    if (!material_from_json(json, "grows", rules, &reaction->grows, error) ||
        !json_int(json, "height", 1, MAX_STALK_HEIGHT, &height, error)) {
        return false;
    }
    reaction->stalk_height = (uint8_t)height;
    return (reaction->grows != EMPTY && reaction->grows != rules_find(rules, "wall")) ||
           FAIL(error, "bad_pack", "neither \"empty\" nor \"wall\" can be grown");
}

bool entry_has_tag(const struct entry *entry, const char *tag)
{
    const cJSON *tags = json_member(entry->json, "tags");
    for (const cJSON *name = first_of(tags); name != NULL; name = next_of(tags, name)) {
        if (cJSON_IsString(name) && strcasecmp(name->valuestring, tag) == 0) {
            return true;
        }
    }
    return entry->id != EMPTY && strcasecmp(motion_tags[entry->behaviour.motion], tag) == 0;
}

/* Marks the materials that a name or a "#tag" stands for. A tag never takes in wall. */
static bool choose_partners(const struct draft *draft, const char *name,
                            struct material_set *chosen, struct error *error)
{
    const bool is_tag = name[0] == '#';
    uint8_t id = 0;
    if (!is_tag && !material_by_name(draft->rules, name, &id, error)) {
        return false;
    }
    bool is_known = !is_tag;
    for (const struct entry *it = draft->entries; it < draft->entries + draft->count; it++) {
        if (is_tag ? entry_has_tag(it, name + 1) && !entry_is(it, "wall") : entry_is(it, name)) {
            set_add(chosen, (uint8_t)it->id);
            is_known = true;
        }
    }
    return is_known || FAIL(error, "bad_pack", "no material has the tag \"%s\"", name + 1);
}

bool material_set_from_json(const struct draft *draft, const cJSON *json, const char *key,
                            struct material_set *set, struct error *error)
{
    if (!check_names(json, key, error)) {
        return false;
    }
    const cJSON *names = json_member(json, key);
    for (const cJSON *name = first_of(names); name != NULL; name = next_of(names, name)) {
        if (!choose_partners(draft, name->valuestring, set, error)) {
            return false;
        }
    }
    return true;
}

struct reaction turned_round(struct reaction it)
{
    const int downwards = it.sides & (SIDE_BELOW | SIDE_LOWER_CORNERS);
    const int upwards = it.sides & (SIDE_ABOVE | SIDE_UPPER_CORNERS);
    return (struct reaction){
        .self = it.other,
        .other = it.self,
        .sides = (uint8_t)((it.sides & SIDE_BESIDE) | (downwards & SIDE_BELOW ? SIDE_ABOVE : 0) |
                           (upwards & SIDE_ABOVE ? SIDE_BELOW : 0) |
                           (downwards & SIDE_LOWER_CORNERS ? SIDE_UPPER_CORNERS : 0) |
                           (upwards & SIDE_UPPER_CORNERS ? SIDE_LOWER_CORNERS : 0)),
        .chance = it.chance,
        .self_becomes = it.other_becomes,
        .other_becomes = it.self_becomes,
    };
}

/* Keeps the table in order of pairs, and a pair's reactions in the order of the pack. */
static bool insert(struct rules *rules, struct reaction reaction, struct error *error)
{
    const int most = rules->version == RULES_CLASSIC ? MAX_CLASSIC_REACTIONS : MAX_REACTIONS;
    if (rules->reaction_count == most) {
        return FAIL(error, "bad_pack", "a world holds at most %d reactions, counting each pair",
                    most);
    }
    const int pair = reaction.self * MATERIAL_IDS + reaction.other;
    struct reaction *at = &rules->reactions[rules->reaction_count++];
    for (; at > rules->reactions && at[-1].self * MATERIAL_IDS + at[-1].other > pair; at--) {
        at[0] = at[-1];
    }
    *at = reaction;
    return true;
}

static bool add_pair(struct draft *draft, struct reaction reaction, const struct entry *other,
                     bool is_passive, struct error *error)
{
    reaction.other = (uint8_t)other->id;
    if (entry_is(other, "wall") && reaction.other_becomes.chance > 0) {
        return FAIL(error, "bad_pack", "nothing may change \"%s\"", other->material.name);
    }
    if (is_passive && (entry_is(other, "wall") || other->id == EMPTY)) {
        return FAIL(error, "bad_pack", "\"%s\" does not act: use \"touches\" for it",
                    other->material.name);
    }
    return insert(draft->rules, is_passive ? turned_round(reaction) : reaction, error);
}

static bool read_reaction(const struct rules *rules, const cJSON *json, struct reaction *reaction,
                          struct error *error)
{
    if (!check_names(json, "sides", error) || !read_sides(json, &reaction->sides, error) ||
        !read_chance(json, &reaction->chance, error) ||
        !outcome_from_json(rules, json, "becomes", &reaction->self_becomes, error) ||
        !outcome_from_json(rules, json, "other_becomes", &reaction->other_becomes, error) ||
        !read_growth(rules, json, reaction, error)) {
        return false;
    }
    if (reaction->grows != EMPTY && json_member(json, "touches") == NULL) {
        return FAIL(error, "bad_pack", "\"grows\" needs \"touches\"");
    }
    return reaction->self_becomes.chance + reaction->other_becomes.chance + reaction->grows > 0 ||
           FAIL(error, "bad_pack", "it needs \"becomes\", \"other_becomes\" or \"grows\"");
}

static bool add_reaction(struct draft *draft, const struct entry *entry, const cJSON *json,
                         struct error *error)
{
    if (!cJSON_IsObject(json)) {
        return FAIL(error, "bad_pack", "it must be an object");
    }
    if (!json_only_keys(json, reaction_keys, error)) {
        return false;
    }
    const bool is_passive = json_member(json, "touched_by") != NULL;
    if (is_passive == (json_member(json, "touches") != NULL)) {
        return FAIL(error, "bad_pack", "it needs either \"touches\" or \"touched_by\"");
    }
    const char *key = is_passive ? "touched_by" : "touches";
    struct reaction reaction = {.self = (uint8_t)entry->id};
    struct material_set partners = {0};
    if (!read_reaction(draft->rules, json, &reaction, error) ||
        !material_set_from_json(draft, json, key, &partners, error)) {
        return false;
    }
    for (int i = 0; i < draft->count; i++) {
        if (set_has(&partners, (uint8_t)draft->entries[i].id) &&
            !add_pair(draft, reaction, &draft->entries[i], is_passive, error)) {
            return false;
        }
    }
    return true;
}

bool draft_add_reactions(struct draft *draft, const struct entry *entry, struct error *error)
{
    struct behaviour *it = &draft->rules->behaviours[entry->id];
    if (!check_names(entry->json, "tags", error) ||
        !outcome_from_json(draft->rules, entry->json, "leaves", &it->leaves, error) ||
        !outcome_from_json(draft->rules, entry->json, "gives_off", &it->gives_off, error)) {
        return false;
    }
    const cJSON *reactions = json_member(entry->json, "reactions");
    if (reactions != NULL && !cJSON_IsArray(reactions)) {
        return FAIL(error, "bad_pack", "\"reactions\" must be a list");
    }
    int number = 0;
    const cJSON *reaction = NULL;
    cJSON_ArrayForEach (reaction, reactions) {
        number++;
        if (!add_reaction(draft, entry, reaction, error)) {
            return FAIL_AT(error, "reaction %d", number);
        }
    }
    return true;
}
