#include "room/streams/cursors.h"

#include <string.h>

#include "codec/command_bytes.h"

enum {

    IDLE_TICKS = 5 * TICKS_PER_SECOND,
    /* A cursor keeps its place while it moves, or in a crowd they would all flicker. */
    KEPT_TICKS = TICKS_PER_SECOND,
    NO_PLACE = -1,
};

static int place_of(const struct live_cursors *live, const struct player *player)
{
    for (int i = 0; i < live->shown.count; i++) {
        if (live->shown.list[i].player == player->number) {
            return i;
        }
    }
    return NO_PLACE;
}

static int make_place(struct live_cursors *live, uint64_t now)
{
    if (live->shown.count < MAX_CURSORS) {
        return live->shown.count++;
    }
    int stillest = 0;
    for (int i = 1; i < MAX_CURSORS; i++) {
        if (live->active_ticks[i] < live->active_ticks[stillest]) {
            stillest = i;
        }
    }
    return now - live->active_ticks[stillest] >= KEPT_TICKS ? stillest : NO_PLACE;
}

static void free_place(struct live_cursors *live, int place)
{
    const int last = --live->shown.count;
    live->shown.list[place] = live->shown.list[last];
    live->active_ticks[place] = live->active_ticks[last];
}

void cursors_hide(struct live_cursors *live, const struct player *player)
{
    const int place = place_of(live, player);
    if (place != NO_PLACE) {
        free_place(live, place);
    }
}

void cursors_move(struct live_cursors *live, const struct player *player, struct point at)
{
    if (at.x < 0 || at.y < 0 || at.x >= live->context->record.width ||
        at.y >= live->context->record.height) {
        cursors_hide(live, player);
        return;
    }

    const uint64_t now = world_tick(live->context->world);
    const int own = place_of(live, player);
    const int place = own != NO_PLACE ? own : make_place(live, now);
    if (place != NO_PLACE) {
        struct cursor *cursor = &live->shown.list[place];
        *cursor = (struct cursor){.player = player->number, .at = at};
        memcpy(cursor->name, player->name, sizeof cursor->name);
        live->active_ticks[place] = now;
    }
}

void cursors_follow_command(struct live_cursors *live, const struct player *player,
                            const struct command *command)
{
    struct point at;
    if (player->connection != 0 && command_last_point(command, &at)) {
        cursors_move(live, player, at);
    }
}

void cursors_tick(struct live_cursors *live)
{
    for (int i = live->shown.count; i-- > 0;) {
        if (world_tick(live->context->world) - live->active_ticks[i] >= IDLE_TICKS) {
            free_place(live, i);
        }
    }
}

void cursors_put_changes(const struct live_cursors *live, struct sent_cursors *stream,
                         struct buffer *body)
{
    const uint64_t now = world_tick(live->context->world);
    if (now < stream->next_tick) {
        return;
    }
    const size_t size_before = body->size;
    frame_put_cursors(body, &stream->sent, &live->shown);
    if (body->size > size_before) {
        *stream = (struct sent_cursors){live->shown,
                                        now + ticks_at_pace(live->context, CURSOR_GAP_TICKS)};
    }
}

bool cursors_are_full_without(const struct live_cursors *live, const struct player *player)
{
    return live->shown.count == MAX_CURSORS && place_of(live, player) == NO_PLACE;
}
