#include "text/pack.h"

#include <assert.h>
#include <strings.h>

#include "base/memory.h"
#include "text/material_json.h"
#include "text/pack_draft.h"

extern const struct bytes classic_pack; /* the files in packs/ */
extern const struct bytes standard_pack;

enum { BASE_CLASSIC, BASE_STANDARD };
static const char *const base_names[] = {"classic", "standard", NULL};
static const struct base_pack bases[] = {
    [BASE_CLASSIC] = {&classic_pack, RULES_CLASSIC},
    [BASE_STANDARD] = {&standard_pack, RULES_STANDARD},
};

/* In the order of enum material_use. */
static const char *const use_keys[USE_COUNT + 1] = {"bodies_float_in", "bodies_frail_as",
                                                    "birds_fear", "birds_sow", "fireball"};

static const char *name_of(const cJSON *material)
{
    return cJSON_GetStringValue(json_member(material, "name"));
}

/* The first of `materials` with this name. All up to that one are known to have a name. */
static cJSON *find_material(const cJSON *materials, const char *name)
{
    cJSON *material = NULL;
    cJSON_ArrayForEach (material, materials) {
        if (strcasecmp(name_of(material), name) == 0) {
            break;
        }
    }
    return material;
}

static void replace_keys(cJSON *object, const cJSON *given)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, given) {
        cJSON_DeleteItemFromObjectCaseSensitive(object, member->string);
        cJSON_AddItemToObject(object, member->string, cJSON_Duplicate(member, true));
    }
}

/* A liquid's numbers mean nothing to the powder that a pack makes of it. */
static void forget_another_motion(cJSON *material, const cJSON *given)
{
    static const char *const keys[] = {
        "density",   "speed",       "slide",     "drift",       "sail",  "flow",    "pour",
        "toughness", "breaks_into", "expansion", "shatters_at", "slack", "creature"};
    const char *motion = cJSON_GetStringValue(json_member(given, "motion"));
    if (motion == NULL ||
        strcasecmp(motion, cJSON_GetStringValue(json_member(material, "motion"))) == 0) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(material, keys[i]);
    }
}

/* Adds a material, or replaces the given keys of the one that has its name. Variants add up. */
static void lay_over(cJSON *materials, const cJSON *given)
{
    cJSON *existing = find_material(materials, name_of(given));
    if (existing == NULL) {
        cJSON_AddItemToArray(materials, cJSON_Duplicate(given, true));
        return;
    }
    cJSON *variants = cJSON_DetachItemFromObjectCaseSensitive(existing, "variants");
    forget_another_motion(existing, given);
    replace_keys(existing, given);
    const cJSON *added = cJSON_GetObjectItemCaseSensitive(given, "variants");
    if (variants != NULL && (added == NULL || cJSON_IsObject(added))) {
        replace_keys(variants, added);
        cJSON_DeleteItemFromObjectCaseSensitive(existing, "variants");
        cJSON_AddItemToObject(existing, "variants", variants);
    } else {
        cJSON_Delete(variants);
    }
}

static bool merge_materials(cJSON *materials, const cJSON *list, struct error *error)
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > MATERIAL_IDS) {
        return FAIL(error, "bad_pack", "a pack is {\"materials\": [...]}, with at most %d of them",
                    MATERIAL_IDS);
    }
    int number = 0;
    const cJSON *given = NULL;
    cJSON_ArrayForEach (given, list) {
        number++;
        if (!cJSON_IsObject(given) || name_of(given) == NULL) {
            return FAIL(error, "bad_pack", "material %d must be an object with a \"name\"", number);
        }
        if (find_material(list, name_of(given)) != given) {
            return FAIL(error, "bad_pack", "material %d: \"%s\" is in the pack twice", number,
                        name_of(given));
        }
        lay_over(materials, given);
    }
    return true;
}

static bool merge_uses(cJSON *uses, const cJSON *given, struct error *error)
{
    if (uses == NULL) {
        return FAIL(error, "bad_pack", "\"uses\" needs \"base\": \"standard\"");
    }
    if (!cJSON_IsObject(given)) {
        return FAIL(error, "bad_pack", "\"uses\" must be like {\"birds_sow\": \"acorn\"}");
    }
    replace_keys(uses, given);
    return json_only_keys(given, use_keys, error) || FAIL_AT(error, "\"uses\"");
}

/* A pack that names its base need list no materials. */
static bool merge(cJSON *merged, const cJSON *pack, struct error *error)
{
    static const char *const pack_keys[] = {"base", "description", "materials", "uses", NULL};
    if (cJSON_IsObject(pack) && !json_only_keys(pack, pack_keys, error)) {
        return false;
    }
    const cJSON *materials = json_member(pack, "materials");
    const cJSON *uses = json_member(pack, "uses");
    return ((materials == NULL && json_member(pack, "base") != NULL) ||
            merge_materials(cJSON_GetObjectItem(merged, "materials"), materials, error)) &&
           (uses == NULL || merge_uses(cJSON_GetObjectItem(merged, "uses"), uses, error));
}

static bool read_uses(struct rules *rules, const cJSON *uses, struct error *error)
{
    for (int use = 0; use < USE_COUNT; use++) {
        uint8_t id = 0;
        const bool is_given = json_member(uses, use_keys[use]) != NULL;
        if (is_given && !material_from_json(uses, use_keys[use], rules, &id, error)) {
            return FAIL_AT(error, "\"uses\"");
        }
        rules->uses[use] = is_given ? id : NO_MATERIAL;
    }
    return true;
}

static bool compile(struct draft *draft, const cJSON *merged, struct error *error)
{
    const cJSON *materials = json_member(merged, "materials");
    const cJSON *material = NULL;
    cJSON_ArrayForEach (material, materials) {
        if (!draft_add_material(draft, material, error)) {
            return FAIL_AT(error, "material \"%s\"", name_of(material));
        }
    }
    if (!draft_assign_ids(draft, error)) {
        return false;
    }
    for (const struct entry *it = draft->entries; it < draft->entries + draft->count; it++) {
        if (!draft_add_reactions(draft, it, error) || !draft_add_heat(draft, it, error) ||
            !draft_add_mechanics(draft, it, error) || !draft_add_circuit(draft, it, error) ||
            !draft_add_creature(draft, it, error)) {
            return FAIL_AT(error, "material \"%s\"", it->material.name);
        }
    }
    return read_uses(draft->rules, json_member(merged, "uses"), error) &&
           rules_link(draft->rules, error);
}

struct rules *pack_compile_over(const struct base_pack *base, const cJSON *pack,
                                struct error *error)
{
    cJSON *merged = json_parse_object(*base->text, error);
    assert(merged != NULL);
    struct draft *draft = allocate(1, sizeof *draft);
    struct rules *rules = allocate(1, sizeof *rules);
    rules->version = base->rules_version;
    draft->rules = rules;
    if ((pack != NULL && !merge(merged, pack, error)) || !compile(draft, merged, error)) {
        free(rules);
        rules = NULL;
    }
    free(draft);
    cJSON_Delete(merged);
    return rules;
}

const struct base_pack *base_pack_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        if (strcasecmp(name, base_names[i]) == 0) {
            return &bases[i];
        }
    }
    return NULL;
}

struct rules *rules_with_source(struct rules *rules, const cJSON *pack)
{
    if (cJSON_GetArraySize(json_member(pack, "materials")) == 0 &&
        json_member(pack, "uses") == NULL && json_member(pack, "description") == NULL) {
        return rules;
    }
    struct buffer text = {0};
    json_put(&text, cJSON_Duplicate(pack, true));
    struct rules *copy = rules_copy(rules, buffer_bytes(&text));
    buffer_free(&text);
    free(rules);
    return copy;
}

struct rules *pack_compile(const cJSON *pack, struct error *error)
{
    cJSON *given = cJSON_Duplicate(pack, true);
    json_lower_keys(given);
    int base = pack == NULL ? BASE_STANDARD : BASE_CLASSIC;
    struct rules *rules = json_choice(given, "base", base_names, &base, error)
                              ? pack_compile_over(&bases[base], given, error)
                              : NULL;
    if (rules == NULL) {
        error->code = "bad_pack";
    } else if (base != BASE_CLASSIC) { /* whose snapshots older builds must be able to read */
        rules = rules_with_source(rules, given);
    }
    cJSON_Delete(given);
    return rules;
}
