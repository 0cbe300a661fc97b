#include "host/cluster/channel.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/search.h"
#include "host/cluster/packets.h"

static bool may_be_lost(enum message_kind kind)
{
    return kind == MESSAGE_FRAME || kind == MESSAGE_KEYFRAME || kind >= MESSAGE_OPEN;
}

static struct buffer *packet_for(struct switchboard *board, uint64_t node)
{
    for (size_t i = 0; i < board->outbox_count; i++) {
        if (board->outboxes[i].node == node) {
            return &board->outboxes[i].packet;
        }
    }
    board->outboxes = reserve(board->outboxes, &board->outbox_capacity, board->outbox_count + 1,
                              sizeof *board->outboxes);
    struct outbox *outbox = &board->outboxes[board->outbox_count++];
    *outbox = (struct outbox){.node = node};
    put_u8(&outbox->packet, PACKET_LETTERS);
    return &outbox->packet;
}

void line_send(struct switchboard *board, struct line *line, const struct message *message)
{
    struct buffer *packet = packet_for(board, line->peer);
    put_string(packet, line->room);
    put_varint(packet, line->number);
    put_u8(packet, !line->is_owners_end);
    put_varint(packet, line->sent);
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
    line->sent += !may_be_lost(message->kind);
}

void line_signal(struct switchboard *board, struct line *line, struct message fields)
{
    line_send(board, line, &fields);
}

bool letter_read(struct reader *reader, struct letter *letter)
{
    struct message fields = {0};
    get_string(reader, fields.room, sizeof fields.room);
    letter->number = get_varint(reader);
    letter->is_for_owner = get_at_most(reader, 1) != 0;
    letter->sent_before = get_varint(reader);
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
    letter->message = message_create(fields.room, &fields, contents);
    return true;
}

bool line_receive(struct line *line, const struct letter *letter)
{
    const bool is_next = letter->sent_before == line->received;
    line->received += !may_be_lost(letter->message->kind);
    line->silent_beats = 0;
    return is_next;
}

bool line_is_silent(const struct switchboard *board, struct line *line, int most_beats)
{
    return line->peer != board->node && ++line->silent_beats > most_beats;
}

static bool is_lower(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

static size_t place_of(const struct line *line, uint64_t connection)
{
    return count_before(&connection, line->connections, line->connection_count, sizeof connection,
                        is_lower);
}

bool line_has(const struct line *line, uint64_t connection)
{
    const size_t place = place_of(line, connection);
    return place < line->connection_count && line->connections[place] == connection;
}

void line_add(struct line *line, uint64_t connection)
{
    const size_t place = place_of(line, connection);
    line->connections = reserve(line->connections, &line->connection_capacity,
                                line->connection_count + 1, sizeof connection);
    uint64_t *slot = &line->connections[place];
    memmove(slot + 1, slot, (line->connection_count++ - place) * sizeof connection);
    *slot = connection;
}

void line_remove(struct line *line, uint64_t connection)
{
    const size_t place = place_of(line, connection);
    uint64_t *slot = &line->connections[place];
    memmove(slot, slot + 1, (--line->connection_count - place) * sizeof connection);
}

void letter_refuse(struct switchboard *board, const struct letter *letter)
{
    struct line line = {
        .peer = letter->sender, .number = letter->number, .is_owners_end = letter->is_for_owner};
    snprintf(line.room, sizeof line.room, "%s", letter->message->room);
    if (letter->message->kind != MESSAGE_BREAK) {
        line_signal(board, &line, (struct message){.kind = MESSAGE_BREAK});
    }
}
