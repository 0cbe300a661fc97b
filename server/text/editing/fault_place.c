/* The compiler's messages name their place from the outside in, as in
   `material "honey": reaction 1: unknown material "tofee"`. This follows them through the JSON. */
#include "text/editing/fault_place.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "text/editing/pack_json.h"

struct trail {
    const char *rest; /* of the message */
    const cJSON *json;
    cJSON *path;
};

static bool skip(struct trail *trail, const char *words)
{
    const bool is_next = strncmp(trail->rest, words, strlen(words)) == 0;
    trail->rest += is_next ? strlen(words) : 0;
    return is_next;
}

static bool take_quoted(struct trail *trail, char word[ERROR_MESSAGE_SIZE])
{
    const char *start = strchr(trail->rest, '"');
    const char *end = start != NULL ? strchr(start + 1, '"') : NULL;
    if (end != NULL) {
        snprintf(word, ERROR_MESSAGE_SIZE, "%.*s", (int)(end - start - 1), start + 1);
        trail->rest = end + 1;
    }
    return end != NULL;
}

static void enter(struct trail *trail, const char *key)
{
    cJSON_AddItemToArray(trail->path, cJSON_CreateString(key));
    trail->json = cJSON_GetObjectItem(trail->json, key);
}

/* Follows a place like "reaction 2: ". */
static void enter_numbered(struct trail *trail, const char *noun, const char *key)
{
    if (skip(trail, noun)) {
        char *end = NULL;
        const int index = (int)strtol(trail->rest, &end, 10) - 1;
        trail->rest = end;
        skip(trail, ": ");
        enter(trail, key);
        cJSON_AddItemToArray(trail->path, cJSON_CreateNumber(index));
        trail->json = cJSON_GetArrayItem(trail->json, index);
    }
}

/* Whether it is that name or tag, or a list with it. */
static bool holds(const cJSON *json, const char *word)
{
    const bool is_list = cJSON_IsArray(json);
    for (const cJSON *it = is_list ? json->child : json; it != NULL;
         it = is_list ? it->next : NULL) {
        if (cJSON_IsString(it) &&
            (strcasecmp(it->valuestring, word) == 0 ||
             (it->valuestring[0] == '#' && strcasecmp(&it->valuestring[1], word) == 0))) {
            return true;
        }
    }
    return false;
}

/* The key that the word is, or whose value it is. A material's name is only its last resort. */
static const char *key_for(const cJSON *json, const char *word)
{
    const char *key = NULL;
    for (const cJSON *it = cJSON_IsObject(json) ? json->child : NULL; it != NULL; it = it->next) {
        if (strcasecmp(it->string, word) == 0) {
            return it->string;
        }
        if (holds(it, word) && (key == NULL || strcmp(key, "name") == 0)) {
            key = it->string;
        }
    }
    return key;
}

static void follow_keys(struct trail *trail)
{
    char word[ERROR_MESSAGE_SIZE];
    enter_numbered(trail, "reaction ", "reactions");
    enter_numbered(trail, "colour ", "colors");
    if (skip(trail, "variant ")) {
        enter(trail, "variants");
    }
    do {
        const bool is_key = trail->rest[0] == '"';
        const bool is_name = skip(trail, "the name ");
        if (!take_quoted(trail, word)) {
            return;
        }
        const char *key = is_key ? word : key_for(trail->json, word);
        if (key != NULL || is_name) {
            enter(trail, key != NULL ? key : "variants");
        }
    } while (skip(trail, ": "));
}

cJSON *fault_place(const cJSON *pack, const struct error *fault)
{
    cJSON *place = cJSON_CreateObject();
    struct trail trail = {fault->message, pack, cJSON_CreateArray()};
    char name[ERROR_MESSAGE_SIZE];
    const bool is_in_material = skip(&trail, "material ");
    if (is_in_material && trail.rest[0] != '"' && strstr(trail.rest, " twice") == NULL) {
        enter(&trail, "materials");
    } else if (is_in_material && take_quoted(&trail, name)) {
        cJSON_AddStringToObject(place, "material", name);
        trail.json = pack_material(pack, name);
        if (skip(&trail, ": ")) {
            follow_keys(&trail);
        } else {
            enter(&trail, "name");
        }
    } else {
        follow_keys(&trail);
    }
    if (trail.path->child != NULL) {
        cJSON_AddStringToObject(place, "key", trail.path->child->valuestring);
    }
    cJSON_AddItemToObject(place, "path", trail.path);
    return place;
}
