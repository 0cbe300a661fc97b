/* Reads the keys that say how a material takes heat. */
#include "text/pack_draft.h"

static const char *const heat_keys[] = {
    "temperature", "holds_temperature", "conductivity", "cooling", "when_above", "when_below", NULL,
};

/* What a material has unless its pack says otherwise. */
static const struct thermal usual[MOTION_COUNT] = {
    [MOTION_GAS] = {.conductivity = 15, .cooling = 30},
    [MOTION_LIQUID] = {.conductivity = 25, .cooling = 20},
    [MOTION_POWDER] = {.conductivity = 20, .cooling = 8},
    [MOTION_SOLID] = {.conductivity = 25, .cooling = 8},
};

/* What is tagged as hot and given no temperature is as hot as fire, or as lava. */
enum { HOT_TEMPERATURE = 900, MOLTEN_TEMPERATURE = 1200 };

static bool read_change(const struct rules *rules, const cJSON *json, struct phase_change *change,
                        struct error *error)
{
    static const char *const keys[] = {"temperature", "becomes", "latent", "residue", NULL};
    if (!cJSON_IsObject(json)) {
        return FAIL(error, "bad_pack",
                    "it must be like {\"temperature\": 35, \"becomes\": \"water\"}");
    }
    if (!json_only_keys(json, keys, error) || !json_require(json, "temperature", error) ||
        !json_int(json, "temperature", MIN_TEMPERATURE, MAX_TEMPERATURE, &change->temperature,
                  error) ||
        !json_int(json, "latent", 0, MAX_LATENT, &change->latent, error) ||
        !json_require(json, "becomes", error) ||
        !outcome_from_json(rules, json, "becomes", &change->becomes, error) ||
        !outcome_from_json(rules, json, "residue", &change->residue, error)) {
        return false;
    }
    return (change->becomes.life != LIFE_INHERITED && change->residue.life != LIFE_INHERITED) ||
           FAIL(error, "bad_pack", "only a reaction can \"inherit\" a life");
}

static bool read_changes(const struct rules *rules, const cJSON *json, struct thermal *it,
                         struct error *error)
{
    const cJSON *above = json_member(json, "when_above");
    const cJSON *below = json_member(json, "when_below");
    if (above != NULL && !read_change(rules, above, &it->above, error)) {
        return FAIL_AT(error, "\"when_above\"");
    }
    if (below != NULL && !read_change(rules, below, &it->below, error)) {
        return FAIL_AT(error, "\"when_below\"");
    }
    if (it->kind == HEAT_HELD && (above != NULL || below != NULL)) {
        return FAIL(error, "bad_pack", "what holds its temperature cannot change with it");
    }
    return above == NULL || below == NULL || it->below.temperature <= it->above.temperature ||
           FAIL(error, "bad_pack",
                "\"when_below\" is %d °C, and must not be over \"when_above\", %d",
                it->below.temperature, it->above.temperature);
}

bool draft_add_heat(struct draft *draft, const struct entry *entry, struct error *error)
{
    const cJSON *json = entry->json;
    if (draft->rules->version < RULES_STANDARD) {
        return entry_lacks(entry, heat_keys, "needs heat: add \"base\": \"standard\" to the pack",
                           error);
    }
    if (entry_is(entry, "empty") || entry_is(entry, "wall")) {
        return entry_lacks(entry, heat_keys, "does not apply, as it takes no heat", error);
    }
    struct thermal *it = &draft->rules->thermals[entry->id];
    *it = usual[entry->behaviour.motion];
    int conductivity = it->conductivity;
    int cooling = it->cooling;
    const bool is_molten = entry_has_tag(entry, "molten");
    const bool is_given = json_member(json, "temperature") != NULL;
    const bool goes_by_tag = !is_given && (is_molten || entry_has_tag(entry, "hot"));
    if (goes_by_tag) {
        it->temperature = is_molten ? MOLTEN_TEMPERATURE : HOT_TEMPERATURE;
    }
    /* With nothing to turn into, it would go cold and still light fires. */
    bool is_held = goes_by_tag && json_member(json, "when_above") == NULL &&
                   json_member(json, "when_below") == NULL;
    if (!json_int(json, "temperature", MIN_TEMPERATURE, MAX_TEMPERATURE, &it->temperature, error) ||
        !json_bool(json, "holds_temperature", &is_held, error) ||
        !json_int(json, "conductivity", 0, 100, &conductivity, error) ||
        !json_int(json, "cooling", 0, 100, &cooling, error)) {
        return false;
    }
    it->kind = is_held ? HEAT_HELD : HEAT_FREE;
    it->has_temperature = is_given || goes_by_tag;
    it->conductivity = (uint8_t)conductivity;
    it->cooling = (uint8_t)cooling;
    return read_changes(draft->rules, json, it, error);
}
