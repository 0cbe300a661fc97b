#include "checked_room.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"

static const struct room_policy policy = {.ticks_per_frame = 2, .max_unsaved_seconds = 3};

static struct room_record first_record(void)
{
    return (struct room_record){.name = "test",
                                .width = TEST_ROOM_SIDE,
                                .height = TEST_ROOM_SIDE,
                                .seed = 1,
                                .host_key = key_hash_of("host")};
}

struct checked_room *checked_room_open(void)
{
    return checked_room_open_with("{\"base\":\"standard\"}", "empty");
}

struct checked_room *checked_room_open_with(const char *pack, const char *scene)
{
    struct checked_room *checked = allocate(1, sizeof *checked);
    checked->oracle.options = (struct world_options){.width = TEST_ROOM_SIDE,
                                                     .height = TEST_ROOM_SIDE,
                                                     .seed = 1,
                                                     .scene = scene,
                                                     .rules = test_rules(pack)};
    const struct room_record record = first_record();
    checked->test.room =
        room_create(&record, &policy, &(struct secret){{0}}, oracle_world(&checked->oracle, 0));
    disk_write(&checked->disk, checked->test.room, SIZE_MAX);
    return checked;
}

static void stop(struct checked_room *checked)
{
    room_stop(checked->test.room);
    test_room_finish_jobs(&checked->test);
    room_destroy(checked->test.room);
    message_list_free(&checked->test.heard);
}

void checked_room_close(struct checked_room *checked)
{
    stop(checked);
    cJSON_Delete(checked->test.last_text);
    disk_free(&checked->disk);
    oracle_free(&checked->oracle);
    free(checked);
}

uint64_t checked_room_now(struct checked_room *checked)
{
    return world_tick(room_world(checked->test.room));
}

void checked_room_join(struct checked_room *checked, int client)
{
    struct client *it = &checked->clients[client];
    char keys[100];
    snprintf(keys, sizeof keys, ",'key':'%s','token':'%s'", client == HOST ? "host" : "",
             it->token);
    it->connection = ++checked->last_connection;
    const cJSON *welcome = test_room_join(&checked->test, it->connection, keys);
    if (strcmp(it->token, text_at(welcome, "token")) != 0) {
        assert_int_equal(oracle_last_seq(&checked->oracle, number_at(welcome, "player")), 0);
    }
    it->player = number_at(welcome, "player");
    it->seq = number_at(welcome, "seq");
    snprintf(it->token, sizeof it->token, "%s", text_at(welcome, "token"));
    assert_true(it->seq >= oracle_last_seq(&checked->oracle, it->player));
}

void checked_room_leave(struct checked_room *checked, int client)
{
    test_room_signal(&checked->test, MESSAGE_LEAVE, checked->clients[client].connection);
    checked->clients[client].connection = 0;
}

void checked_room_say(struct checked_room *checked, int client, const char *format, ...)
{
    struct client *it = &checked->clients[client];
    char members[400];
    char text[sizeof members + 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "{'seq':%d,%s}", ++it->seq, members);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    oracle_add(&checked->oracle, it->player, cJSON_Parse(text), checked_room_now(checked));
    test_room_send(&checked->test, MESSAGE_INPUT, it->connection, "%s", text);
    checked_room_listen(checked);
}

bool checked_room_change_materials(struct checked_room *checked, const char *pack)
{
    struct error error;
    const bool is_changed = room_change_materials(checked->test.room, test_rules(pack), "", &error);
    if (is_changed) {
        oracle_change_materials(&checked->oracle, pack, checked_room_now(checked));
    }
    checked_room_listen(checked);
    return is_changed;
}

/* At once, since the oracle must hear the answer to every request. */
static void bring_back(struct checked_room *checked)
{
    for (int client = 0; client < CLIENT_COUNT; client++) {
        struct client *it = &checked->clients[client];
        if (it->is_sent_away) {
            it->is_sent_away = false;
            checked_room_join(checked, client);
            oracle_withdraw(&checked->oracle, it->player, it->seq);
            checked->return_count++;
        }
    }
}

static void hear(struct checked_room *checked, struct client *client, const cJSON *json)
{
    const char *type = text_at(json, "type");
    if (strcmp(type, "saved") == 0) {
        checked->saved_tick = (uint64_t)number_at(json, "tick");
    } else if (json_member(json, "seq") != NULL) {
        oracle_answer(&checked->oracle, client->player, json);
        checked->done_count += strcmp(type, "done") == 0;
        snprintf(client->answer, sizeof client->answer, "%s",
                 strcmp(type, "error") == 0 ? text_at(json, "code") : type);
    }
}

static void overhear(struct checked_room *checked, const struct message *message)
{
    static const char released[] = "{\"type\":\"released\"";
    if (message->kind == MESSAGE_TEXT && message->size > strlen(released) &&
        memcmp(message->data, released, strlen(released)) == 0) {
        oracle_release(&checked->oracle,
                       cJSON_ParseWithLength((const char *)message->data, message->size));
    }
}

void checked_room_listen(struct checked_room *checked)
{
    struct message_list messages = {0};
    room_take_messages(checked->test.room, &messages);
    for (struct message *it = NULL; (it = message_list_take(&messages)) != NULL;) {
        if (it->connection == 0) {
            overhear(checked, it);
            message_list_add(&checked->test.heard, it);
            continue;
        }
        cJSON *json = cJSON_ParseWithLength((const char *)it->data, it->size);
        for (struct client *client = checked->clients; client < checked->clients + CLIENT_COUNT;
             client++) {
            if (client->connection == it->connection) {
                hear(checked, client, json);
                client->is_sent_away |= it->kind == MESSAGE_CLOSE && it->code == CLOSE_RESTARTING;
            }
        }
        cJSON_Delete(json);
        free(it);
    }
    bring_back(checked);
}

bool checked_room_run_job(struct checked_room *checked)
{
    struct job *job = room_take_job(checked->test.room);
    if (job != NULL) {
        job->run(job);
        job->finish(job);
        checked_room_listen(checked);
    }
    return job != NULL;
}

void checked_room_play(struct checked_room *checked, int ticks)
{
    while (ticks-- > 0) {
        room_tick(checked->test.room);
        test_room_finish_jobs(&checked->test);
        disk_write(&checked->disk, checked->test.room, SIZE_MAX);
        checked_room_listen(checked);
    }
}

void checked_room_settle(struct checked_room *checked)
{
    for (int ticks = 0; !oracle_is_answered(&checked->oracle, 0); ticks++) {
        assert_true(ticks < 1000);
        checked_room_play(checked, 1);
    }
}

void checked_room_crash(struct checked_room *checked)
{
    stop(checked);
    struct room_record record = first_record();
    for (size_t i = 0; i < checked->disk.written_count; i++) {
        const struct bytes text = buffer_bytes(&checked->disk.batches[i]->record);
        struct error error;
        assert_true(text.size == 0 || room_record_read(text, &record, &error));
    }
    const struct secret secret = {{++checked->boot_count}};
    checked->test.room = disk_load(&checked->disk, &record, &policy, &secret);
    assert_true(checked_room_now(checked) >= checked->saved_tick);
    oracle_cut(&checked->oracle, checked_room_now(checked));
    for (int client = 0; client < CLIENT_COUNT; client++) {
        checked->clients[client].connection = 0;
    }
}

void checked_room_check(struct checked_room *checked)
{
    struct world *expected = oracle_world(&checked->oracle, checked_room_now(checked));
    const uint64_t checksum = state_checksum(expected);
    world_destroy(expected);
    assert_int_equal(state_checksum(room_world(checked->test.room)), checksum);
}
