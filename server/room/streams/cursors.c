#include "room/streams/cursors.h"

#include <string.h>

#include "codec/command_bytes.h"
#include "room/journal.h"
#include "room/state.h"

enum {
    CURSOR_GAP_TICKS = TICKS_PER_SECOND / 10,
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

void cursors_hide(struct room *room, const struct player *player)
{
    const int place = place_of(&room->cursors, player);
    if (place != NO_PLACE) {
        free_place(&room->cursors, place);
    }
}

static void move_cursor(struct room *room, const struct player *player, struct point at)
{
    if (at.x < 0 || at.y < 0 || at.x >= room->record.width || at.y >= room->record.height) {
        cursors_hide(room, player);
        return;
    }
    struct live_cursors *live = &room->cursors;
    const uint64_t now = world_tick(room->world);
    const int own = place_of(live, player);
    const int place = own != NO_PLACE ? own : make_place(live, now);
    if (place != NO_PLACE) {
        struct cursor *cursor = &live->shown.list[place];
        *cursor = (struct cursor){.player = player->number, .at = at};
        memcpy(cursor->name, player->name, sizeof cursor->name);
        live->active_ticks[place] = now;
    }
}

void cursors_follow_command(struct room *room, const struct player *player,
                            const struct command *command)
{
    struct point at;
    if (player->connection != 0 && command_last_point(command, &at)) {
        move_cursor(room, player, at);
    }
}

void cursors_tick(struct room *room)
{
    for (int i = room->cursors.shown.count; i-- > 0;) {
        if (world_tick(room->world) - room->cursors.active_ticks[i] >= IDLE_TICKS) {
            free_place(&room->cursors, i);
        }
    }
}

void cursors_put_news(const struct room *room, struct sent_cursors *stream, struct buffer *body)
{
    const uint64_t now = world_tick(room->world);
    if (now < stream->next_tick) {
        return;
    }
    const size_t size_before = body->size;
    frame_put_cursors(body, &stream->sent, &room->cursors.shown);
    if (body->size > size_before) {
        *stream = (struct sent_cursors){room->cursors.shown, now + CURSOR_GAP_TICKS};
    }
}

static bool read_coordinate(const cJSON *json, const char *key, int *value, struct error *error)
{
    return json_require(json, key, error) &&
           json_int(json, key, -MAX_COORDINATE, MAX_COORDINATE, value, error);
}

bool handle_cursor(struct room *room, struct player *player, const cJSON *json, struct error *error)
{
    int x = 0;
    int y = 0;
    if (!read_coordinate(json, "x", &x, error) || !read_coordinate(json, "y", &y, error)) {
        return false;
    }
    if (player_role(player) == ROLE_VIEWER) {
        return true;
    }
    const struct point at = {(int16_t)x, (int16_t)y};
    move_cursor(room, player, at);
    if (room->cursors.shown.count == MAX_CURSORS && place_of(&room->cursors, player) == NO_PLACE) {
        return true; /* what nobody saw is not worth the history's space */
    }
    const uint64_t tick = world_tick(room->world);
    struct error no_space; /* nobody misses a cursor enough to be told */
    if (tick >= player->next_cursor_tick && journal_check_space(room, &no_space)) {
        player->next_cursor_tick = tick + CURSOR_GAP_TICKS;
        journal_add(room, &(struct event){EVENT_CURSOR, .player = player->number, .cursor = at});
    }
    return true;
}
