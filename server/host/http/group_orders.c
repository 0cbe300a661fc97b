/* A group that another node runs gets its order as a forwarded request, whose query names it. */
#include "host/http/group_orders.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "host/cluster/cluster.h"
#include "host/http/forks.h"
#include "host/http/room_api.h"
#include "room/orders.h"

struct order {
    const struct route_call *call;
    const struct group_list *list;
    const char *key;
    bool is_start; /* then the body is a snapshot, and otherwise a message */
    struct bytes body;
};

struct delivery {
    const struct order *order;
    const char *group;
    struct world *world;
    cJSON *message;
    bool is_done;
    bool is_saved;
    struct error error;
    char code[32]; /* of another node's error */
    uv_thread_t thread;
    bool has_thread;
};

static bool is_for_one_group(const struct route_call *call)
{
    return call->request->is_forwarded && http_query(call->request, "group") != NULL;
}

static void carry_out(struct room *room, void *context)
{
    struct delivery *it = context;
    const struct room_record *parent = &it->order->list->parent.record;
    if (!key_hashes_match(&parent->host_key, &room_record(room)->host_key)) {
        room_change_access(room, &(struct access_change){.host_key = {true, parent->host_key}});
    }
    const char *payer = payer_of(it->order->call);
    it->is_done = it->order->is_start ? room_take_start(room, it->world, parent, payer, &it->error)
                                      : room_take_order(room, it->message, payer, &it->error);
    it->world = NULL;
}

static void deliver_here(struct delivery *it)
{
    if (it->order->is_start) {
        it->world = snapshot_read(it->order->body, &it->error);
    } else {
        it->message = json_parse_object(it->order->body, &it->error);
    }
    if ((it->world != NULL || it->message != NULL) &&
        !registry_change(it->order->call->backend->registry, it->group, carry_out, it,
                         &it->is_saved, &it->error)) {
        it->is_done = false;
    }
    world_destroy(it->world);
    cJSON_Delete(it->message);
}

static void take_response(struct delivery *it, const struct http_response *response)
{
    it->is_saved = response->status == 200;
    it->is_done = it->is_saved || response->status == 202;
    cJSON *json = it->is_done ? NULL : json_parse_object(buffer_bytes(&response->body), &it->error);
    const cJSON *error = json_member(json, "error");
    if (error != NULL) {
        snprintf(it->code, sizeof it->code, "%s", cJSON_GetStringValue(json_member(error, "code")));
        error_set(&it->error, it->code, "%s", cJSON_GetStringValue(json_member(error, "message")));
    }
    cJSON_Delete(json);
}

static void deliver_to_node(struct delivery *it, uint64_t node)
{
    const struct order *order = it->order;
    struct http_request *request = allocate(1, sizeof *request);
    request->method = HTTP_POST;
    request->quotas = order->call->request->quotas;
    snprintf(request->path, sizeof request->path, "/api/rooms/%s/groups/%s",
             order->list->parent.record.name, order->is_start ? "start" : "all");
    snprintf(request->bearer, sizeof request->bearer, "%s", order->key);
    memcpy(request->address, order->call->request->address, sizeof request->address);
    put_bytes(&request->query, "group=", strlen("group="));
    put_bytes(&request->query, it->group, strlen(it->group) + 1);
    put_bytes(&request->body, order->body.data, order->body.size);
    if (rpc_forward_request(cluster_rpc(order->call->backend->cluster), node, request,
                            &it->error)) {
        take_response(it, &request->response);
    }
    http_request_free(request);
}

static void deliver(void *context)
{
    struct delivery *it = context;
    const struct route_call *call = it->order->call;
    struct room_listing group;
    deliver_here(it);
    if (!it->is_done && strcmp(it->error.code, "room_moved") == 0 && !is_for_one_group(call) &&
        registry_find(call->backend->registry, it->group, &group) && group.ownership.owner != 0) {
        deliver_to_node(it, group.ownership.owner);
    }
}

static bool sum_up(const struct delivery *deliveries, int count, bool *is_saved,
                   struct error *error)
{
    const struct delivery *failed = NULL;
    int done = 0;
    *is_saved = true;
    for (const struct delivery *it = deliveries; it < deliveries + count; it++) {
        failed = it->is_done ? failed : it;
        done += it->is_done;
        *is_saved &= it->is_saved;
    }
    if (failed == NULL) {
        return true;
    }
    *error = failed->error;
    if (error->code == failed->code) {
        error->code = "group_refused";
    }
    return done > 0 && FAIL_AT(error, "only %d of the %d groups took it", done, count);
}

/* Each on a thread of its own: in turn, forty would each wait for a load and for the disk. */
static bool deliver_to_all(const struct order *order, bool *is_saved, struct error *error)
{
    const int count = order->list->count;
    struct delivery *deliveries = allocate(MAX_GROUPS, sizeof *deliveries);
    for (int i = 0; i < count; i++) {
        struct delivery *it = &deliveries[i];
        *it = (struct delivery){.order = order, .group = order->list->groups[i].record.name};
        it->has_thread = uv_thread_create(&it->thread, deliver, it) == 0;
        if (!it->has_thread) {
            deliver(it);
        }
    }
    for (int i = 0; i < count; i++) {
        if (deliveries[i].has_thread) {
            uv_thread_join(&deliveries[i].thread);
        }
    }
    const bool is_done = sum_up(deliveries, count, is_saved, error);
    free(deliveries);
    return is_done;
}

bool pass_on_host_key(const struct route_call *call, struct group_list *list, const char *key,
                      struct error *error)
{
    int behind = 0;
    for (int i = 0; i < list->count; i++) {
        if (!key_hashes_match(&list->groups[i].record.host_key, &list->parent.record.host_key)) {
            list->groups[behind++] = list->groups[i];
        }
    }
    list->count = behind;
    /* Every order brings the key, and this one changes nothing else. */
    const struct order order = {call, list, key, false, bytes_of_string("{\"type\":\"room\"}")};
    bool is_saved = false;
    return deliver_to_all(&order, &is_saved, error) && is_saved;
}

static bool keep_named(struct group_list *list, const char *name, struct error *error)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->groups[i].record.name, name) == 0) {
            list->groups[0] = list->groups[i];
            list->count = 1;
            return true;
        }
    }
    return fail_unknown_room(name, error);
}

static bool answer_order(struct route_call *call, bool is_start, struct bytes body,
                         struct error *error)
{
    struct group_list *list = group_list_require(call, error);
    const struct order order = {call, list, call->request->bearer, is_start, body};
    bool is_saved = false;
    const bool is_done =
        list != NULL &&
        (!is_for_one_group(call) || keep_named(list, http_query(call->request, "group"), error)) &&
        deliver_to_all(&order, &is_saved, error);
    if (is_done) {
        cJSON *json = cJSON_CreateObject();
        json_add_integer(json, "count", list->count);
        answer_json(call, is_saved ? 200 : 202, json);
    } else if (strcmp(error->code, "room_moved") == 0) {
        error->code = "busy"; /* or the whole request would be forwarded, and done twice */
    }
    free(list);
    return is_done;
}

bool order_groups(struct route_call *call, struct error *error)
{
    return answer_order(call, false, buffer_bytes(&call->request->body), error);
}

bool hand_out_world(struct route_call *call, struct error *error)
{
    if (is_for_one_group(call)) {
        return answer_order(call, true, buffer_bytes(&call->request->body), error);
    }
    struct room_listing room;
    struct buffer snapshot = {0};
    const bool is_done = find_room(call, &room, error) &&
                         check_allowance(call, &room.record, error) &&
                         write_fresh_copy(call, &snapshot, error) &&
                         answer_order(call, true, buffer_bytes(&snapshot), error);
    buffer_free(&snapshot);
    return is_done;
}
