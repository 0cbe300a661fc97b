#include "host/rooms/room_space.h"

#include "room/context/entry.h"

#include <string.h>

struct joiners {
    const struct room_policy *policy;
    char *first_address;
    bool has_admin;
};

static void note_joiner(void *context, const struct message *message)
{
    struct joiners *joiners = context;
    if (joiners->first_address[0] == '\0') {
        memcpy(joiners->first_address, message->address, ADDRESS_SIZE);
    }
    joiners->has_admin |= hello_is_admins(message_bytes(message), joiners->policy);
}

/* Counts the room, whether or not it fits. */
static bool add_to_server(const struct room_space *space, struct resources *resources,
                          struct error *error)
{
    const struct capacity *most = &resources->capacity;
    const int rooms = atomic_fetch_add(&resources->loaded_rooms, 1) + 1;
    const int64_t cells = atomic_fetch_add(&resources->loaded_cells, space->cells) + space->cells;
    const int64_t large_cells =
        atomic_fetch_add(&resources->large_cells, space->is_large ? space->cells : 0);
    const int64_t spare_cells = space->is_large ? 0 : large_cells / 4;
    return (rooms <= most->running_rooms && cells <= most->running_cells + spare_cells) ||
           FAIL(error, "server_full",
                "the server runs at most %d rooms at once, of %d cells in all", most->running_rooms,
                most->running_cells);
}

static bool take_from_address(struct room_space *space, struct quotas *quotas, struct error *error)
{
    if (space->address[0] == '\0' ||
        quota_take(quotas, space->quota, space->address, space->cells, error)) {
        return true;
    }
    space->quota = QUOTA_SPARE_CELLS;
    return (!space->is_large &&
            quota_take(quotas, space->quota, space->address, space->cells, error)) ||
           FAIL(error, "too_many_connections",
                "your network has as many %srooms open as this server allows: "
                "try again when one of them is empty",
                space->is_large ? "very large " : "");
}

bool room_space_take(struct room_space *space, const struct room_parts *parts,
                     const struct room_record *record, struct error *error)
{
    struct resources *resources = parts->resources;
    *space = (struct room_space){(int64_t)record->width * record->height, room_is_large(record),
                                 QUOTA_CELLS, ""};
    struct joiners joiners = {&resources->policy, space->address, false};
    room_inbox_visit_joiners(parts->inbox, note_joiner, &joiners);
    if (joiners.has_admin) {
        space->address[0] = '\0';
    }
    const bool fits = (add_to_server(space, resources, error) || joiners.has_admin) &&
                      take_from_address(space, net_quotas(resources->net), error);
    if (!fits) {
        space->address[0] = '\0';
        room_space_give_back(space, resources);
    }
    return fits;
}

void room_space_give_back(const struct room_space *space, struct resources *resources)
{
    if (space->address[0] != '\0') {
        quota_add(net_quotas(resources->net), space->quota, space->address, -space->cells);
    }
    resources->loaded_rooms--;
    resources->loaded_cells -= space->cells;
    resources->large_cells -= space->is_large ? space->cells : 0;
}
