#include "room/cursors.h"

#include "room/journal.h"

enum { CURSOR_GAP_TICKS = TICKS_PER_SECOND / 10 };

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
    const uint64_t tick = world_tick(room->world);
    struct error no_space; /* nobody misses a cursor enough to be told */
    if (tick >= player->next_cursor_tick && journal_check_space(room, &no_space)) {
        player->next_cursor_tick = tick + CURSOR_GAP_TICKS;
        const struct event event = {EVENT_CURSOR, .player = player->number,
                                    .cursor = {(int16_t)x, (int16_t)y}};
        journal_add(room, &event);
    }
    return true;
}
