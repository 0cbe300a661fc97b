#include "host/http/glances.h"

#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "render/thumbnail.h"

enum { MAX_NAMES = 40, LEAST_WIDTH = 16 };

struct glance {
    struct thumbnail_source *source;
    cJSON *json;
};

static void take_glance(struct room *room, void *context)
{
    const struct glance *it = context;
    thumbnail_source_take(it->source, room_world(room));
    json_add_integer(it->json, "tick", (int64_t)it->source->tick);
    cJSON_AddBoolToObject(it->json, "paused", world_setting(room_world(room), SETTING_PAUSED) != 0);
    cJSON *names = cJSON_AddArrayToObject(it->json, "names");
    for (int i = 0; i < room_player_count(room) && i < MAX_NAMES; i++) {
        const char *name = room_player_name(room, i);
        if (name != NULL) {
            cJSON_AddItemToArray(names, cJSON_CreateString(name));
        }
    }
}

static bool add_picture(const struct glance *it, int width, struct error *error)
{
    struct buffer png = {0};
    const bool is_drawn = thumbnail_write_within(&png, it->source, width, error);
    if (is_drawn) {
        const size_t size = sodium_base64_encoded_len(png.size, sodium_base64_VARIANT_ORIGINAL);
        char *text = allocate(size, 1);
        sodium_bin2base64(text, size, png.data, png.size, sodium_base64_VARIANT_ORIGINAL);
        cJSON_AddStringToObject(it->json, "png", text);
        free(text);
    }
    buffer_free(&png);
    return is_drawn;
}

static bool read_width(const struct http_request *request, int *width, struct error *error)
{
    const char *text = http_query(request, "width");
    char *end = NULL;
    const long number = text != NULL ? strtol(text, &end, 10) : THUMBNAIL_WIDTH;
    *width = (int)number;
    return (number >= LEAST_WIDTH && number <= THUMBNAIL_WIDTH && (end == NULL || *end == '\0')) ||
           FAIL(error, "out_of_range", "\"width\" must be from %d to %d", LEAST_WIDTH,
                THUMBNAIL_WIDTH);
}

bool get_glance(struct route_call *call, struct error *error)
{
    int width = 0;
    struct glance it = {allocate(1, sizeof *it.source), cJSON_CreateObject()};
    const bool is_taken =
        read_width(call->request, &width, error) &&
        registry_inspect(call->backend->registry, call->subject, take_glance, &it, error) &&
        add_picture(&it, width, error);
    thumbnail_source_destroy(it.source);
    if (!is_taken) {
        cJSON_Delete(it.json);
    }
    return is_taken && answer_json(call, 200, it.json);
}
