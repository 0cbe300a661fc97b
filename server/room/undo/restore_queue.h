/* Serves a room's requests for an undo, a revert, a rewind or a scene, one at a time. Each is
   rebuilt by jobs while the room plays on, and then put in place within one tick. */
#pragma once

#include "room/players/restore_request.h"
#include "room/undo/checkpoints.h"

enum { MAX_WAITING_REQUESTS = 64 };

struct player;

struct restores {
    struct request waiting[MAX_WAITING_REQUESTS];
    int waiting_count;
    struct attempt *attempt; /* at the first of them */
    struct checkpoints checkpoints;
    bool is_abandoned; /* the job that is out is the last */
};

void restores_free(struct restores *restores);

/* Call it within a tick, once the sender's earlier commands are applied. */
void restores_add(struct room *room, const struct player *sender, const struct request *request);

/* Drops the player's requests that have not been begun. */
void restores_withdraw(struct restores *restores, int sender);

/* Call it before a tick's commands, if there are any. */
void restores_prepare(struct restores *restores, struct world *world);

/* Hears of what the room logs, so that catching up with the present needs no disk. */
void restores_note(struct restores *restores, const struct event *event);

/* Whether this tick's outcome will be replaced. Commands wait out such a tick. */
bool restores_claim_tick(const struct restores *restores);

/* Call it within a claimed tick, after the step. */
void restores_swap(struct room *room);

/* Call it between ticks. */
void restores_start_next(struct room *room);
