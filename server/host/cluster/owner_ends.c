/* The owner's ends of a room's lines: a branch for each node that has clients in it. To the room
   they all look like one network. */
#include <string.h>

#include "base/memory.h"
#include "host/cluster/channel.h"
#include "room/room.h"

struct branch {
    struct line line;
    struct branch *next;
    bool watches[STREAM_COUNT];
    bool wants_keyframe[STREAM_COUNT];
};

struct hub {
    char room[ROOM_NAME_SIZE];
    struct hub *next;
    struct branch *branches; /* it may have none until the next beat */
};

static void tell_room(struct switchboard *board, const struct hub *hub, struct message fields)
{
    board->ports.to_room(board->ports.context,
                         message_create(hub->room, &fields, (struct bytes){0}));
}

static void unwatch(struct switchboard *board, struct hub *hub, struct branch *branch,
                    enum stream stream)
{
    bool is_last = branch->watches[stream];
    branch->watches[stream] = branch->wants_keyframe[stream] = false;
    for (const struct branch *it = hub->branches; it != NULL; it = it->next) {
        is_last &= !it->watches[stream];
    }
    if (is_last) {
        tell_room(board, hub, (struct message){.kind = MESSAGE_UNWATCH, .stream = stream});
    }
}

/* All of its clients leave. With CLOSE_RESTARTING, the other end hears that the room is moving. */
static void cut(struct switchboard *board, struct hub *hub, struct branch *branch,
                enum close_code code)
{
    line_signal(board, &branch->line, (struct message){.kind = MESSAGE_BREAK, .code = code});
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        unwatch(board, hub, branch, stream);
    }
    for (size_t i = 0; i < branch->line.connection_count; i++) {
        tell_room(
            board, hub,
            (struct message){.kind = MESSAGE_LEAVE, .connection = branch->line.connections[i]});
    }
    struct branch **link = &hub->branches;
    while (*link != branch) {
        link = &(*link)->next;
    }
    *link = branch->next;
    free(branch->line.connections);
    free(branch);
}

static struct branch *branch_to(const struct hub *hub, uint64_t node)
{
    struct branch *it = hub != NULL ? hub->branches : NULL;
    while (it != NULL && it->line.peer != node) {
        it = it->next;
    }
    return it;
}

static struct branch *grow(struct switchboard *board, const struct letter *letter)
{
    struct hub *hub = map_find(&board->hub_table, letter->message->room);
    if (hub == NULL) {
        hub = allocate(1, sizeof *hub);
        memcpy(hub->room, letter->message->room, sizeof hub->room);
        hub->next = board->hubs;
        board->hubs = hub;
        map_add(&board->hub_table, hub);
    }
    struct branch *branch = allocate(1, sizeof *branch);
    branch->line =
        (struct line){.peer = letter->sender, .number = letter->number, .is_owners_end = true};
    memcpy(branch->line.room, hub->room, sizeof hub->room);
    branch->next = hub->branches;
    return hub->branches = branch;
}

/* Whether the room kept up. */
static bool deliver(struct switchboard *board, struct letter *letter)
{
    struct message *message = letter->message;
    letter->message = NULL;
    return board->ports.to_room(board->ports.context, message);
}

/* An OPEN is repeated until it is answered, and the answer may have been lost. */
static void take_open(struct switchboard *board, struct hub *hub, struct branch *branch,
                      struct letter *letter)
{
    const bool is_repeat = branch != NULL && branch->line.number == letter->number;
    if (is_repeat && branch->line.is_open) {
        const struct ownership ownership = {board->node, branch->line.epoch};
        line_signal(board, &branch->line,
                    (struct message){.kind = MESSAGE_OPENED, .ownership = ownership});
    } else {
        if (branch != NULL && !is_repeat) {
            cut(board, hub, branch, CLOSE_TRY_LATER);
        }
        branch = is_repeat ? branch : grow(board, letter);
        deliver(board, letter);
    }
    branch->line.silent_beats = 0;
}

/* One client cannot be left unread from here, as on a single server, so it is sent away. */
static void take_input(struct switchboard *board, struct hub *hub, struct branch *branch,
                       struct letter *letter)
{
    const uint64_t connection = letter->message->connection;
    if (line_has(&branch->line, connection) && !deliver(board, letter)) {
        const struct error error = {"too_fast", "the room cannot keep up with what it is sent"};
        struct message *close = closing_message(hub->room, connection, CLOSE_TRY_LATER, &error);
        line_send(board, &branch->line, close);
        free(close);
        line_remove(&branch->line, connection);
        tell_room(board, hub, (struct message){.kind = MESSAGE_LEAVE, .connection = connection});
    }
}

static void take(struct switchboard *board, struct hub *hub, struct branch *branch,
                 struct letter *letter)
{
    const struct message *message = letter->message;
    const bool is_known = line_has(&branch->line, message->connection);
    if (message->kind == MESSAGE_INPUT) {
        take_input(board, hub, branch, letter);
    } else if (message->kind == MESSAGE_HELLO && !is_known) {
        line_add(&branch->line, message->connection);
        deliver(board, letter);
    } else if (message->kind == MESSAGE_LEAVE && is_known) {
        line_remove(&branch->line, message->connection);
        deliver(board, letter);
    } else if (message->kind == MESSAGE_WATCH) {
        branch->watches[message->stream] = branch->wants_keyframe[message->stream] = true;
        deliver(board, letter);
    } else if (message->kind == MESSAGE_UNWATCH) {
        unwatch(board, hub, branch, message->stream);
    }
}

void hub_from_node(struct switchboard *board, struct letter *letter)
{
    struct hub *hub = map_find(&board->hub_table, letter->message->room);
    struct branch *branch = branch_to(hub, letter->sender);
    if (letter->message->kind == MESSAGE_OPEN) {
        take_open(board, hub, branch, letter);
    } else if (branch == NULL || branch->line.number != letter->number) {
        letter_refuse(board, letter);
    } else if (letter->message->kind == MESSAGE_BREAK || !branch->line.is_open ||
               !line_receive(&branch->line, letter)) {
        cut(board, hub, branch, CLOSE_TRY_LATER);
    } else {
        take(board, hub, branch, letter);
    }
}

static void answer_open(struct switchboard *board, struct hub *hub, struct branch *branch,
                        const struct message *answer)
{
    line_send(board, &branch->line, answer);
    branch->line.is_open = true;
    branch->line.epoch = answer->ownership.epoch;
    if (answer->ownership.owner != board->node) {
        cut(board, hub, branch, CLOSE_TRY_LATER);
    }
}

static bool is_for(struct branch *branch, const struct message *message)
{
    switch (message->kind) {
    case MESSAGE_OPENED:
        return false;
    case MESSAGE_FRAME:
        return branch->watches[message->stream];
    case MESSAGE_KEYFRAME: {
        const bool was_wanted = branch->wants_keyframe[message->stream];
        branch->wants_keyframe[message->stream] = false;
        return was_wanted;
    }
    default:
        return message->connection == 0 ? branch->line.connection_count > 0
                                        : line_has(&branch->line, message->connection);
    }
}

void hub_from_room(struct switchboard *board, const struct message *message)
{
    struct hub *hub = map_find(&board->hub_table, message->room);
    for (struct branch *it = hub != NULL ? hub->branches : NULL, *next = NULL; it != NULL;
         it = next) {
        next = it->next;
        if (message->kind == MESSAGE_OPENED && !it->line.is_open) {
            answer_open(board, hub, it, message);
        } else if (is_for(it, message)) {
            line_send(board, &it->line, message);
        }
    }
}

void hub_learn(struct switchboard *board, const char *room, struct ownership ownership)
{
    struct hub *hub = map_find(&board->hub_table, room);
    for (struct branch *it = hub != NULL ? hub->branches : NULL, *next = NULL; it != NULL;
         it = next) {
        next = it->next;
        if (it->line.is_open && it->line.epoch < ownership.epoch) {
            cut(board, hub, it, CLOSE_RESTARTING);
        }
    }
}

static void drop_bare_hubs(struct switchboard *board)
{
    for (struct hub **link = &board->hubs; *link != NULL;) {
        struct hub *hub = *link;
        if (hub->branches == NULL) {
            *link = hub->next;
            map_remove(&board->hub_table, hub);
            free(hub);
        } else {
            link = &hub->next;
        }
    }
}

void hubs_beat(struct switchboard *board)
{
    for (struct hub *hub = board->hubs; hub != NULL; hub = hub->next) {
        for (struct branch *it = hub->branches, *next = NULL; it != NULL; it = next) {
            next = it->next;
            if (line_is_silent(board, &it->line, SILENT_BEATS)) {
                cut(board, hub, it, CLOSE_TRY_LATER);
            } else {
                line_signal(board, &it->line, (struct message){.kind = MESSAGE_BEAT});
            }
        }
    }
    drop_bare_hubs(board);
}

void hubs_close(struct switchboard *board)
{
    for (struct hub *hub = board->hubs; hub != NULL; hub = hub->next) {
        for (struct branch *it = hub->branches, *next = NULL; it != NULL; it = next) {
            next = it->next;
            cut(board, hub, it, CLOSE_RESTARTING);
        }
    }
    drop_bare_hubs(board);
}
