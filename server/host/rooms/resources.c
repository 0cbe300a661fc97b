#include "host/rooms/resources.h"

#include "host/cluster/cluster.h"
#include "host/cluster/lease_renewal.h"
#include "net/log.h"

void services_send(const struct services *services, struct message_list *messages)
{
    if (services->cluster == NULL) {
        net_send(services->net, messages);
    } else if (messages->first != NULL) {
        cluster_from_rooms(services->cluster, messages);
    }
}

void services_send_one(const struct services *services, struct message *message)
{
    struct message_list one = {0};
    message_list_add(&one, message);
    services_send(services, &one);
}

void services_tell_ownership(const struct services *services, const char *room,
                             struct ownership ownership)
{
    if (services->cluster != NULL) {
        const struct message fields = {.kind = MESSAGE_OWNERSHIP, .ownership = ownership};
        services_send_one(services, message_create(room, &fields, (struct bytes){0}));
    }
}

void services_refuse(const struct services *services, const struct message *message,
                     enum close_code code, const struct error *error)
{
    if (message->kind == MESSAGE_HELLO || message->kind == MESSAGE_OPEN) {
        struct message *answer = closing_message(message->room, message->connection, code, error);
        answer->kind = message->kind == MESSAGE_OPEN ? MESSAGE_OPENED : MESSAGE_CLOSE;
        services_send_one(services, answer);
    }
}

static void log_damage(const struct error *error)
{
    log_line(LOG_LEVEL_WARNING, "%s, so an earlier one stands in: check the disk", error->message);
}

struct history *services_open_history(const struct services *services, int64_t room_id,
                                      uint64_t first_tick, uint64_t last_tick)
{
    struct store *store = services->store;
    struct history *history = store->open_history(store, room_id, first_tick, last_tick);
    history->on_damage = log_damage;
    return history;
}

bool services_check(const struct services *services, struct error *error)
{
    return saver_check(services->saver, error) &&
           (services->steward == NULL || steward_check(services->steward, error)) &&
           (services->cluster == NULL || relay_check(cluster_relay(services->cluster), error));
}
