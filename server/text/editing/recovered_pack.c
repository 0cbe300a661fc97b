#include "text/editing/recovered_pack.h"

#include "base/memory.h"
#include "sim/rules/rule_bytes.h"
#include "text/editing/recovery.h"
#include "text/pack.h"

/* What a material cannot be without. Compiling that much tells what it has if it says no more. */
static void add_bare_entry(struct recovery *it, int id, const struct rules *classic)
{
    const struct material *material = &it->rules->materials[id];
    const enum motion motion = it->rules->behaviours[id].motion;
    const int in_base = rules_find(classic, material->name);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", material->name);
    if (in_base == NO_MATERIAL) {
        cJSON_AddItemToObject(json, "colors", cJSON_CreateStringArray(&(const char *){"#000"}, 1));
    }
    if (in_base == NO_MATERIAL || classic->behaviours[in_base].motion != motion) {
        cJSON_AddStringToObject(json, "motion", motion_names[motion]);
    }
    cJSON_AddItemToArray(cJSON_GetObjectItem(it->pack, "materials"), json);
}

/* One at a time, since together at their usual speeds they might not fit in a world. */
static void add_entry(struct recovery *it, int id, const struct rules *classic)
{
    add_bare_entry(it, id, classic);
    struct rules *usuals = NULL;
    if (json_member(own_entry(it, id), "motion") != NULL) {
        struct error error;
        cJSON *alone = pack_over("classic");
        cJSON_AddItemToArray(cJSON_GetObjectItem(alone, "materials"),
                             cJSON_Duplicate(own_entry(it, id), true));
        usuals = pack_compile(alone, &error);
        cJSON_Delete(alone);
    }
    recover_keys(it, id, usuals != NULL ? usuals : classic);
    recover_variants(it, id);
    free(usuals);
}

static void drop_idle_entries(cJSON *materials)
{
    for (cJSON *it = materials->child, *next = NULL; it != NULL; it = next) {
        next = it->next;
        if (cJSON_GetArraySize(it) == 1) {
            cJSON_Delete(cJSON_DetachItemViaPointer(materials, it));
        }
    }
}

static void recover(struct recovery *it, const struct rules *classic)
{
    recover_densities(it);
    for (int order = 0; order < MATERIAL_IDS; order++) {
        for (int id = 0; id < MATERIAL_IDS; id++) {
            if (is_plain(it->rules, id) && it->rules->materials[id].order == order) {
                add_entry(it, id, classic);
            }
        }
    }
    recover_reactions(it);
    drop_idle_entries(cJSON_GetObjectItem(it->pack, "materials"));
}

cJSON *pack_recover(const struct rules *rules)
{
    struct error none;
    cJSON *pack = pack_over("classic");
    struct rules *classic = pack_compile(pack, &none);
    if (!rule_tables_match(rules, classic)) {
        cJSON *base = json_parse_object(*base_pack_named("classic")->text, &none);
        recover(&(struct recovery){.rules = rules, .base = base, .pack = pack}, classic);
        cJSON_Delete(base);
    }
    free(classic);
    return pack;
}
