#include "sim/rules/habits.h"

#include "sim/cells/followed.h"
#include "sim/rules/rules.h"

static bool is_sound(const struct rules *rules, uint8_t material)
{
    const struct habits *it = &rules->habits[material];
    for (int i = 0; i < it->pose_count; i++) {
        if (it->gait != GAIT_ROAM || __builtin_popcount(it->poses[i]) != it->length) {
            return false;
        }
    }
    return is_solid(rules, material) && rules->thermals[material].kind != HEAT_NONE &&
           rules->follower[material] == FOLLOWER_NONE && it->length >= 1 &&
           rules_has(rules, it->dies_into) && rules->habits[it->dies_into].gait == GAIT_NONE;
}

int link_habits(struct rules *rules)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (rules->habits[id].gait == GAIT_NONE) {
            continue;
        }
        if (!is_sound(rules, (uint8_t)id)) {
            return id;
        }
        rules->follower[id] = FOLLOWER_CREATURES;
    }
    return NO_MATERIAL;
}
