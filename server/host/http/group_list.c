#include "host/http/group_list.h"

#include <string.h>

#include "base/memory.h"

static bool is_group_of(const struct room_record *record, const struct room_listing *parent)
{
    return record->group.parent_id == parent->id &&
           strcmp(record->group.parent, parent->record.name) == 0;
}

struct group_list *group_list_find(const struct route_call *call, struct error *error)
{
    struct group_list *list = allocate(1, sizeof *list);
    if (!find_room(call, &list->parent, error)) {
        free(list);
        return NULL;
    }
    size_t count = 0;
    struct room_listing *rooms = registry_list(call->backend->registry, &count);
    for (size_t i = 0; i < count && list->count < MAX_GROUPS; i++) {
        if (is_group_of(&rooms[i].record, &list->parent)) {
            list->groups[list->count++] = rooms[i]; /* they were made in order */
        }
    }
    free(rooms);
    return list;
}

struct group_list *group_list_require(const struct route_call *call, struct error *error)
{
    struct group_list *list = group_list_find(call, error);
    if (list != NULL && list->count == 0) {
        free(list);
        error_set(error, "no_groups", "this room has not been split into groups");
        return NULL;
    }
    return list;
}

bool has_parent(struct registry *registry, const struct room_record *record)
{
    struct room_listing parent;
    return room_is_group(record) && registry_find(registry, record->group.parent, &parent) &&
           is_group_of(record, &parent);
}
