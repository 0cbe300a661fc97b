#include "sim/rules/material_map.h"

#include "sim/cells/hidden.h"

enum { LONGEST_CHAIN = 8 };

static int stand_in_for(const struct rules *rules, int id)
{
    const struct material *material = &rules->materials[id];
    const struct outcome *leaves = &rules->behaviours[id].leaves;
    const struct outcome *sets = &rules->thermals[id].below.becomes;
    const int original = rules_find(rules, material->variant_of);
    if (original != NO_MATERIAL) {
        return original;
    }
    const struct outcome *heated = &rules->thermals[id].above.becomes;
    if (rules->bears_load[id] && heated->chance > 0 && rules->bears_load[heated->material]) {
        return heated->material;
    }
    if (material->group[0] != '\0') {
        return EMPTY;
    }
    if (rules->behaviours[id].life != LIFE_ENDLESS) {
        return leaves->chance > 0 ? leaves->material : EMPTY;
    }
    return sets->chance > 0 ? sets->material : EMPTY;
}

struct material_map material_map_between(const struct rules *old, const struct rules *rules)
{
    struct material_map map = {0};
    for (int id = 0; id < MATERIAL_IDS; id++) {
        for (int i = 0, tried = id; i < LONGEST_CHAIN && rules_has(old, id); i++) {
            const int found = rules_find(rules, old->materials[tried].name);
            if (found != NO_MATERIAL) {
                map.is_kept[id] = tried == id;
                map.ids[id] = (uint8_t)found;
                break;
            }
            tried = stand_in_for(old, tried);
        }
    }
    return map;
}
