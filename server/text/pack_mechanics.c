/* Reads the keys that say how a material takes force. */
#include "text/pack_draft.h"

static const char *const mechanics_keys[] = {"strength",    "toughness", "breaks_into", "expansion",
                                             "shatters_at", "slack",     NULL};

/* What a material has unless its pack says otherwise. */
enum { USUAL_STRENGTH = 25, SOFT_TOUGHNESS = 10, SOLID_DENSITY = 2500 };

bool draft_add_mechanics(struct draft *draft, const struct entry *entry, struct error *error)
{
    const cJSON *json = entry->json;
    if (draft->rules->version < RULES_STANDARD) {
        return entry_lacks(entry, mechanics_keys, "needs \"base\": \"standard\" in the pack",
                           error);
    }
    const bool is_solid = entry->behaviour.motion == MOTION_SOLID;
    if (entry_is(entry, "empty") || entry_is(entry, "wall")) {
        draft->rules->mechanics[entry->id].toughness = UNBREAKABLE;
        return entry_lacks(entry, mechanics_keys, "does not apply, as nothing changes it", error);
    }
    static const char *const solid_keys[] = {"toughness", "breaks_into", "shatters_at", "slack",
                                             NULL};
    if (!is_solid && !entry_lacks(entry, solid_keys, "applies only to solids", error)) {
        return false;
    }
    static const char *const gas_keys[] = {"expansion", NULL};
    if (entry->behaviour.motion != MOTION_GAS &&
        !entry_lacks(entry, gas_keys, "applies only to gases", error)) {
        return false;
    }
    int expansion = 0;
    struct mechanics *it = &draft->rules->mechanics[entry->id];
    int strength = USUAL_STRENGTH;
    int toughness = entry_has_tag(entry, "soft") ? SOFT_TOUGHNESS : UNBREAKABLE;
    if (!json_int(json, "strength", 0, 100, &strength, error) ||
        !json_int(json, "expansion", 0, 100, &expansion, error) ||
        !json_int(json, "toughness", 0, UNBREAKABLE, &toughness, error) ||
        !json_int(json, "shatters_at", 0, MAX_SHATTERING_SPEED, &it->shatters_at, error) ||
        !json_bool(json, "slack", &it->is_slack, error) ||
        !outcome_from_json(draft->rules, json, "breaks_into", &it->breaks_into, error)) {
        return false;
    }
    it->density = is_solid && entry->density == 0 ? SOLID_DENSITY : entry->density;
    it->expansion = (uint8_t)expansion;
    it->strength = (uint8_t)strength;
    it->toughness = (uint8_t)toughness;
    return it->breaks_into.life != LIFE_INHERITED ||
           FAIL(error, "bad_pack", "only a reaction can \"inherit\" a life");
}
