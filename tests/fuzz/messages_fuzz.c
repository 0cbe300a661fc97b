/* What clients send a room: each input comes as a hello, from a painter, and from a host. */
#include "fuzz_room.h"

void plant_seeds(void)
{
    read_examples("protocol.md", plant);
    read_examples("moderation.md", plant);
    read_examples("undo.md", plant);
}

/* A browser hangs up on a text that is not UTF-8. */
static void check_text(const struct message *message)
{
    if (message->kind == MESSAGE_TEXT ||
        (message->kind == MESSAGE_WELCOME && message->connection == STRANGER)) {
        struct error error;
        cJSON *json = json_parse_object(message_bytes(message), &error);
        assert(json != NULL);
        cJSON_Delete(json);
    }
}

void try_input(struct bytes input)
{
    struct room *room = fuzz_room_open(blank_world(default_rules()));
    fuzz_room_send(room, &(struct message){.kind = MESSAGE_HELLO, .connection = STRANGER}, input);
    fuzz_room_send(room, &(struct message){.kind = MESSAGE_INPUT, .connection = PAINTER}, input);
    fuzz_room_send(room, &(struct message){.kind = MESSAGE_INPUT, .connection = HOST}, input);
    fuzz_room_play(room, 2, check_text);
    fuzz_room_close(room);
}
