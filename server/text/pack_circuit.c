/* Reads a material's "circuit". */
#include "text/material_json.h"
#include "text/pack_draft.h"

static const char *const circuit_keys[] = {"role",  "when_on", "when_pressed", "action", "speed",
                                           "delay", "on_at",   "off_below",    "senses", NULL};

/* In the order of their enums, but for the first of each. */
static const char *const role_names[ROLE_COUNT] = {
    "wire",         "conductor",     "source", "output", "gap", "crossing", "heat_sensor",
    "touch_sensor", "weight_sensor", "and",    "or",     "not", "xor",      NULL,
};
static const char *const action_names[ACTION_COUNT] = {"blow", "pump", "carry",
                                                       "turn", "open", NULL};

static const int usual_speeds[ACTION_COUNT] = {
    [ACTION_BLOW] = 200, [ACTION_PUMP] = 150, [ACTION_CARRY] = 30, [ACTION_TURN] = 90};

static bool only_if(const cJSON *json, const char *key, bool applies, const char *to,
                    struct error *error)
{
    return applies || json_member(json, key) == NULL ||
           FAIL(error, "bad_pack", "\"%s\" applies only to %s", key, to);
}

static bool read_numbers(const cJSON *json, struct electrics *it, struct error *error)
{
    it->speed = usual_speeds[it->action];
    it->delay = 1;
    it->on_at = 1;
    if (!only_if(json, "speed", it->speed > 0, "an \"action\" that moves things", error) ||
        !only_if(json, "delay", is_gate(it->role), "gates", error) ||
        !only_if(json, "on_at", is_sensor(it->role), "sensors", error) ||
        !only_if(json, "off_below", is_sensor(it->role), "sensors", error) ||
        !json_int(json, "speed", 1, MAX_DEVICE_SPEED, &it->speed, error) ||
        !json_int(json, "delay", 1, MAX_GATE_DELAY, &it->delay, error) ||
        !json_int(json, "on_at", MIN_TEMPERATURE, MAX_SENSOR_READING, &it->on_at, error)) {
        return false;
    }
    it->off_below = it->on_at;
    return json_int(json, "off_below", MIN_TEMPERATURE, it->on_at, &it->off_below, error);
}

static bool read_form(const struct draft *draft, const cJSON *json, const char *key, bool is_part,
                      uint8_t *form, struct error *error)
{
    if (json_member(json, key) == NULL) {
        return true;
    }
    if (!material_from_json(json, key, draft->rules, form, error)) {
        return false;
    }
    const struct entry *entry = draft->entries;
    while (entry->id != *form) {
        entry++;
    }
    const bool has_circuit = json_member(entry->json, "circuit") != NULL;
    if (entry->behaviour.motion != MOTION_SOLID || entry_is(entry, "wall")) {
        return FAIL(error, "bad_pack", "\"%s\" must be a solid other than wall", key);
    }
    return has_circuit == is_part ||
           FAIL(error, "bad_pack", "\"%s\" must be a material %s a \"circuit\" of its own", key,
                has_circuit ? "without" : "with");
}

static bool check_form_is_own(const struct rules *rules, const struct electrics *it,
                              struct error *error)
{
    for (int id = 0; id < MATERIAL_IDS && it->when_on != EMPTY; id++) {
        if (&rules->electrics[id] != it && rules->electrics[id].when_on == it->when_on) {
            return FAIL(error, "bad_pack", "\"when_on\": \"%s\" is that of \"%s\" already",
                        rules->materials[it->when_on].name, rules->materials[id].name);
        }
    }
    return true;
}

static bool read_circuit(const struct draft *draft, const cJSON *json, struct electrics *it,
                         struct error *error)
{
    int role = 0;
    int action = -1;
    if (!json_only_keys(json, circuit_keys, error) || !json_require(json, "role", error) ||
        !json_choice(json, "role", role_names, &role, error) ||
        !json_choice(json, "action", action_names, &action, error)) {
        return false;
    }
    it->role = (enum circuit_role)(role + 1);
    it->action = (enum device_action)(action + 1);
    const bool needs_form = is_gate(it->role) || is_sensor(it->role) || it->action != ACTION_NONE;
    const bool senses = it->role == ROLE_TOUCH_SENSOR;
    return only_if(json, "action", conducts(it->role), "what conducts", error) &&
           only_if(json, "senses", senses, "a touch_sensor", error) &&
           (!needs_form || json_require(json, "when_on", error)) &&
           (!senses || json_require(json, "senses", error)) && read_numbers(json, it, error) &&
           read_form(draft, json, "when_on", false, &it->when_on, error) &&
           read_form(draft, json, "when_pressed", true, &it->when_pressed, error) &&
           check_form_is_own(draft->rules, it, error) &&
           material_set_from_json(draft, json, "senses", &it->senses, error);
}

bool draft_add_circuit(struct draft *draft, const struct entry *entry, struct error *error)
{
    const cJSON *json = json_member(entry->json, "circuit");
    if (json == NULL) {
        return true;
    }
    if (draft->rules->version < RULES_STANDARD) {
        return FAIL(error, "bad_pack", "\"circuit\" needs \"base\": \"standard\" in the pack");
    }
    if (entry->behaviour.motion != MOTION_SOLID || entry_is(entry, "wall")) {
        return FAIL(error, "bad_pack", "\"circuit\" applies only to solids other than wall");
    }
    if (!cJSON_IsObject(json)) {
        return FAIL(error, "bad_pack", "\"circuit\" must be like {\"role\": \"conductor\"}");
    }
    return read_circuit(draft, json, &draft->rules->electrics[entry->id], error) ||
           FAIL_AT(error, "\"circuit\"");
}
