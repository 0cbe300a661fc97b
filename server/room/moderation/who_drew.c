#include "room/moderation/who_drew.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/log/log_cursor.h"
#include "room/journal/live_history.h"
#include "room/moderation/roster.h"
#include "room/players/identity.h"
#include "room/players/rate_limits.h"
#include "sim/commands/spec.h"

enum {
    USUAL_RADIUS = 8,
    MAX_SEARCHES = 4,
    MAX_AUTHORS = 100,
    ROUND_TICKS = 30 * TICKS_PER_SECOND, /* a room can stop between two rounds */
};

struct author {
    int player;
    bool has_cleared; /* those commands are counted apart, as a host's Clear is no drawing */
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

struct search {
    struct job job;
    struct who_drew *who; /* for the room's thread alone */
    uint64_t connection;
    int64_t seq;
    bool wants_people;
    int width;
    int height;
    struct spot spot;
    struct log_cursor cursor;
    uint64_t next_tick;
    int64_t unpaid_events;
    bool has_failed;
    struct error error;
    struct author authors[MAX_AUTHORS]; /* latest first */
    int author_count;
};

static void compare_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct spot *spot = (struct spot *)visitor;
    const int dx = clamp_int(spot->x, first, last) - spot->x;
    const int dy = y - spot->y;
    spot->is_touched |= dx * dx + dy * dy <= spot->radius * spot->radius;
}

static bool touches_spot(struct search *it, const struct command *command)
{
    const struct command_spec *spec = command_spec(command);
    const struct point cell = {(int16_t)it->spot.x, (int16_t)it->spot.y};
    it->spot.is_touched = spec->may_have_reached != NULL &&
                          spec->may_have_reached(command, cell, (uint8_t)it->spot.material);
    command_footprint(command, it->width, it->height, &it->spot.visitor);
    return it->spot.is_touched;
}

static bool is_clear(const struct search *it, const struct command *command)
{
    const struct rect_command *rect = &command->rect;
    return command->type == COMMAND_RECT && rect->paint.material == EMPTY && rect->corner.x <= 0 &&
           rect->corner.y <= 0 && rect->corner.x + rect->width >= it->width &&
           rect->corner.y + rect->height >= it->height;
}

static void note_author(struct search *it, int player, bool has_cleared, uint64_t tick)
{
    int place = 0;
    while (place < it->author_count &&
           (it->authors[place].player != player || it->authors[place].has_cleared != has_cleared)) {
        place++;
    }
    struct author author = {.player = player, .has_cleared = has_cleared, .first_tick = tick};
    if (place < it->author_count) {
        author = it->authors[place];
    } else {
        place = min_int(place, MAX_AUTHORS - 1);
        it->author_count = place + 1;
    }
    author.last_tick = tick;
    author.command_count++;
    memmove(it->authors + 1, it->authors, (size_t)place * sizeof author);
    it->authors[0] = author;
}

static bool has_more(const struct search *it)
{
    return !it->has_failed && it->next_tick <= it->cursor.history->last_tick;
}

static void run_round(struct job *job)
{
    struct search *it = (struct search *)job;
    const struct event *event = &it->cursor.event;
    for (int i = 0; i < ROUND_TICKS && has_more(it); i++, it->next_tick++) {
        enum reading reading = READ_OK;
        while ((reading = log_cursor_peek(&it->cursor, it->next_tick, &it->error)) == READ_OK) {
            if (event->kind == EVENT_COMMAND && touches_spot(it, &event->command)) {
                note_author(it, event->player, is_clear(it, &event->command), it->next_tick);
            }
            log_cursor_advance(&it->cursor);
            it->unpaid_events++;
        }
        it->has_failed = reading == READ_FAILED;
    }
}

/* One entry of the answer. */
struct listed_author {
    const struct player *player;
    struct author sum;
};

static bool shares_entry(const struct search *it, const struct player *a, const struct player *b)
{
    return a == b || (it->wants_people && person_id(a) != 0 && person_id(a) == person_id(b));
}

/* Gives their count. The latest come first. */
static int list_authors(const struct search *it, struct listed_author listed[MAX_AUTHORS])
{
    int count = 0;
    for (int i = 0; i < it->author_count; i++) {
        const struct author *author = &it->authors[i];
        const struct player *player = players_find_number(it->who->players, author->player);
        if (player == NULL || (author->has_cleared && player->role == ROLE_HOST)) {
            continue;
        }
        int place = 0;
        while (place < count && !shares_entry(it, listed[place].player, player)) {
            place++;
        }
        if (place == count) {
            listed[count++] = (struct listed_author){player, *author};
            continue;
        }
        struct author *sum = &listed[place].sum;
        sum->command_count += author->command_count;
        if (author->first_tick < sum->first_tick) {
            sum->first_tick = author->first_tick;
        }
    }
    return count;
}

static cJSON *answer_of(const struct search *it)
{
    cJSON *json = text_answer("who", it->seq);
    json_add_integer(json, "x", it->spot.x);
    json_add_integer(json, "y", it->spot.y);
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    struct listed_author listed[MAX_AUTHORS];
    const int count = list_authors(it, listed);
    for (int i = 0; i < count; i++) {
        cJSON *entry = cJSON_CreateObject();
        if (it->wants_people) {
            describe_person(entry, it->who->players, listed[i].player);
        } else {
            describe_player(entry, listed[i].player);
        }
        json_add_integer(entry, "tick", (int64_t)listed[i].sum.last_tick);
        json_add_integer(entry, "first_tick", (int64_t)listed[i].sum.first_tick);
        json_add_integer(entry, "commands", listed[i].sum.command_count);
        cJSON_AddItemToArray(list, entry);
    }
    return json;
}

static void finish_round(struct job *job)
{
    struct search *it = (struct search *)job;
    struct who_drew *who = it->who;
    struct player *asker = players_find_connection(who->players, it->connection);
    if (asker != NULL && !who->context->is_stopping) {
        pay_for_question(who->context, asker, it->unpaid_events);
        it->unpaid_events = 0;
        if (has_more(it)) {
            context_add_job(who->context, job);
            return;
        }
        if (it->has_failed) {
            send_error(who->context, asker, it->seq, &it->error);
        } else {
            send_text(who->context, it->connection, answer_of(it));
        }
    }
    struct history *history = it->cursor.history;
    log_cursor_free(&it->cursor);
    history->close(history);
    free(it);
    who->search_count--;
}

static bool read_spot(struct world *world, const cJSON *json, struct spot *spot,
                      struct error *error)
{
    static const char *const keys[] = {"type", "seq", "x", "y", "radius", "people", NULL};
    const struct picture *picture = world_picture(world);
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

bool who_drew_ask(struct who_drew *who, const struct player_input *input, struct error *error)
{
    struct spot spot = {.visitor = {compare_run}, .radius = USUAL_RADIUS};
    bool wants_people = false;
    if (!read_spot(who->context->world, input->json, &spot, error) ||
        !json_bool(input->json, "people", &wants_people, error) ||
        !check_question(who->context, input->sender, error)) {
        return false;
    }
    if (who->search_count >= MAX_SEARCHES) {
        return FAIL(error, "too_fast", "%d such questions are open already: wait for an answer",
                    MAX_SEARCHES);
    }
    who->search_count++;
    struct history *history = live_history_open(who->log);
    const bool is_long = history->last_tick > history->first_tick + REVERT_REACH_TICKS;
    struct search *it = allocate(1, sizeof *it);
    *it = (struct search){
        .job = {.run = run_round, .finish = finish_round},
        .who = who,
        .connection = input->sender->connection,
        .seq = input->seq,
        .wants_people = wants_people,
        .width = who->context->record.width,
        .height = who->context->record.height,
        .spot = spot,
        .cursor.history = history,
        .next_tick = is_long ? history->last_tick - REVERT_REACH_TICKS : history->first_tick + 1,
    };
    context_add_job(who->context, &it->job);
    return true;
}
