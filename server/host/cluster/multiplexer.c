#include "base/memory.h"
#include "host/cluster/channel.h"

struct switchboard *switchboard_create(uint64_t node, const struct switchboard_ports *ports)
{
    struct switchboard *board = allocate(1, sizeof *board);
    board->node = node;
    board->ports = *ports;
    board->tether_table = board->hub_table = map_by_name();
    return board;
}

void switchboard_destroy(struct switchboard *board)
{
    switchboard_flush(board);
    hubs_close(board);
    tethers_close(board);
    switchboard_flush(board);
    free(board->outboxes);
    free(board);
}

void switchboard_from_net(struct switchboard *board, struct message *message)
{
    tether_from_net(board, message);
}

void switchboard_from_room(struct switchboard *board, struct message *message)
{
    if (message->kind == MESSAGE_OWNERSHIP) {
        switchboard_flush(board); /* the old ownership's last words */
        hub_learn(board, message->room, message->ownership);
        tether_learn(board, message->room, message->ownership);
    } else {
        hub_from_room(board, message);
    }
    free(message);
}

/* Either end may keep a letter's message, and then leaves NULL in its place. */
void switchboard_from_node(struct switchboard *board, uint64_t node, struct bytes letters)
{
    struct reader reader = {.rest = letters};
    for (struct letter letter = {.sender = node}; letter_read(&reader, &letter);) {
        if (letter.is_for_owner) {
            hub_from_node(board, &letter);
        } else {
            tether_from_node(board, &letter);
        }
        free(letter.message);
    }
}

void switchboard_beat(struct switchboard *board)
{
    hubs_beat(board);
    tethers_beat(board);
}

void switchboard_flush(struct switchboard *board)
{
    while (board->outbox_count > 0) {
        struct outbox it = board->outboxes[--board->outbox_count];
        if (it.node == board->node) {
            switchboard_from_node(board, it.node,
                                  (struct bytes){it.packet.data + 1, it.packet.size - 1});
        } else {
            board->ports.to_node(board->ports.context, it.node, buffer_bytes(&it.packet));
        }
        buffer_free(&it.packet);
    }
}
