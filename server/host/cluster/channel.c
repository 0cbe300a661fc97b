#include "host/cluster/channel.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/search.h"

static bool may_be_lost(enum message_kind kind)
{
    return kind == MESSAGE_FRAME || kind == MESSAGE_KEYFRAME || kind >= MESSAGE_OPEN;
}

void channel_send(struct local_node *local, struct channel *channel, const struct message *message)
{
    struct buffer *packet = local_node_packet_for(local, channel->peer);
    put_string(packet, channel->room);
    put_varint(packet, channel->number);
    put_u8(packet, !channel->is_owners_end);
    put_varint(packet, channel->sent);
    put_u8(packet, (uint8_t)message->kind);
    put_u64(packet, message->connection);
    put_string(packet, message->address);
    put_u8(packet, (uint8_t)message->stream);
    put_varint(packet, message->code);
    put_varint(packet, message->tick);
    put_varint(packet, message->span);
    put_varint(packet, message->ownership.owner);
    put_varint(packet, message->ownership.epoch);
    put_varint(packet, message->size);
    put_bytes(packet, message->data, message->size);
    channel->sent += !may_be_lost(message->kind);
}

void channel_signal(struct local_node *local, struct channel *channel, struct message fields)
{
    channel_send(local, channel, &fields);
}

bool envelope_read(struct reader *reader, struct envelope *envelope)
{
    struct message fields = {0};
    get_string(reader, fields.room, sizeof fields.room);
    envelope->number = get_varint(reader);
    envelope->is_for_owner = get_at_most(reader, 1) != 0;
    envelope->sent_before = get_varint(reader);
    fields.kind = (enum message_kind)get_at_most(reader, MESSAGE_BREAK);
    fields.connection = get_u64(reader);
    get_string(reader, fields.address, sizeof fields.address);
    fields.stream = (enum stream)get_at_most(reader, STREAM_OFF);
    fields.code = (enum close_code)get_at_most(reader, CLOSE_TRY_LATER);
    fields.tick = get_varint(reader);
    fields.span = get_varint(reader);
    fields.ownership.owner = get_varint(reader);
    fields.ownership.epoch = get_varint(reader);
    const struct bytes contents = get_bytes(reader, get_varint(reader));
    const bool is_of_stream = fields.kind == MESSAGE_WATCH || fields.kind == MESSAGE_UNWATCH ||
                              fields.kind == MESSAGE_FRAME || fields.kind == MESSAGE_KEYFRAME;
    if (reader->failed || (is_of_stream && fields.stream == STREAM_OFF)) {
        return false;
    }
    envelope->message = message_create(fields.room, &fields, contents);
    return true;
}

bool channel_receive(struct channel *channel, const struct envelope *envelope)
{
    const bool is_next = envelope->sent_before == channel->received;
    channel->received += !may_be_lost(envelope->message->kind);
    channel->silent_heartbeats = 0;
    return is_next;
}

bool channel_is_silent(const struct local_node *local, struct channel *channel, int most_heartbeats)
{
    return channel->peer != local->number && ++channel->silent_heartbeats > most_heartbeats;
}

static bool is_lower(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

static size_t place_of(const struct channel *channel, uint64_t connection)
{
    return count_before(&connection, channel->connections, channel->connection_count,
                        sizeof connection, is_lower);
}

bool channel_has(const struct channel *channel, uint64_t connection)
{
    const size_t place = place_of(channel, connection);
    return place < channel->connection_count && channel->connections[place] == connection;
}

void channel_add(struct channel *channel, uint64_t connection)
{
    const size_t place = place_of(channel, connection);
    channel->connections = reserve(channel->connections, &channel->connection_capacity,
                                   channel->connection_count + 1, sizeof connection);
    uint64_t *slot = &channel->connections[place];
    memmove(slot + 1, slot, (channel->connection_count++ - place) * sizeof connection);
    *slot = connection;
}

void channel_remove(struct channel *channel, uint64_t connection)
{
    const size_t place = place_of(channel, connection);
    uint64_t *slot = &channel->connections[place];
    memmove(slot, slot + 1, (--channel->connection_count - place) * sizeof connection);
}

void envelope_refuse(struct local_node *local, const struct envelope *envelope)
{
    struct channel channel = {.peer = envelope->sender,
                              .number = envelope->number,
                              .is_owners_end = envelope->is_for_owner};
    snprintf(channel.room, sizeof channel.room, "%s", envelope->message->room);
    if (envelope->message->kind != MESSAGE_BREAK) {
        channel_signal(local, &channel, (struct message){.kind = MESSAGE_BREAK});
    }
}
