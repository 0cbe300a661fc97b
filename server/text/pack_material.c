/* Reads a material's own keys: its looks and its motion. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/cells/hidden.h"
#include "text/pack_draft.h"
#include "text/world_json.h"

static const char *const material_keys[] = {
    "name",         "group",       "description",
    "colors",       "texture",     "variants",
    "motion",       "density",     "speed",
    "slide",        "drift",       "sail",
    "flow",         "pour",        "life",
    "leaves",       "gives_off",   "tags",
    "reactions",    "temperature", "holds_temperature",
    "conductivity", "cooling",     "when_above",
    "when_below",   "strength",    "toughness",
    "breaks_into",  "expansion",   "shatters_at",
    "slack",        "circuit",     "creature",
    NULL,
};

const char *const motion_names[] = {"none", "gas", "liquid", "powder", "solid", NULL};

enum { CREATURE_POUR = 25 };

/* What a material has unless its pack says otherwise. A number that is 0 here does not apply. */
static const struct entry usual[MOTION_COUNT] = {
    [MOTION_NONE] = {.behaviour = {.pour = 100}},
    [MOTION_GAS] = {.material.texture = TEXTURE_SMOOTH,
                    .behaviour = {.pace = 50, .drift = 80, .sail = 100, .pour = 30},
                    .density = 1},
    [MOTION_LIQUID] = {.material.texture = TEXTURE_SMOOTH,
                       .behaviour = {.pace = 100, .flow = 100, .pour = 20},
                       .density = 1000},
    [MOTION_POWDER] = {.behaviour = {.pace = 100, .slide = 100, .pour = 15}, .density = 1600},
    [MOTION_SOLID] = {.behaviour = {.pour = 100}},
};

const struct entry *usual_entry(enum motion motion)
{
    return &usual[motion];
}

bool entry_is(const struct entry *entry, const char *name)
{
    return strcasecmp(entry->material.name, name) == 0 ||
           (name[0] != '\0' && strcasecmp(entry->material.variant_of, name) == 0);
}

bool entry_lacks(const struct entry *entry, const char *const *keys, const char *reason,
                 struct error *error)
{
    for (const char *const *key = keys; *key != NULL; key++) {
        if (json_member(entry->json, *key) != NULL) {
            return FAIL(error, "bad_pack", "\"%s\" %s", *key, reason);
        }
    }
    return true;
}

static bool add_entry(struct draft *draft, struct entry entry, const char *name,
                      struct error *error)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i <= length && length < MATERIAL_NAME_SIZE; i++) {
        entry.material.name[i] = (char)tolower((unsigned char)name[i]);
    }
    if (length == 0 || length >= MATERIAL_NAME_SIZE ||
        strspn(entry.material.name, "abcdefghijklmnopqrstuvwxyz0123456789_") != length) {
        return FAIL(error, "bad_pack", "the name \"%s\" must be 1 to %d of a-z, 0-9 and _", name,
                    MATERIAL_NAME_SIZE - 1);
    }
    for (int i = 0; i < draft->count; i++) {
        if (strcmp(draft->entries[i].material.name, entry.material.name) == 0) {
            return FAIL(error, "bad_pack", "the name \"%s\" is taken by a variant or material",
                        name);
        }
    }
    if (draft->count == MATERIAL_IDS) {
        return FAIL(error, "bad_pack", "a world holds at most %d materials", MATERIAL_IDS);
    }
    entry.material.order = draft->count;
    draft->entries[draft->count++] = entry;
    return true;
}

static bool read_color(const cJSON *json, uint32_t *color, struct error *error)
{
    const char *text = cJSON_GetStringValue(json);
    const size_t digits = text != NULL && text[0] == '#' ? strlen(text + 1) : 0;
    if ((digits != 3 && digits != 6) || strspn(text + 1, "0123456789abcdefABCDEF") != digits) {
        return FAIL(error, "bad_pack", "a colour must be written like \"#e0b060\" or \"#fa0\"");
    }
    const uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    const uint32_t spread = (value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF);
    *color = digits == 6 ? value : spread * 0x11;
    return true;
}

static bool read_colors(const cJSON *json, struct material *material, struct error *error)
{
    const cJSON *colors = json_member(json, "colors");
    const int count = cJSON_GetArraySize(colors);
    if (!cJSON_IsArray(colors) || count < 1 || count > MAX_COLORS) {
        return FAIL(error, "bad_pack", "\"colors\" must list 1 to %d colours, like [\"#e0b060\"]",
                    MAX_COLORS);
    }
    for (const cJSON *color = colors->child; color != NULL; color = color->next) {
        if (!read_color(color, &material->colors[material->color_count++], error)) {
            return FAIL_AT(error, "colour %d", material->color_count);
        }
    }
    return true;
}

static bool read_looks(const cJSON *json, struct material *material, struct error *error)
{
    const char *group = "Custom";
    const char *description = "";
    int texture = (int)material->texture;
    if (!json_string(json, "group", sizeof material->group - 1, &group, error) ||
        !json_string(json, "description", sizeof material->description - 1, &description, error) ||
        !json_choice(json, "texture", texture_names, &texture, error)) {
        return false;
    }
    snprintf(material->group, sizeof material->group, "%s", group);
    snprintf(material->description, sizeof material->description, "%s", description);
    material->texture = (enum texture)texture;
    return read_colors(json, material, error);
}

/* Reads a percentage that only some motions have. */
static bool read_percent(const cJSON *json, const char *key, bool applies, int min,
                         uint8_t *percent, struct error *error)
{
    int value = *percent;
    if (!applies && json_member(json, key) != NULL) {
        return FAIL(error, "bad_pack", "\"%s\" does not apply to its motion; leave it out or null",
                    key);
    }
    const bool is_read = json_int(json, key, min, 100, &value, error);
    *percent = (uint8_t)value;
    return is_read;
}

static bool read_motion(const cJSON *json, struct entry *entry, struct error *error)
{
    struct behaviour *it = &entry->behaviour;
    const bool is_powder = it->motion == MOTION_POWDER;
    const bool moves = it->motion != MOTION_NONE && it->motion != MOTION_SOLID;
    const bool is_creature = json_member(json, "creature") != NULL;
    it->pour = is_creature ? CREATURE_POUR : it->pour;
    int ticks = 0;
    if (!json_int(json, "life", 0, MAX_LIFE_TICKS, &ticks, error)) {
        return false;
    }
    it->life = ticks > 0 ? life_of_ticks(ticks) : LIFE_ENDLESS;
    return json_int(json, "density", 0, MAX_DENSITY, &entry->density, error) &&
           read_percent(json, "speed", moves, 0, &it->pace, error) &&
           read_percent(json, "slide", is_powder, 0, &it->slide, error) &&
           read_percent(json, "drift", is_powder || it->drift > 0, 0, &it->drift, error) &&
           read_percent(json, "sail", is_powder || it->sail > 0, 0, &it->sail, error) &&
           read_percent(json, "flow", it->flow > 0, 0, &it->flow, error) &&
           read_percent(json, "pour", moves || is_creature, 1, &it->pour, error);
}

/* Empty space and wall are what the rest of the rules stand on. */
static bool check_fixed(const struct entry *entry, struct error *error)
{
    const bool is_empty = entry_is(entry, "empty");
    const bool is_wall = entry_is(entry, "wall");
    const enum motion motion = entry->behaviour.motion;
    if (!is_empty && !is_wall) {
        return true;
    }
    if (motion != (is_empty ? MOTION_NONE : MOTION_SOLID) || entry->behaviour.life != 0 ||
        json_member(entry->json, "reactions") != NULL ||
        (is_empty && json_member(entry->json, "variants") != NULL)) {
        return FAIL(error, "bad_pack", "only its looks can be changed");
    }
    return true;
}

static int brightness(uint32_t color)
{
    return (int)((color >> 16) + (color >> 8 & 0xFF) + (color & 0xFF)) + 1;
}

/* `color`, as much lighter or darker as `shade` is than `base`. */
static uint32_t shade_like(uint32_t color, uint32_t shade, uint32_t base)
{
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int channel = (int)(color >> shift & 0xFF) * brightness(shade) / brightness(base);
        result |= (uint32_t)min_int(channel, 0xFF) << shift;
    }
    return result;
}

static bool add_variants(struct draft *draft, const struct entry *parent, struct error *error)
{
    const cJSON *variants = json_member(parent->json, "variants");
    if (variants != NULL && !cJSON_IsObject(variants)) {
        return FAIL(error, "bad_pack", "\"variants\" must be like {\"red_sand\": \"#d04040\"}");
    }
    const cJSON *variant = NULL;
    cJSON_ArrayForEach (variant, variants) {
        struct entry entry = *parent;
        const uint32_t *shades = parent->material.colors;
        uint32_t color = 0;
        if (!read_color(variant, &color, error)) {
            return FAIL_AT(error, "variant \"%s\"", variant->string);
        }
        for (int i = 0; i < entry.material.color_count; i++) {
            entry.material.colors[i] = shade_like(color, shades[i], shades[0]);
        }
        memcpy(entry.material.variant_of, parent->material.name, MATERIAL_NAME_SIZE);
        if (!add_entry(draft, entry, variant->string, error)) {
            return false;
        }
    }
    return true;
}

bool draft_add_material(struct draft *draft, const cJSON *json, struct error *error)
{
    const char *name = cJSON_GetStringValue(json_member(json, "name"));
    /* Only "empty" may have no motion, so no other is offered it. */
    const int first = strcasecmp(name, "empty") == 0 ? MOTION_NONE : MOTION_GAS;
    int choice = 0;
    if (!json_only_keys(json, material_keys, error) || !json_require(json, "motion", error) ||
        !json_choice(json, "motion", &motion_names[first], &choice, error)) {
        return false;
    }
    const int motion = first + choice;
    struct entry entry = usual[motion];
    entry.json = json;
    entry.behaviour.motion = (enum motion)motion;
    if (!read_looks(json, &entry.material, error) || !read_motion(json, &entry, error) ||
        !add_entry(draft, entry, name, error)) {
        return false;
    }
    const struct entry *added = &draft->entries[draft->count - 1];
    return check_fixed(added, error) && add_variants(draft, added, error);
}
