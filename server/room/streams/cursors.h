/* Where players point: live for those who watch, and in the log for replays. */
#pragma once

#include "codec/frame/frame_cursors.h"
#include "text/json.h"

struct player;
struct room;

/* Those of the players who were active last. */
struct live_cursors {
    struct cursors shown;
    uint64_t active_ticks[MAX_CURSORS];
};

/* What the watchers of one stream know. */
struct sent_cursors {
    struct cursors sent;
    uint64_t next_tick;
};

/* Takes a `cursor` message. The log leaves out one that comes too soon after the player's last. */
bool handle_cursor(struct room *room, struct player *player, const cJSON *json,
                   struct error *error);

/* Whoever draws is pointing there, and need not say so. */
void cursors_follow_command(struct room *room, const struct player *player,
                            const struct command *command);

void cursors_hide(struct room *room, const struct player *player);

/* Hides those that have lain still for long. */
void cursors_tick(struct room *room);

/* Writes the cursors section, if they have changed and the last was not too recent. */
void cursors_put_news(const struct room *room, struct sent_cursors *stream, struct buffer *body);
