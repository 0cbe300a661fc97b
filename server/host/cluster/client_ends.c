/* The clients' end of a line. It asks whoever is thought to own the room to open it, or this node
   if nobody is, and holds its clients' messages until the true owner has. */
#include <string.h>

#include "base/memory.h"
#include "host/cluster/channel.h"
#include "room/room.h"

enum {
    /* Outlasts a dead owner's lease, so that those who come meanwhile need not come again. */
    OPENING_BEATS = SILENT_BEATS + 2,
    MAX_HELD_BYTES = 4 << 20,
};

struct tether {
    struct line line;
    struct tether *next;
    char address[ADDRESS_SIZE]; /* of its first client, who answers for loading the room */
    struct message_list held;
};

static const struct error moved = {"room_moved", "the room is moving to another server"};
static const struct error unreachable = {"relay_failed",
                                         "the server that runs this room cannot be reached"};

static void ask_to_open(struct switchboard *board, struct tether *tether)
{
    struct message fields = {.kind = MESSAGE_OPEN};
    memcpy(fields.address, tether->address, sizeof fields.address);
    line_signal(board, &tether->line, fields);
}

static uint64_t node_for(const struct switchboard *board, struct ownership ownership)
{
    return ownership.owner != 0 ? ownership.owner : board->node;
}

static void aim(struct switchboard *board, struct tether *tether, struct ownership ownership)
{
    tether->line.peer = node_for(board, ownership);
    tether->line.epoch = ownership.epoch;
    tether->line.number = ++board->last_line_number;
    tether->line.silent_beats = 0;
    ask_to_open(board, tether);
}

static struct tether *create(struct switchboard *board, const struct message *hello)
{
    struct tether *tether = allocate(1, sizeof *tether);
    memcpy(tether->line.room, hello->room, sizeof hello->room);
    memcpy(tether->address, hello->address, sizeof hello->address);
    tether->next = board->tethers;
    board->tethers = tether;
    map_add(&board->tether_table, tether);
    aim(board, tether, board->ports.ownership_of(board->ports.context, hello->room));
    return tether;
}

static void destroy(struct switchboard *board, struct tether *tether)
{
    line_signal(board, &tether->line, (struct message){.kind = MESSAGE_BREAK});
    struct tether **link = &board->tethers;
    while (*link != tether) {
        link = &(*link)->next;
    }
    *link = tether->next;
    map_remove(&board->tether_table, tether);
    message_list_free(&tether->held);
    free(tether->line.connections);
    free(tether);
}

/* Closes every client with the text and the code of `farewell`. */
static void dismiss(struct switchboard *board, struct tether *tether,
                    const struct message *farewell)
{
    for (size_t i = 0; i < tether->line.connection_count; i++) {
        const struct message fields = {.kind = MESSAGE_CLOSE,
                                       .connection = tether->line.connections[i],
                                       .code = farewell->code};
        board->ports.to_net(board->ports.context,
                            message_create(tether->line.room, &fields, message_bytes(farewell)));
    }
    destroy(board, tether);
}

static void snap(struct switchboard *board, struct tether *tether, const struct error *cause)
{
    struct message *farewell = closing_message(tether->line.room, 0, CLOSE_RESTARTING, cause);
    dismiss(board, tether, farewell);
    free(farewell);
}

static void pass_on(struct switchboard *board, struct tether *tether, struct message *message)
{
    if (tether->line.is_open) {
        line_send(board, &tether->line, message);
        free(message);
    } else {
        message_list_add(&tether->held, message);
    }
}

void tether_from_net(struct switchboard *board, struct message *message)
{
    struct tether *tether = map_find(&board->tether_table, message->room);
    if (message->kind == MESSAGE_HELLO) {
        tether = tether != NULL ? tether : create(board, message);
        line_add(&tether->line, message->connection);
    }
    /* A client of a broken line may speak before it hears of that. */
    if (tether == NULL ||
        (message->connection != 0 && !line_has(&tether->line, message->connection))) {
        free(message);
        return;
    }
    if (message->kind == MESSAGE_INPUT && tether->held.size_bytes > MAX_HELD_BYTES) {
        const struct error error = {"too_fast", "too much was sent before the welcome"};
        board->ports.to_net(
            board->ports.context,
            closing_message(message->room, message->connection, CLOSE_TRY_LATER, &error));
        message->kind = MESSAGE_LEAVE;
    }
    if (message->kind == MESSAGE_LEAVE) {
        line_remove(&tether->line, message->connection);
    }
    pass_on(board, tether, message);
    if (tether->line.connection_count == 0) {
        destroy(board, tether);
    }
}

static void take_answer(struct switchboard *board, struct tether *tether,
                        const struct message *answer)
{
    if (answer->ownership.owner == 0) {
        dismiss(board, tether, answer);
    } else if (answer->ownership.owner != tether->line.peer) {
        aim(board, tether, answer->ownership);
    } else if (answer->ownership.epoch >= tether->line.epoch) {
        tether->line.is_open = true;
        tether->line.epoch = answer->ownership.epoch;
        while (tether->held.first != NULL) {
            pass_on(board, tether, message_list_take(&tether->held));
        }
    }
}

void tether_from_node(struct switchboard *board, struct letter *letter)
{
    const enum message_kind kind = letter->message->kind;
    struct tether *tether = map_find(&board->tether_table, letter->message->room);
    if (tether == NULL || tether->line.peer != letter->sender ||
        tether->line.number != letter->number) {
        letter_refuse(board, letter);
    } else if (!tether->line.is_open) {
        tether->line.silent_beats = 0;
        if (kind == MESSAGE_OPENED) {
            take_answer(board, tether, letter->message);
        }
    } else if (kind == MESSAGE_BREAK) {
        snap(board, tether, letter->message->code == CLOSE_RESTARTING ? &moved : &unreachable);
    } else if (!line_receive(&tether->line, letter)) {
        snap(board, tether, &unreachable);
    } else if (kind >= MESSAGE_WELCOME && kind <= MESSAGE_KEYFRAME) {
        board->ports.to_net(board->ports.context, letter->message);
        letter->message = NULL;
    }
}

void tether_learn(struct switchboard *board, const char *room, struct ownership ownership)
{
    struct tether *tether = map_find(&board->tether_table, room);
    if (tether == NULL || ownership.epoch <= tether->line.epoch) {
        return;
    }
    if (tether->line.is_open) {
        snap(board, tether, &moved);
    } else if (node_for(board, ownership) != tether->line.peer) {
        aim(board, tether, ownership);
    }
}

void tethers_beat(struct switchboard *board)
{
    for (struct tether *it = board->tethers, *next = NULL; it != NULL; it = next) {
        next = it->next;
        if (line_is_silent(board, &it->line, it->line.is_open ? SILENT_BEATS : OPENING_BEATS)) {
            snap(board, it, &unreachable);
        } else if (it->line.is_open) {
            line_signal(board, &it->line, (struct message){.kind = MESSAGE_BEAT});
        } else {
            ask_to_open(board, it);
        }
    }
}

/* The network closes the clients itself as it stops. */
void tethers_close(struct switchboard *board)
{
    for (struct tether *it = board->tethers, *next = NULL; it != NULL; it = next) {
        next = it->next;
        destroy(board, it);
    }
}
