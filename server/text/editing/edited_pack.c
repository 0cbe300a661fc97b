#include "text/editing/edited_pack.h"

#include <stdlib.h>
#include <string.h>

#include "sim/rules/rules.h"
#include "text/editing/fault_place.h"
#include "text/editing/pack_json.h"
#include "text/editing/recovered_pack.h"
#include "text/pack.h"

enum { MAX_DROPPED = 512 }; /* each costs a compilation */

static const char *base_name_of(const cJSON *pack)
{
    const char *name = cJSON_GetStringValue(json_member(pack, "base"));
    return name != NULL ? name : "classic";
}

static const char *base_name_for(int rules_version)
{
    return rules_version == RULES_CLASSIC ? "classic" : "standard";
}

/* For a pack that compiles. */
static void spell_out(cJSON *pack, int rules_version)
{
    json_set(pack, "base", cJSON_CreateString(base_name_for(rules_version)));
    if (json_member(pack, "materials") == NULL) {
        json_set(pack, "materials", cJSON_CreateArray());
    }
}

cJSON *pack_of_rules(const struct rules *rules)
{
    struct error absent;
    cJSON *pack = rules->source.size > 0 ? json_parse_object(rules->source, &absent) : NULL;
    if (pack == NULL) {
        return rules->version == RULES_CLASSIC ? pack_recover(rules) : pack_over("standard");
    }
    spell_out(pack, rules->version);
    return pack;
}

static cJSON *parse_base(const cJSON *pack)
{
    struct error none;
    return json_parse_object(*base_pack_named(base_name_of(pack))->text, &none);
}

/* A material of the pack's own must not take on the ways of a namesake in its new base. */
static void mask_namesakes(cJSON *pack, const cJSON *old_base, const cJSON *base)
{
    const cJSON *namesake = NULL;
    cJSON_ArrayForEach (namesake, json_member(base, "materials")) {
        const char *name = cJSON_GetStringValue(json_member(namesake, "name"));
        cJSON *own = pack_material(old_base, name) == NULL ? pack_material(pack, name) : NULL;
        for (const cJSON *key = namesake->child; own != NULL && key != NULL; key = key->next) {
            if (!cJSON_HasObjectItem(own, key->string)) {
                cJSON_AddNullToObject(own, key->string);
            }
        }
    }
}

static bool remove_item(cJSON *parent, cJSON *item)
{
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
    return item != NULL;
}

/* For a key of the base's that does not go with a material of the pack's own. */
static bool mask_key(cJSON *pack, const char *name, const char *key)
{
    if (pack_material(pack, name) == NULL) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", name);
        cJSON_AddItemToArray(cJSON_GetObjectItem(pack, "materials"), entry);
    }
    cJSON *own = pack_material(pack, name);
    return !cJSON_HasObjectItem(own, key) && cJSON_AddNullToObject(own, key) != NULL;
}

/* Takes out the reaction or the key at fault, or else the whole material. False if none can go. */
static bool take_out(cJSON *pack, const cJSON *base, const cJSON *place)
{
    const char *name = cJSON_GetStringValue(json_member(place, "material"));
    const char *key = cJSON_GetStringValue(json_member(place, "key"));
    if (name == NULL) {
        return key != NULL && remove_item(pack, cJSON_GetObjectItem(pack, "uses"));
    }
    cJSON *own = pack_material(pack, name);
    if (key != NULL && strcmp(key, "name") != 0 && json_member(own, key) != NULL) {
        cJSON *value = cJSON_GetObjectItem(own, key);
        const cJSON *index = cJSON_GetArrayItem(json_member(place, "path"), 1);
        return cJSON_IsNumber(index)
                   ? remove_item(value, cJSON_GetArrayItem(value, index->valueint))
                   : remove_item(own, value);
    }
    if (pack_material(base, name) != NULL) {
        return key != NULL && mask_key(pack, name, key);
    }
    return remove_item(cJSON_GetObjectItem(pack, "materials"), own);
}

/* Compiles the present pack over another base, less what that base has no place for. */
static void move_to_base(const cJSON *present, const char *base_name, struct edited_pack *edit,
                         struct error *error)
{
    cJSON *pack = cJSON_Duplicate(present, true);
    json_set(pack, "base", cJSON_CreateString(base_name));
    cJSON_Delete(edit->pack);
    edit->pack = pack;
    cJSON *old_base = parse_base(present);
    cJSON *base = parse_base(pack);
    mask_namesakes(pack, old_base, base);
    for (bool may_mend = true; may_mend && (edit->rules = pack_compile(pack, error)) == NULL;) {
        cJSON *place = fault_place(pack, error);
        may_mend = cJSON_GetArraySize(edit->dropped) < MAX_DROPPED && take_out(pack, base, place);
        cJSON_AddStringToObject(place, "message", error->message);
        cJSON_AddItemToArray(edit->dropped, place);
    }
    cJSON_Delete(old_base);
    cJSON_Delete(base);
}

static bool gives_only_another_base(const cJSON *present, const cJSON *pack)
{
    const struct base_pack *base = base_pack_named(base_name_of(pack));
    return cJSON_GetArraySize(pack) == 1 && cJSON_IsString(json_member(pack, "base")) &&
           base != NULL && base != base_pack_named(base_name_of(present));
}

bool pack_edit(const cJSON *present, const cJSON *given, struct edited_pack *edit,
               struct error *error)
{
    edit->pack = cJSON_Duplicate(given, true);
    edit->dropped = cJSON_CreateArray();
    json_lower_keys(edit->pack);
    if (cJSON_Compare(edit->pack, present, true)) {
        return true;
    }
    if (gives_only_another_base(present, edit->pack)) {
        move_to_base(present, base_name_of(edit->pack), edit, error);
    } else {
        edit->rules = pack_compile(edit->pack, error);
    }
    if (edit->rules == NULL) {
        return false;
    }
    spell_out(edit->pack, edit->rules->version);
    if (cJSON_Compare(edit->pack, present, true)) {
        free(edit->rules);
        edit->rules = NULL;
    } else {
        edit->rules = rules_with_source(edit->rules, edit->pack);
    }
    return true;
}

void edited_pack_free(struct edited_pack *edit)
{
    cJSON_Delete(edit->pack);
    cJSON_Delete(edit->dropped);
    free(edit->rules);
}
