/* Who drew here. Jobs read it from the log, so it costs nothing until it is asked, and a restart
   forgets none of it. */
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/log/log_cursor.h"
#include "room/context/text_messages.h"
#include "room/host_actions.h"
#include "sim/commands/footprint.h"

enum {
    USUAL_RADIUS = 8,
    MAX_INQUIRIES = 4,
    MAX_SUSPECTS = 100,
    ROUND_TICKS = 30 * TICKS_PER_SECOND, /* a room can stop between two rounds */
};

struct suspect {
    int player;
    uint64_t first_tick;
    uint64_t last_tick;
    int64_t command_count;
};

struct spot {
    struct run_visitor visitor;
    int x;
    int y;
    int radius;
    int material; /* what lies there now */
    bool is_touched;
};

struct inquiry {
    struct job job;
    uint64_t connection;
    int64_t seq;
    int width;
    int height;
    struct spot spot;
    struct log_cursor cursor;
    uint64_t next_tick;
    bool has_failed;
    struct error error;
    struct suspect suspects[MAX_SUSPECTS]; /* latest first */
    int suspect_count;
};

static void compare_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct spot *spot = (struct spot *)visitor;
    const int dx = clamp_int(spot->x, first, last) - spot->x;
    const int dy = y - spot->y;
    spot->is_touched |= dx * dx + dy * dy <= spot->radius * spot->radius;
}

/* How far a fill spread is not in the log, so it is blamed where its material lies in its reach. */
static bool may_have_flooded(const struct spot *spot, const struct fill_command *fill)
{
    return fill->material == spot->material &&
           max_int(abs(fill->at.x - spot->x), abs(fill->at.y - spot->y)) <= fill->reach;
}

static bool touches_spot(struct inquiry *it, const struct command *command)
{
    it->spot.is_touched =
        command->type == COMMAND_FILL && may_have_flooded(&it->spot, &command->fill);
    command_footprint(command, it->width, it->height, &it->spot.visitor);
    return it->spot.is_touched;
}

static void note_suspect(struct inquiry *it, int player, uint64_t tick)
{
    int place = 0;
    while (place < it->suspect_count && it->suspects[place].player != player) {
        place++;
    }
    struct suspect suspect = {.player = player, .first_tick = tick};
    if (place < it->suspect_count) {
        suspect = it->suspects[place];
    } else {
        place = min_int(place, MAX_SUSPECTS - 1);
        it->suspect_count = place + 1;
    }
    suspect.last_tick = tick;
    suspect.command_count++;
    memmove(it->suspects + 1, it->suspects, (size_t)place * sizeof suspect);
    it->suspects[0] = suspect;
}

static bool has_more(const struct inquiry *it)
{
    return !it->has_failed && it->next_tick <= it->cursor.history->last_tick;
}

static void run_round(struct job *job)
{
    struct inquiry *it = (struct inquiry *)job;
    const struct event *event = &it->cursor.event;
    for (int i = 0; i < ROUND_TICKS && has_more(it); i++, it->next_tick++) {
        enum reading reading = READ_OK;
        while ((reading = log_cursor_peek(&it->cursor, it->next_tick, &it->error)) == READ_OK) {
            if (event->kind == EVENT_COMMAND && touches_spot(it, &event->command)) {
                note_suspect(it, event->player, it->next_tick);
            }
            log_cursor_advance(&it->cursor);
        }
        it->has_failed = reading == READ_FAILED;
    }
}

static cJSON *findings(const struct room *room, const struct inquiry *it)
{
    cJSON *json = answer_notice("who", it->seq);
    json_add_integer(json, "x", it->spot.x);
    json_add_integer(json, "y", it->spot.y);
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    for (int i = 0; i < it->suspect_count; i++) {
        const struct suspect *suspect = &it->suspects[i];
        const struct player *player = players_find_number(&room->players, suspect->player);
        if (player != NULL) {
            cJSON *entry = cJSON_CreateObject();
            describe_player(entry, player);
            json_add_integer(entry, "tick", (int64_t)suspect->last_tick);
            json_add_integer(entry, "first_tick", (int64_t)suspect->first_tick);
            json_add_integer(entry, "commands", suspect->command_count);
            cJSON_AddItemToArray(list, entry);
        }
    }
    return json;
}

static void finish_round(struct job *job, struct room *room)
{
    struct inquiry *it = (struct inquiry *)job;
    const struct player *asker = players_find_connection(&room->players, it->connection);
    if (asker != NULL && !room->restores.is_abandoned) {
        if (has_more(it)) {
            room_add_job(room, job);
            return;
        }
        if (it->has_failed) {
            send_error(room, asker, it->seq, &it->error);
        } else {
            send_notice(room, it->connection, findings(room, it));
        }
    }
    struct history *history = it->cursor.history;
    log_cursor_free(&it->cursor);
    history->close(history);
    free(it);
    room->inquiry_count--;
}

static bool read_spot(struct room *room, const cJSON *json, struct spot *spot, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "x", "y", "radius", NULL};
    const struct picture *picture = world_picture(room->world);
    if (!json_only_keys(json, keys, error) || !json_require(json, "x", error) ||
        !json_require(json, "y", error) ||
        !json_int(json, "x", 0, picture->width - 1, &spot->x, error) ||
        !json_int(json, "y", 0, picture->height - 1, &spot->y, error) ||
        !json_int(json, "radius", 0, MAX_BRUSH_RADIUS, &spot->radius, error)) {
        return false;
    }
    spot->material = picture->cells[spot->y * picture->width + spot->x];
    return true;
}

bool obey_who(struct room *room, const struct order *order, struct error *error)
{
    struct spot spot = {.visitor = {compare_run}, .radius = USUAL_RADIUS};
    if (!read_spot(room, order->json, &spot, error)) {
        return false;
    }
    if (room->inquiry_count >= MAX_INQUIRIES) {
        return FAIL(error, "too_fast", "%d such questions are open already: wait for an answer",
                    MAX_INQUIRIES);
    }
    room->inquiry_count++;
    struct history *history = journal_open_history(room);
    const bool is_long = history->last_tick > history->first_tick + REVERT_REACH_TICKS;
    struct inquiry *it = allocate(1, sizeof *it);
    *it = (struct inquiry){
        .job = {.run = run_round, .finish = finish_round},
        .connection = order->sender->connection,
        .seq = order->seq,
        .width = room->record.width,
        .height = room->record.height,
        .spot = spot,
        .cursor.history = history,
        .next_tick = is_long ? history->last_tick - REVERT_REACH_TICKS : history->first_tick + 1,
    };
    room_add_job(room, &it->job);
    return true;
}
