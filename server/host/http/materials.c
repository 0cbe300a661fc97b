#include "host/http/materials.h"

#include <string.h>

#include "base/memory.h"
#include "host/http/room_api.h"
#include "net/log.h"
#include "sim/rules/material_map.h"
#include "text/editing/edited_pack.h"
#include "text/editing/fault_place.h"
#include "text/pack.h"

bool get_base_pack(struct route_call *call, struct error *error)
{
    const struct base_pack *base = base_pack_named(call->subject);
    if (base == NULL) {
        return FAIL(error, "not_found", "the built-in packs are \"standard\" and \"classic\"");
    }
    call->response->content_type = "application/json";
    http_add_header(call->response, "cache-control", "no-cache");
    put_bytes(&call->response->body, base->text->data, base->text->size);
    return answer_unless_held(call, *base->text);
}

static void copy_rules(struct room *room, void *copy)
{
    const struct rules *rules = world_rules(room_world(room));
    *(struct rules **)copy = rules_copy(rules, rules->source);
}

struct rules *copy_room_rules(const struct route_call *call, struct error *error)
{
    struct rules *rules = NULL;
    registry_inspect(call->backend->registry, call->subject, copy_rules, (void *)&rules, error);
    return rules;
}

static cJSON *read_room_pack(const struct route_call *call, struct error *error)
{
    struct rules *rules = copy_room_rules(call, error);
    cJSON *pack = rules != NULL ? pack_of_rules(rules) : NULL;
    free(rules);
    return pack;
}

bool get_room_materials(struct route_call *call, struct error *error)
{
    cJSON *pack = read_room_pack(call, error);
    return pack != NULL && answer_json(call, 200, pack);
}

struct change {
    const struct rules *rules; /* NULL if the room has that pack already */
    bool is_preview;
    const char *payer;
    cJSON *answer;
    bool is_refused;
    struct error refusal;
};

static void list_replaced(cJSON *list, struct world *world, const struct rules *rules)
{
    const struct material_map map = material_map_between(world_rules(world), rules);
    const struct picture *picture = world_picture(world);
    int counts[MATERIAL_IDS] = {0};
    for (size_t i = 0; i < picture_size(picture); i++) {
        counts[picture->cells[i]]++;
    }
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (counts[id] > 0 && !map.is_kept[id]) {
            cJSON *json = cJSON_CreateObject();
            cJSON_AddStringToObject(json, "material", world_materials(world)[id].name);
            json_add_integer(json, "cells", counts[id]);
            cJSON_AddStringToObject(json, "by", rules->materials[map.ids[id]].name);
            cJSON_AddItemToArray(list, json);
        }
    }
}

static void apply_change(struct room *room, void *context)
{
    struct change *it = context;
    cJSON *replaced = cJSON_AddArrayToObject(it->answer, "replaced");
    if (it->rules != NULL) {
        list_replaced(replaced, room_world(room), it->rules);
        it->is_refused =
            !it->is_preview && !room_change_materials(room, it->rules, it->payer, &it->refusal);
    }
    json_add_integer(it->answer, "tick", (int64_t)world_tick(room_world(room)));
}

/* Only a change that is made waits for the disk. */
static bool submit_change(const struct route_call *call, struct change *it, bool *is_saved,
                          struct error *error)
{
    struct registry *registry = call->backend->registry;
    if (it->rules == NULL || it->is_preview) {
        return registry_inspect(registry, call->subject, apply_change, it, error);
    }
    struct room_listing room;
    if (!find_room(call, &room, error) || !check_allowance(call, &room.record, error) ||
        !registry_change(registry, call->subject, apply_change, it, is_saved, error)) {
        return false;
    }
    if (it->is_refused) {
        *error = it->refusal;
        return false;
    }
    log_line(LOG_LEVEL_INFO, "room \"%s\" has new materials", call->subject);
    return true;
}

static bool answer_change(struct route_call *call, const struct edited_pack *edit, bool is_preview,
                          struct error *error)
{
    struct change it = {.rules = edit->rules,
                        .is_preview = is_preview,
                        .payer = payer_of(call),
                        .answer = cJSON_CreateObject()};
    cJSON_AddBoolToObject(it.answer, "changed", edit->rules != NULL);
    bool is_saved = true;
    if (!submit_change(call, &it, &is_saved, error)) {
        cJSON_Delete(it.answer);
        return false;
    }
    cJSON_AddItemToObject(it.answer, "dropped", cJSON_Duplicate(edit->dropped, true));
    cJSON_AddItemToObject(it.answer, "pack", cJSON_Duplicate(edit->pack, true));
    return answer_json(call, is_saved ? 200 : 202, it.answer);
}

static bool answer_fault(struct route_call *call, const cJSON *pack, const struct error *fault)
{
    cJSON *answer = cJSON_CreateObject();
    cJSON *json = fault_place(pack, fault);
    cJSON_AddStringToObject(json, "code", fault->code);
    cJSON_AddStringToObject(json, "message", fault->message);
    cJSON_AddItemToObject(answer, "error", json);
    return answer_json(call, 400, answer);
}

static bool put_from_json(struct route_call *call, const cJSON *json, struct error *error)
{
    const char *preview = http_query(call->request, "preview");
    if (preview != NULL && strcmp(preview, "true") != 0 && strcmp(preview, "false") != 0) {
        return FAIL(error, "wrong_type", "\"preview\" must be true or false");
    }
    cJSON *present = read_room_pack(call, error);
    if (present == NULL) {
        return false;
    }
    const bool is_preview = preview != NULL && strcmp(preview, "true") == 0;
    struct edited_pack edit = {0};
    const bool is_answered = pack_edit(present, json, &edit, error)
                                 ? answer_change(call, &edit, is_preview, error)
                                 : answer_fault(call, edit.pack, error);
    edited_pack_free(&edit);
    cJSON_Delete(present);
    return is_answered;
}

bool put_room_materials(struct route_call *call, struct error *error)
{
    return answer_with_body(call, put_from_json, error);
}
