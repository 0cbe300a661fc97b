/* What clients send a room. Each line of an input comes as a hello, from a painter, and from a
   host, and is followed by a tick. An input that ends in a line break then has the room's
   materials changed. */
#include <string.h>

#include "base/memory.h"
#include "fuzz_room.h"

enum { MOST_LINES = 4 };

static void plant_numbered(struct bytes example)
{
    char *text = with_seq(example, 1);
    plant(bytes_of_string(text));
    free(text);
}

static void plant_conversations(void)
{
    static const char *const conversations[] = {
        "{'type':'copy','x':10,'y':4,'w':25,'h':20}",
        "{'type':'outline','of':{'type':'loosen','x':36,'y':10}}",
        "{'type':'outline','of':{'type':'fix','x':16,'y':8}}",
        "{'type':'say','text':'Hello'}\n{'type':'unsay','id':1}",
        "{'type':'blast','seq':1,'x':32,'y':11,'must_change':true}\n{'type':'undo','seq':2}",
        "{'type':'loosen','seq':1,'x':36,'y':10}\n{'type':'who','x':36,'y':10}",
        "{'type':'grab','seq':1,'x':20,'y':9}\n{'type':'drag','seq':2,'x':9,'y':9}\n",
        "{'type':'room','budget':90,'barred':['fish']}\n{'type':'blast','seq':1,'x':9,'y':9}\n",
        "{'type':'room','regions':[{'x':0,'y':0,'w':9,'h':9}]}\n{'type':'clear_readings','seq':1}",
        "{'type':'set','seq':1,'paused':true,'steps':1}\n{'type':'rewind','seq':2,'tick':0}",
    };
    for (size_t i = 0; i < COUNT_OF(conversations); i++) {
        char *text = with_double_quotes(conversations[i]);
        plant(bytes_of_string(text));
        free(text);
    }
}

void plant_seeds(void)
{
    read_commands(plant_numbered);
    read_examples("docs/protocol.md", plant_numbered);
    read_examples("docs/moderation.md", plant_numbered);
    read_examples("docs/undo.md", plant_numbered);
    plant_conversations();
}

/* A browser hangs up on a text that is not UTF-8. */
static void check_text(const struct message *message)
{
    if (message->kind == MESSAGE_TEXT ||
        (message->kind == MESSAGE_WELCOME && message->connection >= STRANGER)) {
        struct error error;
        cJSON *json = json_parse_object(message_bytes(message), &error);
        assert(json != NULL);
        cJSON_Delete(json);
    }
}

static struct bytes take_line(struct reader *in)
{
    const uint8_t *end = memchr(in->rest.data, '\n', in->rest.size);
    const struct bytes line =
        get_bytes(in, end != NULL ? (size_t)(end - in->rest.data) : in->rest.size);
    (void)get_bytes(in, end != NULL);
    return line;
}

void try_input(struct bytes input)
{
    struct room *room = fuzz_room_open(lively_world());
    struct reader in = {.rest = input};
    for (int i = 0; i < MOST_LINES && in.rest.size > 0; i++) {
        const struct bytes line = take_line(&in);
        fuzz_room_send(room, &(struct message){.kind = MESSAGE_HELLO, .connection = STRANGER + i},
                       line);
        fuzz_room_send(room, &(struct message){.kind = MESSAGE_INPUT, .connection = PAINTER}, line);
        fuzz_room_send(room, &(struct message){.kind = MESSAGE_INPUT, .connection = HOST}, line);
        fuzz_room_play(room, 1, check_text);
    }
    if (input.size > 0 && input.data[input.size - 1] == '\n') {
        struct error error;
        (void)room_change_materials(room, classic_rules(), "", &error);
    }
    fuzz_room_play(room, 2, check_text);
    fuzz_room_close(room);
}
