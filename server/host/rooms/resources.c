#include "host/rooms/resources.h"

#include "net/log.h"

void resources_send(const struct resources *resources, struct message_list *messages)
{
    if (resources->peers == NULL) {
        net_send(resources->net, messages);
    } else if (messages->first != NULL) {
        resources->peers->send(resources->peers, messages);
    }
}

void resources_send_one(const struct resources *resources, struct message *message)
{
    struct message_list one = {0};
    message_list_add(&one, message);
    resources_send(resources, &one);
}

void resources_tell_ownership(const struct resources *resources, const char *room,
                              struct ownership ownership)
{
    if (resources->peers != NULL) {
        const struct message fields = {.kind = MESSAGE_OWNERSHIP, .ownership = ownership};
        resources_send_one(resources, message_create(room, &fields, (struct bytes){0}));
    }
}

void resources_answer_open(const struct resources *resources, const struct message *open,
                           struct ownership ownership)
{
    const struct message fields = {.kind = MESSAGE_OPENED, .ownership = ownership};
    resources_send_one(resources, message_create(open->room, &fields, (struct bytes){0}));
}

void resources_refuse(const struct resources *resources, const struct message *message,
                      enum close_code code, const struct error *error)
{
    if (message->kind == MESSAGE_HELLO || message->kind == MESSAGE_OPEN) {
        struct message *answer = closing_message(message->room, message->connection, code, error);
        answer->kind = message->kind == MESSAGE_OPEN ? MESSAGE_OPENED : MESSAGE_CLOSE;
        resources_send_one(resources, answer);
    }
}

static void log_damage(const struct error *error)
{
    log_line(LOG_LEVEL_WARNING, "%s, so an earlier one stands in: check the disk", error->message);
}

bool resources_may_seek_on(const void *resources, struct error *error)
{
    return !((const struct resources *)resources)->is_interrupted ||
           FAIL(error, "busy", "the server is stopping: try again shortly");
}

struct history *resources_open_history(const struct resources *resources, int64_t room_id,
                                       uint64_t first_tick, uint64_t last_tick)
{
    struct store *store = resources->store;
    struct history *history = store->open_history(store, room_id, first_tick, last_tick);
    history->on_damage = log_damage;
    history->may_seek_on = resources_may_seek_on;
    history->seek_context = resources;
    return history;
}
