#include "party.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "codec/snapshot/snapshot.h"
#include "text/pack.h"

static const struct room_policy policy = {.ticks_per_frame = 2, .max_unsaved_seconds = 3};

static struct room_record first_record(void)
{
    return (struct room_record){.name = "test",
                                .width = STAGE_SIDE,
                                .height = STAGE_SIDE,
                                .seed = 1,
                                .host_key = key_hash_of("host")};
}

struct party *party_open(void)
{
    struct error error;
    struct party *party = allocate(1, sizeof *party);
    party->rules = pack_compile(NULL, &error);
    party->ledger.options = (struct world_options){
        .width = STAGE_SIDE, .height = STAGE_SIDE, .seed = 1, .rules = party->rules};
    const struct room_record record = first_record();
    party->stage.room =
        room_create(&record, &policy, &(struct secret){{0}}, ledger_world(&party->ledger, 0));
    disk_write(&party->disk, party->stage.room, SIZE_MAX);
    return party;
}

static void stop(struct party *party)
{
    room_stop(party->stage.room);
    stage_finish_jobs(&party->stage);
    room_destroy(party->stage.room);
    message_list_free(&party->stage.heard);
}

void party_close(struct party *party)
{
    stop(party);
    cJSON_Delete(party->stage.last_text);
    disk_free(&party->disk);
    ledger_free(&party->ledger);
    free(party->rules);
    free(party);
}

uint64_t party_now(struct party *party)
{
    return world_tick(room_world(party->stage.room));
}

void party_join(struct party *party, int guest)
{
    struct guest *it = &party->guests[guest];
    char keys[100];
    snprintf(keys, sizeof keys, ",'key':'%s','token':'%s'", guest == HOST ? "host" : "", it->token);
    it->connection = ++party->last_connection;
    const cJSON *welcome = stage_join(&party->stage, it->connection, keys);
    if (strcmp(it->token, text_at(welcome, "token")) != 0) {
        assert_int_equal(ledger_last_seq(&party->ledger, number_at(welcome, "player")), 0);
    }
    it->player = number_at(welcome, "player");
    it->seq = number_at(welcome, "seq");
    snprintf(it->token, sizeof it->token, "%s", text_at(welcome, "token"));
    assert_true(it->seq >= ledger_last_seq(&party->ledger, it->player));
}

void party_leave(struct party *party, int guest)
{
    stage_signal(&party->stage, MESSAGE_LEAVE, party->guests[guest].connection);
    party->guests[guest].connection = 0;
}

void party_say(struct party *party, int guest, const char *format, ...)
{
    struct guest *it = &party->guests[guest];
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
    ledger_add(&party->ledger, it->player, cJSON_Parse(text), party_now(party));
    stage_send(&party->stage, MESSAGE_INPUT, it->connection, "%s", text);
    party_listen(party);
}

static void hear(struct party *party, struct guest *guest, const cJSON *json)
{
    const char *type = text_at(json, "type");
    if (strcmp(type, "saved") == 0) {
        party->saved_tick = (uint64_t)number_at(json, "tick");
    } else if (json_member(json, "seq") != NULL) {
        ledger_answer(&party->ledger, guest->player, json);
        party->done_count += strcmp(type, "done") == 0;
        snprintf(guest->answer, sizeof guest->answer, "%s",
                 strcmp(type, "error") == 0 ? text_at(json, "code") : type);
    }
}

void party_listen(struct party *party)
{
    struct message_list messages = {0};
    room_take_messages(party->stage.room, &messages);
    for (struct message *it = NULL; (it = message_list_take(&messages)) != NULL;) {
        if (it->connection == 0) {
            message_list_add(&party->stage.heard, it);
            continue;
        }
        cJSON *json = cJSON_ParseWithLength((const char *)it->data, it->size);
        for (struct guest *guest = party->guests; guest < party->guests + GUEST_COUNT; guest++) {
            if (guest->connection == it->connection) {
                hear(party, guest, json);
            }
        }
        cJSON_Delete(json);
        free(it);
    }
}

bool party_run_job(struct party *party)
{
    struct job *job = room_take_job(party->stage.room);
    if (job != NULL) {
        job->run(job);
        job->finish(job, party->stage.room);
        party_listen(party);
    }
    return job != NULL;
}

void party_play(struct party *party, int ticks)
{
    while (ticks-- > 0) {
        room_tick(party->stage.room);
        stage_finish_jobs(&party->stage);
        disk_write(&party->disk, party->stage.room, SIZE_MAX);
        party_listen(party);
    }
}

void party_settle(struct party *party)
{
    for (int ticks = 0; !ledger_is_answered(&party->ledger, 0); ticks++) {
        assert_true(ticks < 1000);
        party_play(party, 1);
    }
}

void party_crash(struct party *party)
{
    stop(party);
    struct room_record record = first_record();
    for (size_t i = 0; i < party->disk.written_count; i++) {
        const struct bytes text = buffer_bytes(&party->disk.batches[i]->record);
        struct error error;
        assert_true(text.size == 0 || room_record_read(text, &record, &error));
    }
    const struct secret secret = {{++party->boot_count}};
    party->stage.room = disk_load(&party->disk, &record, &policy, &secret);
    assert_true(party_now(party) >= party->saved_tick);
    ledger_cut(&party->ledger, party_now(party));
    for (int guest = 0; guest < GUEST_COUNT; guest++) {
        party->guests[guest].connection = 0;
    }
}

void party_check(struct party *party)
{
    struct world *expected = ledger_world(&party->ledger, party_now(party));
    const uint64_t checksum = state_checksum(expected);
    world_destroy(expected);
    assert_int_equal(state_checksum(room_world(party->stage.room)), checksum);
}
