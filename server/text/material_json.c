#include "text/material_json.h"

#include "base/suggest.h"

enum { MAX_NAME_BYTES = 200 };

bool material_by_name(const struct rules *rules, const char *name, uint8_t *id, struct error *error)
{
    const int found = rules_find(rules, name);
    if (found >= 0) {
        *id = (uint8_t)found;
        return true;
    }
    const char *names[MATERIAL_IDS + 1] = {NULL};
    for (int other = 0, count = 0; other < MATERIAL_IDS; other++) {
        if (rules_has(rules, other)) {
            names[count++] = rules->materials[other].name;
        }
    }
    return fail_unknown(error, "unknown_material", "material", name, names);
}

bool material_from_json(const cJSON *json, const char *key, const struct rules *rules, uint8_t *id,
                        struct error *error)
{
    const char *name = NULL;
    return json_require(json, key, error) && json_string(json, key, MAX_NAME_BYTES, &name, error) &&
           material_by_name(rules, name, id, error);
}
