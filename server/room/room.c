#include "room/room.h"

#include <string.h>

#include "base/memory.h"
#include "room/context/text_messages.h"
#include "room/host_actions.h"

/* Comings and goings wait for a tick to be logged in, and must not pile up for want of one. */
enum { MAX_IDLE_EVENTS = 256 };

struct room *room_allocate(const struct room_record *record, const struct room_policy *policy,
                           const struct secret *secret, struct world *world)
{
    struct room *room = allocate(1, sizeof *room);
    *room = (struct room){.record = *record, .policy = *policy, .secret = *secret, .world = world};
    const int limit = policy->limits.players_per_room;
    room->players.limit = limit > 0 ? limit : DEFAULT_MAX_PLAYERS;
    room->may_have_stray_hands = true;
    return room;
}

struct room *room_create(const struct room_record *record, const struct room_policy *policy,
                         const struct secret *secret, struct world *world)
{
    struct room *room = room_allocate(record, policy, secret, world);
    journal_start(room);
    return room;
}

void room_stop(struct room *room)
{
    room->restores.is_abandoned = true;
}

void room_destroy(struct room *room)
{
    restores_free(&room->restores);
    delta_stream_unwatch(&room->deltas);
    turn_streams_free(room);
    journal_free(&room->journal);
    players_free(&room->players);
    message_list_free(&room->outbox);
    world_destroy(room->world);
    free(room);
}

void room_receive(struct room *room, const struct message *message)
{
    struct player *player = NULL;
    switch (message->kind) {
    case MESSAGE_HELLO:
        handle_hello(room, message);
        break;
    case MESSAGE_INPUT:
        player = players_find_connection(&room->players, message->connection);
        if (player != NULL) {
            handle_input(room, player, message_bytes(message));
        }
        break;
    case MESSAGE_LEAVE:
        handle_leave(room, message->connection);
        break;
    case MESSAGE_WATCH:
        if (message->stream == STREAM_DELTAS) {
            delta_stream_watch(room);
        } else {
            turn_stream_watch(room, message->stream);
        }
        break;
    case MESSAGE_UNWATCH:
        if (message->stream == STREAM_DELTAS) {
            delta_stream_unwatch(&room->deltas);
        } else {
            turn_stream_unwatch(room, message->stream);
        }
        break;
    default:
        break;
    }
}

bool room_wants_ticks(const struct room *room)
{
    return room->players.present_count > 0 || room->players.busy != NULL ||
           room->restores.waiting_count > 0 || room->journal.early_count > MAX_IDLE_EVENTS;
}

void room_tick(struct room *room)
{
    journal_begin_tick(room);
    const bool is_restoring = restores_claim_tick(&room->restores);
    if (is_restoring) {
        turn_streams_publish(room, true); /* the old world's last ticks */
    } else {
        room->deltas.is_owed |= take_turn(room);
    }
    world_step(room->world);
    if (is_restoring) {
        restores_swap(room);
    }
    journal_end_tick(room);
    cursors_tick(room);
    delta_stream_tick(room);
    turn_streams_publish(room, false);
    /* Not straight after a restore, or a run of them could keep commands waiting. */
    if (!is_restoring) {
        restores_start_next(room);
    }
    publish_rules(room);
    publish_roster(room);
}

void room_send(struct room *room, const struct message *fields, struct bytes contents)
{
    message_list_add(&room->outbox, message_create(room->record.name, fields, contents));
}

void room_take_messages(struct room *room, struct message_list *messages)
{
    message_list_move(messages, &room->outbox);
}

void room_add_job(struct room *room, struct job *job)
{
    job->next = room->jobs;
    room->jobs = job;
}

struct job *room_take_job(struct room *room)
{
    struct job *job = room->jobs;
    if (job != NULL) {
        room->jobs = job->next;
    }
    return job;
}

const struct room_record *room_record(const struct room *room)
{
    return &room->record;
}

struct world *room_world(struct room *room)
{
    return room->world;
}

int room_player_count(const struct room *room)
{
    return (int)room->players.present_count;
}

bool room_name_is_valid(const char *name)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return length > 0 && length < ROOM_NAME_SIZE && name[length] == '\0';
}
