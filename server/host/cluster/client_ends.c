#include "host/cluster/client_ends.h"

#include <string.h>

#include "base/memory.h"
#include "net/map.h"
#include "room/room.h"

enum {
    /* Outlasts a dead owner's lease, so that those who come meanwhile need not come again. */
    OPENING_HEARTBEATS = SILENT_HEARTBEATS + 2,
    MAX_HELD_BYTES = 4 << 20,
};

struct client_end {
    struct channel channel;
    struct client_end *next;
    struct message *open; /* with the address and hello of its first client, who wakes the room */
    struct message_list held;
};

struct client_ends {
    struct local_node *local;
    uint64_t last_channel_number;
    struct map by_room;
    struct client_end *first;
};

static const struct error moved = {"room_moved", "the room is moving to another server"};
static const struct error unreachable = {"relay_failed",
                                         "the server that runs this room cannot be reached"};

static void ask_to_open(struct client_ends *ends, struct client_end *end)
{
    channel_send(ends->local, &end->channel, end->open);
}

static uint64_t node_for(const struct client_ends *ends, struct ownership ownership)
{
    return ownership.owner != 0 ? ownership.owner : ends->local->number;
}

static void connect_to_owner(struct client_ends *ends, struct client_end *end,
                             struct ownership ownership)
{
    end->channel.peer = node_for(ends, ownership);
    end->channel.epoch = ownership.epoch;
    end->channel.number = ++ends->last_channel_number;
    end->channel.silent_heartbeats = 0;
    ask_to_open(ends, end);
}

static struct client_end *create(struct client_ends *ends, const struct message *hello)
{
    struct client_end *end = allocate(1, sizeof *end);
    memcpy(end->channel.room, hello->room, sizeof hello->room);
    struct message fields = {.kind = MESSAGE_OPEN};
    memcpy(fields.address, hello->address, sizeof fields.address);
    end->open = message_create(hello->room, &fields, message_bytes(hello));
    end->next = ends->first;
    ends->first = end;
    map_add(&ends->by_room, end);
    connect_to_owner(ends, end,
                     ends->local->ports.ownership_of(ends->local->ports.context, hello->room));
    return end;
}

static void destroy(struct client_ends *ends, struct client_end *end)
{
    channel_signal(ends->local, &end->channel, (struct message){.kind = MESSAGE_BREAK});
    struct client_end **link = &ends->first;
    while (*link != end) {
        link = &(*link)->next;
    }
    *link = end->next;
    map_remove(&ends->by_room, end);
    message_list_free(&end->held);
    free(end->open);
    free(end->channel.connections);
    free(end);
}

/* Closes every client with the text and the code of `closing`. */
static void close_clients(struct client_ends *ends, struct client_end *end,
                          const struct message *closing)
{
    for (size_t i = 0; i < end->channel.connection_count; i++) {
        const struct message fields = {.kind = MESSAGE_CLOSE,
                                       .connection = end->channel.connections[i],
                                       .code = closing->code};
        ends->local->ports.to_net(
            ends->local->ports.context,
            message_create(end->channel.room, &fields, message_bytes(closing)));
    }
    destroy(ends, end);
}

static void break_channel(struct client_ends *ends, struct client_end *end,
                          const struct error *cause)
{
    struct message *closing = closing_message(end->channel.room, 0, CLOSE_RESTARTING, cause);
    close_clients(ends, end, closing);
    free(closing);
}

static void pass_on(struct client_ends *ends, struct client_end *end, struct message *message)
{
    if (end->channel.is_open) {
        channel_send(ends->local, &end->channel, message);
        free(message);
    } else {
        message_list_add(&end->held, message);
    }
}

void client_ends_from_net(struct client_ends *ends, struct message *message)
{
    struct client_end *end = map_find(&ends->by_room, message->room);
    if (message->kind == MESSAGE_HELLO) {
        end = end != NULL ? end : create(ends, message);
        channel_add(&end->channel, message->connection);
    }
    /* A client of a broken channel may speak before it hears of that. */
    if (end == NULL ||
        (message->connection != 0 && !channel_has(&end->channel, message->connection))) {
        free(message);
        return;
    }
    if (message->kind == MESSAGE_INPUT && end->held.size_bytes > MAX_HELD_BYTES) {
        const struct error error = {"too_fast", "too much was sent before the welcome"};
        ends->local->ports.to_net(
            ends->local->ports.context,
            closing_message(message->room, message->connection, CLOSE_TRY_LATER, &error));
        message->kind = MESSAGE_LEAVE;
    }
    if (message->kind == MESSAGE_LEAVE) {
        channel_remove(&end->channel, message->connection);
    }
    pass_on(ends, end, message);
    if (end->channel.connection_count == 0) {
        destroy(ends, end);
    }
}

static void take_answer(struct client_ends *ends, struct client_end *end,
                        const struct message *answer)
{
    if (answer->ownership.owner == 0) {
        close_clients(ends, end, answer);
    } else if (answer->ownership.owner != end->channel.peer) {
        connect_to_owner(ends, end, answer->ownership);
    } else if (answer->ownership.epoch >= end->channel.epoch) {
        end->channel.is_open = true;
        end->channel.epoch = answer->ownership.epoch;
        while (end->held.first != NULL) {
            pass_on(ends, end, message_list_take(&end->held));
        }
    }
}

void client_ends_from_node(struct client_ends *ends, struct envelope *envelope)
{
    const enum message_kind kind = envelope->message->kind;
    struct client_end *end = map_find(&ends->by_room, envelope->message->room);
    if (end == NULL || end->channel.peer != envelope->sender ||
        end->channel.number != envelope->number) {
        envelope_refuse(ends->local, envelope);
    } else if (!end->channel.is_open) {
        end->channel.silent_heartbeats = 0;
        if (kind == MESSAGE_OPENED) {
            take_answer(ends, end, envelope->message);
        }
    } else if (kind == MESSAGE_BREAK) {
        break_channel(ends, end,
                      envelope->message->code == CLOSE_RESTARTING ? &moved : &unreachable);
    } else if (!channel_receive(&end->channel, envelope)) {
        break_channel(ends, end, &unreachable);
    } else if (kind >= MESSAGE_WELCOME && kind <= MESSAGE_KEYFRAME) {
        ends->local->ports.to_net(ends->local->ports.context, envelope->message);
        envelope->message = NULL;
    }
}

void client_ends_take_ownership(struct client_ends *ends, const char *room,
                                struct ownership ownership)
{
    struct client_end *end = map_find(&ends->by_room, room);
    if (end == NULL || ownership.epoch <= end->channel.epoch) {
        return;
    }
    if (end->channel.is_open) {
        break_channel(ends, end, &moved);
    } else if (node_for(ends, ownership) != end->channel.peer) {
        connect_to_owner(ends, end, ownership);
    }
}

void client_ends_heartbeat(struct client_ends *ends)
{
    for (struct client_end *it = ends->first, *next = NULL; it != NULL; it = next) {
        next = it->next;
        if (channel_is_silent(ends->local, &it->channel,
                              it->channel.is_open ? SILENT_HEARTBEATS : OPENING_HEARTBEATS)) {
            break_channel(ends, it, &unreachable);
        } else if (it->channel.is_open) {
            channel_signal(ends->local, &it->channel, (struct message){.kind = MESSAGE_HEARTBEAT});
        } else {
            ask_to_open(ends, it);
        }
    }
}

/* The network closes the clients itself as it stops. */
void client_ends_close(struct client_ends *ends)
{
    for (struct client_end *it = ends->first, *next = NULL; it != NULL; it = next) {
        next = it->next;
        destroy(ends, it);
    }
}

struct client_ends *client_ends_create(struct local_node *local)
{
    struct client_ends *ends = allocate(1, sizeof *ends);
    ends->local = local;
    ends->by_room = map_by_name();
    return ends;
}

void client_ends_destroy(struct client_ends *ends)
{
    free(ends);
}
