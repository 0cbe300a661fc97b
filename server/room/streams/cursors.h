/* Where players point, for those who watch. */
#pragma once

#include "codec/frame/frame_cursors.h"
#include "room/context/context.h"
#include "room/players/players.h"

enum { CURSOR_GAP_TICKS = TICKS_PER_SECOND / 10 };

/* Those of the players who were active last. */
struct live_cursors {
    const struct room_context *context;
    struct cursors shown;
    uint64_t active_ticks[MAX_CURSORS];
};

/* What the watchers of one stream know. */
struct sent_cursors {
    struct cursors sent;
    uint64_t next_tick;
};

/* A point outside the world hides the cursor. */
void cursors_move(struct live_cursors *live, const struct player *player, struct point at);

/* Whether others have all of the places. */
bool cursors_are_full_without(const struct live_cursors *live, const struct player *player);

/* Whoever draws is pointing there, and need not say so. */
void cursors_follow_command(struct live_cursors *live, const struct player *player,
                            const struct command *command);

void cursors_hide(struct live_cursors *live, const struct player *player);

/* Hides those that have lain still for long. */
void cursors_tick(struct live_cursors *live);

/* Writes the cursors section, if they have changed and the last was not too recent. */
void cursors_put_changes(const struct live_cursors *live, struct sent_cursors *stream,
                         struct buffer *body);
