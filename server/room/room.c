#include "room/room.h"

#include <string.h>

#include "base/memory.h"
#include "room/host_actions.h"
#include "room/input.h"
#include "room/joining.h"
#include "room/restoring.h"
#include "room/state.h"
#include "room/turn.h"
#include "sim/conversion.h"

struct room *room_create(const struct room_record *record, const struct room_policy *policy,
                         const struct secret *secret, struct world *world)
{
    struct room *room = room_allocate(record, policy, secret, world);
    log_writer_start(&room->log);
    return room;
}

void room_stop(struct room *room)
{
    room->context.is_stopping = true;
}

void room_destroy(struct room *room)
{
    restore_queue_free(&room->restores);
    delta_stream_unwatch(&room->deltas);
    turn_stream_unwatch(&room->turns);
    log_writer_free(&room->log);
    players_free(&room->players);
    message_list_free(&room->context.outbox);
    buffer_free(&room->context.materials_json);
    world_destroy(room->context.world);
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
            delta_stream_watch(&room->deltas);
        } else {
            turn_stream_watch(&room->turns);
        }
        break;
    case MESSAGE_UNWATCH:
        if (message->stream == STREAM_DELTAS) {
            delta_stream_unwatch(&room->deltas);
        } else {
            turn_stream_unwatch(&room->turns);
        }
        break;
    default:
        break;
    }
}

bool room_wants_ticks(const struct room *room)
{
    return !room_is_idle(room);
}

static void end_tick(struct room *room, bool has_frames)
{
    log_writer_end_tick(&room->log, room_is_idle(room));
    cursors_tick(&room->cursors);
    if (has_frames) {
        delta_stream_tick(&room->deltas);
        turn_stream_publish(&room->turns, false);
    }
    reading_feed_tick(&room->readings);
}

static void take_tick(struct room *room, bool has_frames)
{
    log_writer_begin_tick(&room->log);
    const bool is_restoring = restore_queue_is_ready(&room->restores);
    if (is_restoring) {
        turn_stream_publish(&room->turns, true); /* the old world's last ticks */
    } else {
        room->deltas.is_owed |= take_turn(room);
    }
    world_step(room->context.world);
    if (is_restoring) {
        replace_world(room);
    }
    end_tick(room, has_frames);
    /* Not straight after a restore, or a run of them could keep commands waiting. */
    if (!is_restoring) {
        restore_queue_start_next(&room->restores);
    }
    publish_restrictions(room);
    player_list_publish(&room->player_list, &room->context, &room->players);
}

void room_tick(struct room *room)
{
    take_tick(room, true);
}

int room_take_ticks(struct room *room, int count)
{
    int taken = 0;
    while (taken < count && room_wants_ticks(room)) {
        take_tick(room, ++taken == count);
    }
    return taken;
}

void room_set_pace(struct room *room, int ticks_per_second, struct pace told)
{
    struct room_context *context = &room->context;
    context->ticks_per_second = ticks_per_second;
    if (told.ticks_per_second != context->told_pace.ticks_per_second ||
        told.cause != context->told_pace.cause) {
        context->told_pace = told;
        send_pace(context, 0);
    }
}

bool room_change_materials(struct room *room, const struct rules *rules, const char *payer,
                           struct error *error)
{
    struct world *world = check_saving(&room->log.unsaved, error)
                              ? world_convert(room->context.world, rules, error)
                              : NULL;
    if (world == NULL) {
        return false;
    }
    log_writer_begin_tick(&room->log);
    turn_stream_publish(&room->turns, true);
    replace_materials(room, world, payer);
    end_tick(room, true);
    return true;
}

bool room_take_start(struct room *room, struct world *world, const struct room_record *parent,
                     const char *payer, struct error *error)
{
    if (!check_saving(&room->log.unsaved, error)) {
        world_destroy(world);
        return false;
    }
    log_writer_begin_tick(&room->log);
    turn_stream_publish(&room->turns, true);
    memcpy(room->context.record.hinted_scene, parent->hinted_scene, SCENE_NAME_SIZE);
    replace_start(room, world, payer);
    end_tick(room, true);
    log_writer_flush(&room->log);
    return true;
}

void room_take_messages(struct room *room, struct message_list *messages)
{
    message_list_move(messages, &room->context.outbox);
}

struct job *room_take_job(struct room *room)
{
    struct job *job = room->context.jobs;
    if (job != NULL) {
        room->context.jobs = job->next;
    }
    return job;
}

const struct room_record *room_record(const struct room *room)
{
    return &room->context.record;
}

struct world *room_world(struct room *room)
{
    return room->context.world;
}

int room_player_count(const struct room *room)
{
    return (int)room->players.present_count;
}

const char *room_player_name(const struct room *room, int place)
{
    const struct player *player = room->players.present[place].player;
    return player->is_watching ? NULL : player->name;
}
