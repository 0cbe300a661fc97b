/* Reads a material's "creature". */
#include "base/memory.h"
#include "text/material_json.h"
#include "text/pack_draft.h"

static const char *const creature_keys[] = {"gait",    "moves_through", "length",    "poses",
                                            "speed",   "wander",        "seeks",     "digs",
                                            "schools", "survives",      "dies_into", NULL};

/* In the order of enum gait, but for the first. */
static const char *const gait_names[GAIT_COUNT] = {"roam", "walk", NULL};

static const struct habits usual = {.length = 4, .speed = 15, .wander = 20, .survives = 600};

static bool read_pose(const char *text, uint32_t *pose, struct error *error)
{
    int x = 0;
    int y = 0;
    for (; text != NULL && *text != '\0'; text++) {
        if (*text == '/') {
            x = 0;
            y++;
        } else if ((*text == '#' || *text == '.') && x < POSE_WIDTH && y < POSE_HEIGHT) {
            *pose |= (uint32_t)(*text == '#') << (y * POSE_WIDTH + x++);
        } else {
            text = NULL;
            break;
        }
    }
    return (text != NULL && *pose != 0 && __builtin_popcount(*pose) <= MAX_CREATURE_CELLS) ||
           FAIL(error, "bad_pack",
                "it must be like \".#./###\": up to %d rows of up to %d, with 1 to %d of #",
                POSE_HEIGHT, POSE_WIDTH, MAX_CREATURE_CELLS);
}

static bool read_poses(const cJSON *json, struct habits *it, struct error *error)
{
    const cJSON *poses = json_member(json, "poses");
    if (poses == NULL) {
        return true;
    }
    if (json_member(json, "length") != NULL) {
        return FAIL(error, "bad_pack", "give \"length\" or \"poses\", not both");
    }
    if (!cJSON_IsArray(poses) || poses->child == NULL || cJSON_GetArraySize(poses) > MAX_POSES) {
        return FAIL(error, "bad_pack", "\"poses\" must list 1 to %d, like [\".#./###\"]",
                    MAX_POSES);
    }
    for (const cJSON *text = poses->child; text != NULL; text = text->next) {
        uint32_t *pose = &it->poses[it->pose_count++];
        if (!read_pose(cJSON_GetStringValue(text), pose, error)) {
            return FAIL_AT(error, "pose %d", it->pose_count);
        }
        it->length = __builtin_popcount(it->poses[0]);
        if (__builtin_popcount(*pose) != it->length) {
            return FAIL(error, "bad_pack", "pose %d must have %d of #, as the first has",
                        it->pose_count, it->length);
        }
    }
    return true;
}

static bool check_gait(const cJSON *json, enum gait gait, struct error *error)
{
    static const struct {
        const char *key;
        enum gait gait;
    } needs[] = {
        {"poses", GAIT_ROAM}, {"seeks", GAIT_ROAM}, {"schools", GAIT_ROAM}, {"digs", GAIT_WALK}};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (gait != needs[i].gait && json_member(json, needs[i].key) != NULL) {
            return FAIL(error, "bad_pack", "\"%s\" needs \"gait\": \"%s\"", needs[i].key,
                        gait_names[needs[i].gait - 1]);
        }
    }
    return true;
}

static bool read_remains(const struct draft *draft, const cJSON *json, uint8_t *remains,
                         struct error *error)
{
    if (json_member(json, "dies_into") != NULL &&
        !material_from_json(json, "dies_into", draft->rules, remains, error)) {
        return false;
    }
    const struct entry *entry = draft->entries;
    while (entry->id != *remains) {
        entry++;
    }
    return json_member(entry->json, "creature") == NULL ||
           FAIL(error, "bad_pack", "\"dies_into\" must not be a creature");
}

static bool read_creature(const struct draft *draft, const cJSON *json, struct habits *it,
                          struct error *error)
{
    int gait = 0;
    if (!json_only_keys(json, creature_keys, error) ||
        !json_require(json, "moves_through", error) ||
        !json_choice(json, "gait", gait_names, &gait, error)) {
        return false;
    }
    *it = usual;
    it->gait = (enum gait)(gait + 1);
    return check_gait(json, it->gait, error) &&
           json_int(json, "length", 1, MAX_CREATURE_CELLS, &it->length, error) &&
           read_poses(json, it, error) &&
           json_int(json, "speed", 1, MAX_CREATURE_SPEED, &it->speed, error) &&
           json_int(json, "wander", 0, 100, &it->wander, error) &&
           json_int(json, "survives", 0, MAX_SURVIVAL, &it->survives, error) &&
           json_bool(json, "schools", &it->schools, error) &&
           read_remains(draft, json, &it->dies_into, error) &&
           material_set_from_json(draft, json, "moves_through", &it->medium, error) &&
           material_set_from_json(draft, json, "seeks", &it->seeks, error) &&
           material_set_from_json(draft, json, "digs", &it->digs, error);
}

bool draft_add_creature(struct draft *draft, const struct entry *entry, struct error *error)
{
    const cJSON *json = json_member(entry->json, "creature");
    if (json == NULL) {
        return true;
    }
    if (draft->rules->version < RULES_STANDARD) {
        return FAIL(error, "bad_pack", "\"creature\" needs \"base\": \"standard\" in the pack");
    }
    if (entry->behaviour.motion != MOTION_SOLID || entry_is(entry, "wall") ||
        json_member(entry->json, "circuit") != NULL) {
        return FAIL(error, "bad_pack",
                    "\"creature\" applies only to solids other than wall and circuits");
    }
    if (!cJSON_IsObject(json)) {
        return FAIL(error, "bad_pack", "\"creature\" must be like {\"moves_through\": \"water\"}");
    }
    return read_creature(draft, json, &draft->rules->habits[entry->id], error) ||
           FAIL_AT(error, "\"creature\"");
}
