/* Serves a room's requests for an undo, a revert, a rewind or a scene, one rebuild at a time. Each
   is made by jobs while the room plays on, and then put in place within one tick. Undos by
   different players share a rebuild. */
#pragma once

#include "room/journal/log_writer.h"
#include "room/undo/checkpoints.h"

enum { MAX_WAITING_REQUESTS = 64 };

/* It starts with these three set, and the rest zeroes. */
struct restore_queue {
    struct room_context *context;
    struct players *players;
    struct log_writer *log;

    struct restore_request waiting[MAX_WAITING_REQUESTS];
    int waiting_count;
    int begun_count; /* the first of them, which the attempt is at */
    struct attempt *attempt;
    struct checkpoints checkpoints;
};

void restore_queue_free(struct restore_queue *queue);

/* Call it within a tick, once the sender's earlier commands are applied. */
void restore_queue_add(struct restore_queue *queue, const struct player *sender,
                       const struct restore_request *request);

/* Drops the player's requests that have not been begun. */
void restore_queue_withdraw(struct restore_queue *queue, int sender);

/* Call it before a tick's commands, if there are any. */
void restore_queue_prepare(struct restore_queue *queue);

/* Hears of each command as it is logged, so that catching up with the present needs no disk. */
void restore_queue_note_command(struct restore_queue *queue, const struct event *event);

/* Fails the request that has been begun, which may have read a history with commands missing. */
void restore_queue_note_lost_history(struct restore_queue *queue);

/* Has the request that has been begun start again. */
void restore_queue_note_new_materials(struct restore_queue *queue);

/* Call it between ticks. */
void restore_queue_start_next(struct restore_queue *queue);

/* Whether a world is ready to replace this tick's outcome. Commands wait out such a tick. */
bool restore_queue_is_ready(const struct restore_queue *queue);

/* Call it within such a tick, after the step. Gives the world, which the caller then owns. NULL if
   the rebuild has failed after all, which is then answered. */
struct world *restore_queue_take_world(struct restore_queue *queue, enum restore_cause *cause);

/* Once that world is in place: logs the restores, tells everyone, and ends the requests. */
void restore_queue_finish(struct restore_queue *queue);
