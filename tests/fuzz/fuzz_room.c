#include "fuzz_room.h"

struct room *fuzz_room_open(struct world *world)
{
    const struct room_record record = {.name = "fuzz",
                                       .width = FUZZ_WIDTH,
                                       .height = FUZZ_HEIGHT,
                                       .restrictions = {.has_chat = true, .has_controls = true}};
    const struct room_policy policy = {.admin_key = key_hash_of("admin"), .ticks_per_frame = 2};
    struct room *room = room_create(&record, &policy, &(struct secret){0}, world);
    fuzz_room_send(room, &(struct message){.kind = MESSAGE_HELLO, .connection = HOST},
                   bytes_of_string("{\"type\":\"hello\",\"protocol\":1,\"key\":\"admin\"}"));
    fuzz_room_send(room, &(struct message){.kind = MESSAGE_HELLO, .connection = PAINTER},
                   bytes_of_string("{\"type\":\"hello\",\"protocol\":1}"));
    assert(room_player_count(room) == 2);
    return room;
}

static void finish_jobs(struct room *room)
{
    for (struct job *job = NULL; (job = room_take_job(room)) != NULL;) {
        job->run(job);
        job->finish(job);
    }
}

void fuzz_room_close(struct room *room)
{
    room_stop(room);
    finish_jobs(room);
    room_destroy(room);
}

void fuzz_room_send(struct room *room, const struct message *fields, struct bytes text)
{
    struct message *message = message_create("fuzz", fields, text);
    room_receive(room, message);
    free(message);
}

char *with_seq(struct bytes text, int seq)
{
    struct error error;
    cJSON *json = json_parse_object(text, &error);
    cJSON_DeleteItemFromObject(json, "seq");
    json_add_integer(json, "seq", seq);
    char *numbered = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return numbered;
}

void fuzz_room_say(struct room *room, uint64_t connection, struct bytes text)
{
    char *numbered = with_seq(text, 1);
    fuzz_room_send(room, &(struct message){.kind = MESSAGE_INPUT, .connection = connection},
                   bytes_of_string(numbered));
    free(numbered);
}

void fuzz_room_play(struct room *room, int ticks, void (*hear)(const struct message *message))
{
    for (int i = 0; i < ticks && room_wants_ticks(room); i++) {
        room_tick(room);
        finish_jobs(room);
    }
    struct message_list said = {0};
    room_take_messages(room, &said);
    for (struct message *it = NULL; (it = message_list_take(&said)) != NULL; free(it)) {
        hear(it);
    }
}
