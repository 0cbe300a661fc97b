#include "host/cluster/owner_ends.h"

#include <string.h>

#include "base/memory.h"
#include "net/map.h"
#include "room/room.h"

struct owner_end {
    struct channel channel;
    struct owner_end *next;
    bool watches[STREAM_COUNT];
    bool wants_keyframe[STREAM_COUNT];
};

struct owned_room {
    char name[ROOM_NAME_SIZE];
    struct owned_room *next;
    struct owner_end *first_end; /* it may have none until the next heartbeat */
};

struct owner_ends {
    struct local_node *local;
    struct map by_room;
    struct owned_room *rooms;
};

static void tell_room(struct owner_ends *ends, const struct owned_room *room, struct message fields)
{
    ends->local->ports.to_room(ends->local->ports.context,
                               message_create(room->name, &fields, (struct bytes){0}));
}

static void unwatch(struct owner_ends *ends, struct owned_room *room, struct owner_end *end,
                    enum stream stream)
{
    bool is_last = end->watches[stream];
    end->watches[stream] = end->wants_keyframe[stream] = false;
    for (const struct owner_end *it = room->first_end; it != NULL; it = it->next) {
        is_last &= !it->watches[stream];
    }
    if (is_last) {
        tell_room(ends, room, (struct message){.kind = MESSAGE_UNWATCH, .stream = stream});
    }
}

/* All of its clients leave. With CLOSE_RESTARTING, the other end hears that the room is moving. */
static void break_channel(struct owner_ends *ends, struct owned_room *room, struct owner_end *end,
                          enum close_code code)
{
    channel_signal(ends->local, &end->channel,
                   (struct message){.kind = MESSAGE_BREAK, .code = code});
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        unwatch(ends, room, end, stream);
    }
    for (size_t i = 0; i < end->channel.connection_count; i++) {
        tell_room(
            ends, room,
            (struct message){.kind = MESSAGE_LEAVE, .connection = end->channel.connections[i]});
    }
    struct owner_end **link = &room->first_end;
    while (*link != end) {
        link = &(*link)->next;
    }
    *link = end->next;
    free(end->channel.connections);
    free(end);
}

static struct owner_end *end_to(const struct owned_room *room, uint64_t node)
{
    struct owner_end *it = room != NULL ? room->first_end : NULL;
    while (it != NULL && it->channel.peer != node) {
        it = it->next;
    }
    return it;
}

static struct owner_end *add_end(struct owner_ends *ends, const struct envelope *envelope)
{
    struct owned_room *room = map_find(&ends->by_room, envelope->message->room);
    if (room == NULL) {
        room = allocate(1, sizeof *room);
        memcpy(room->name, envelope->message->room, sizeof room->name);
        room->next = ends->rooms;
        ends->rooms = room;
        map_add(&ends->by_room, room);
    }
    struct owner_end *end = allocate(1, sizeof *end);
    end->channel = (struct channel){
        .peer = envelope->sender, .number = envelope->number, .is_owners_end = true};
    memcpy(end->channel.room, room->name, sizeof room->name);
    end->next = room->first_end;
    return room->first_end = end;
}

/* Whether the room kept up. */
static bool deliver(struct owner_ends *ends, struct envelope *envelope)
{
    struct message *message = envelope->message;
    envelope->message = NULL;
    return ends->local->ports.to_room(ends->local->ports.context, message);
}

/* An OPEN is repeated until it is answered, and the answer may have been lost. */
static void take_open(struct owner_ends *ends, struct owned_room *room, struct owner_end *end,
                      struct envelope *envelope)
{
    const bool is_repeat = end != NULL && end->channel.number == envelope->number;
    if (is_repeat && end->channel.is_open) {
        const struct ownership ownership = {ends->local->number, end->channel.epoch};
        channel_signal(ends->local, &end->channel,
                       (struct message){.kind = MESSAGE_OPENED, .ownership = ownership});
    } else {
        if (end != NULL && !is_repeat) {
            break_channel(ends, room, end, CLOSE_TRY_LATER);
        }
        end = is_repeat ? end : add_end(ends, envelope);
        deliver(ends, envelope);
    }
    end->channel.silent_heartbeats = 0;
}

/* One client cannot be left unread from here, as on a single server, so it is sent away. */
static void take_input(struct owner_ends *ends, struct owned_room *room, struct owner_end *end,
                       struct envelope *envelope)
{
    const uint64_t connection = envelope->message->connection;
    if (channel_has(&end->channel, connection) && !deliver(ends, envelope)) {
        const struct error error = {"too_fast", "the room cannot keep up with what it is sent"};
        struct message *close = closing_message(room->name, connection, CLOSE_TRY_LATER, &error);
        channel_send(ends->local, &end->channel, close);
        free(close);
        channel_remove(&end->channel, connection);
        tell_room(ends, room, (struct message){.kind = MESSAGE_LEAVE, .connection = connection});
    }
}

static void take(struct owner_ends *ends, struct owned_room *room, struct owner_end *end,
                 struct envelope *envelope)
{
    const struct message *message = envelope->message;
    const bool is_known = channel_has(&end->channel, message->connection);
    if (message->kind == MESSAGE_INPUT) {
        take_input(ends, room, end, envelope);
    } else if (message->kind == MESSAGE_HELLO && !is_known) {
        channel_add(&end->channel, message->connection);
        deliver(ends, envelope);
    } else if (message->kind == MESSAGE_LEAVE && is_known) {
        channel_remove(&end->channel, message->connection);
        deliver(ends, envelope);
    } else if (message->kind == MESSAGE_WATCH) {
        end->watches[message->stream] = end->wants_keyframe[message->stream] = true;
        deliver(ends, envelope);
    } else if (message->kind == MESSAGE_UNWATCH) {
        unwatch(ends, room, end, message->stream);
    }
}

void owner_ends_from_node(struct owner_ends *ends, struct envelope *envelope)
{
    struct owned_room *room = map_find(&ends->by_room, envelope->message->room);
    struct owner_end *end = end_to(room, envelope->sender);
    if (envelope->message->kind == MESSAGE_OPEN) {
        take_open(ends, room, end, envelope);
    } else if (end == NULL || end->channel.number != envelope->number) {
        envelope_refuse(ends->local, envelope);
    } else if (envelope->message->kind == MESSAGE_BREAK || !end->channel.is_open ||
               !channel_receive(&end->channel, envelope)) {
        break_channel(ends, room, end, CLOSE_TRY_LATER);
    } else {
        take(ends, room, end, envelope);
    }
}

static void answer_open(struct owner_ends *ends, struct owned_room *room, struct owner_end *end,
                        const struct message *answer)
{
    channel_send(ends->local, &end->channel, answer);
    end->channel.is_open = true;
    end->channel.epoch = answer->ownership.epoch;
    if (answer->ownership.owner != ends->local->number) {
        break_channel(ends, room, end, CLOSE_TRY_LATER);
    }
}

static bool is_for(struct owner_end *end, const struct message *message)
{
    switch (message->kind) {
    case MESSAGE_OPENED:
        return false;
    case MESSAGE_FRAME:
        return end->watches[message->stream];
    case MESSAGE_KEYFRAME: {
        const bool was_wanted = end->wants_keyframe[message->stream];
        end->wants_keyframe[message->stream] = false;
        return was_wanted;
    }
    default:
        return message->connection == 0 ? end->channel.connection_count > 0
                                        : channel_has(&end->channel, message->connection);
    }
}

void owner_ends_from_room(struct owner_ends *ends, const struct message *message)
{
    struct owned_room *room = map_find(&ends->by_room, message->room);
    for (struct owner_end *it = room != NULL ? room->first_end : NULL, *next = NULL; it != NULL;
         it = next) {
        next = it->next;
        if (message->kind == MESSAGE_OPENED && !it->channel.is_open) {
            answer_open(ends, room, it, message);
        } else if (is_for(it, message)) {
            channel_send(ends->local, &it->channel, message);
        }
    }
}

void owner_ends_take_ownership(struct owner_ends *ends, const char *name,
                               struct ownership ownership)
{
    struct owned_room *room = map_find(&ends->by_room, name);
    for (struct owner_end *it = room != NULL ? room->first_end : NULL, *next = NULL; it != NULL;
         it = next) {
        next = it->next;
        if (it->channel.is_open && it->channel.epoch < ownership.epoch) {
            break_channel(ends, room, it, CLOSE_RESTARTING);
        }
    }
}

static void drop_unused_rooms(struct owner_ends *ends)
{
    for (struct owned_room **link = &ends->rooms; *link != NULL;) {
        struct owned_room *room = *link;
        if (room->first_end == NULL) {
            *link = room->next;
            map_remove(&ends->by_room, room);
            free(room);
        } else {
            link = &room->next;
        }
    }
}

void owner_ends_heartbeat(struct owner_ends *ends)
{
    for (struct owned_room *room = ends->rooms; room != NULL; room = room->next) {
        for (struct owner_end *it = room->first_end, *next = NULL; it != NULL; it = next) {
            next = it->next;
            if (channel_is_silent(ends->local, &it->channel, SILENT_HEARTBEATS)) {
                break_channel(ends, room, it, CLOSE_TRY_LATER);
            } else {
                channel_signal(ends->local, &it->channel,
                               (struct message){.kind = MESSAGE_HEARTBEAT});
            }
        }
    }
    drop_unused_rooms(ends);
}

void owner_ends_close(struct owner_ends *ends)
{
    for (struct owned_room *room = ends->rooms; room != NULL; room = room->next) {
        for (struct owner_end *it = room->first_end, *next = NULL; it != NULL; it = next) {
            next = it->next;
            break_channel(ends, room, it, CLOSE_RESTARTING);
        }
    }
    drop_unused_rooms(ends);
}

struct owner_ends *owner_ends_create(struct local_node *local)
{
    struct owner_ends *ends = allocate(1, sizeof *ends);
    ends->local = local;
    ends->by_room = map_by_name();
    return ends;
}

void owner_ends_destroy(struct owner_ends *ends)
{
    free(ends);
}
