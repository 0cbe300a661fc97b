/* One room, as a state machine. It takes messages, ticks and finished jobs, and gives messages and
   jobs. It has no clock, thread or I/O of its own, so a test can drive it as a server does. */
#pragma once

#include "base/message.h"
#include "codec/log/batch.h"
#include "room/context/job.h"
#include "room/context/policy.h"
#include "room/context/record.h"
#include "room/context/text_messages.h"
#include "sim/world.h"
#include "text/json.h"

struct room;

/* Takes the world, whose tick starts the history. `secret` is random. */
struct room *room_create(const struct room_record *record, const struct room_policy *policy,
                         const struct secret *secret, struct world *world);

struct saved_room {
    struct history *history;
    struct saved_player *players; /* by number */
    size_t player_count;
};

/* The room as it stood at the end of its history, with nobody in it. It keeps nothing of `saved`.
   NULL if the history cannot be played. */
struct room *room_load(const struct room_record *record, const struct room_policy *policy,
                       const struct secret *secret, const struct saved_room *saved,
                       struct error *error);

/* For a room that will have no more ticks: its jobs then come to an end soon. */
void room_stop(struct room *room);

/* All of its jobs must have finished. */
void room_destroy(struct room *room);

void room_receive(struct room *room, const struct message *message);

/* A room that nobody is in stands still: it wants no ticks. */
bool room_wants_ticks(const struct room *room);
void room_tick(struct room *room);

/* Takes so many while it wants them, with frames only after the last. Tells how many it took. */
int room_take_ticks(struct room *room, int count);

/* From now on it gets so many ticks a second, so frames that go by the clock come after fewer.
   Everyone hears of `told` if that is new. */
void room_set_pace(struct room *room, int ticks_per_second, struct pace told);

/* Between ticks, completes one more in which the world only goes over to these rules. It is then in
   a batch that is ready to be taken, and counts against the address `payer`. If the table differs,
   every connection is closed. Fails with "not_saving" or "cannot_convert". */
bool room_change_materials(struct room *room, const struct rules *rules, const char *payer,
                           struct error *error);

/* Likewise, for a group that is handed its parent's world, which it takes. From now on `restart`
   returns to that. */
bool room_take_start(struct room *room, struct world *world, const struct room_record *parent,
                     const char *payer, struct error *error);

/* Moves what the room has to say to the end of `messages`. */
void room_take_messages(struct room *room, struct message_list *messages);

/* The next job to run, or NULL. */
struct job *room_take_job(struct room *room);

const struct room_record *room_record(const struct room *room);
struct world *room_world(struct room *room);
int room_player_count(const struct room *room);

/* Of those present, in order of arrival. NULL for a screen, which only watches. */
const char *room_player_name(const struct room *room, int place);
