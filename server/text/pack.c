#include "text/pack.h"

#include <assert.h>
#include <strings.h>

#include "base/memory.h"
#include "text/pack_draft.h"

extern const struct bytes default_pack; /* default_pack.json */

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
    static const char *const keys[] = {"density", "speed", "slide", "drift",
                                       "sail",    "flow",  "pour"};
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

static bool merge(cJSON *materials, const cJSON *pack, struct error *error)
{
    static const char *const pack_keys[] = {"description", "materials", NULL};
    const cJSON *list = cJSON_IsObject(pack) ? json_member(pack, "materials") : NULL;
    if (cJSON_IsObject(pack) && !json_only_keys(pack, pack_keys, error)) {
        return false;
    }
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

static bool compile(struct draft *draft, const cJSON *materials, struct error *error)
{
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
        if (!draft_add_reactions(draft, it, error)) {
            return FAIL_AT(error, "material \"%s\"", it->material.name);
        }
    }
    return rules_link(draft->rules, error);
}

struct rules *pack_compile(const cJSON *pack, struct error *error)
{
    return pack_compile_over(default_pack, pack, error);
}

struct rules *pack_compile_over(struct bytes base, const cJSON *pack, struct error *error)
{
    cJSON *merged = json_parse_object(base, error);
    assert(merged != NULL);
    cJSON *materials = cJSON_GetObjectItemCaseSensitive(merged, "materials");
    cJSON *given = cJSON_Duplicate(pack, true);
    json_lower_keys(given);
    struct draft *draft = allocate(1, sizeof *draft);
    struct rules *rules = allocate(1, sizeof *rules);
    draft->rules = rules;
    if ((pack != NULL && !merge(materials, given, error)) || !compile(draft, materials, error)) {
        error->code = "bad_pack";
        free(rules);
        rules = NULL;
    }
    free(draft);
    cJSON_Delete(given);
    cJSON_Delete(merged);
    return rules;
}
