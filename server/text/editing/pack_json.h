/* Looking into a pack's JSON, and changing it. */
#pragma once

#include <strings.h>

#include "text/json.h"

/* The pack's entry of this name, or NULL. */
static inline cJSON *pack_material(const cJSON *pack, const char *name)
{
    cJSON *material = NULL;
    cJSON_ArrayForEach (material, json_member(pack, "materials")) {
        const char *own = cJSON_GetStringValue(json_member(material, "name"));
        if (own != NULL && strcasecmp(own, name) == 0) {
            break;
        }
    }
    return material;
}

/* Takes the value, in place of any that the key has. */
static inline void json_set(cJSON *object, const char *key, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

/* A pack that adds nothing to its base. */
static inline cJSON *pack_over(const char *base)
{
    cJSON *pack = cJSON_CreateObject();
    cJSON_AddStringToObject(pack, "base", base);
    cJSON_AddArrayToObject(pack, "materials");
    return pack;
}
