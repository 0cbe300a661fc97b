#include "sim/rules/electrics.h"

#include <string.h>

#include "sim/cells/followed.h"
#include "sim/rules/rules.h"

/* A solid other than wall. */
static bool can_be_part(const struct rules *rules, uint8_t material)
{
    return rules_has(rules, material) && is_solid(rules, material) &&
           rules->thermals[material].kind != HEAT_NONE;
}

static bool is_sound(const struct rules *rules, uint8_t material)
{
    const struct electrics *it = &rules->electrics[material];
    const bool has_forms = it->when_on != EMPTY;
    if (has_forms &&
        (!can_be_part(rules, it->when_on) || rules->electrics[it->when_on].role != ROLE_NONE ||
         rules->part_of[it->when_on] != EMPTY)) {
        return false;
    }
    const bool needs_forms = is_gate(it->role) || is_sensor(it->role) || it->action != ACTION_NONE;
    return can_be_part(rules, material) && (has_forms || !needs_forms) && it->delay >= 1 &&
           it->off_below <= it->on_at && (it->action == ACTION_NONE || conducts(it->role)) &&
           (it->when_pressed == EMPTY || rules->electrics[it->when_pressed].role != ROLE_NONE);
}

int link_electrics(struct rules *rules)
{
    memset(rules->part_of, EMPTY, sizeof rules->part_of);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct electrics *it = &rules->electrics[id];
        if (it->role == ROLE_NONE) {
            continue;
        }
        if (!is_sound(rules, (uint8_t)id)) {
            return id;
        }
        const uint8_t forms[] = {(uint8_t)id, it->when_on};
        for (int i = 0; i < (it->when_on != EMPTY ? 2 : 1); i++) {
            rules->part_of[forms[i]] = (uint8_t)id;
            rules->follower[forms[i]] = FOLLOWER_CIRCUITS;
        }
    }
    return NO_MATERIAL;
}
