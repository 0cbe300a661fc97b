/* What a newcomer costs the owner of a room that has a great many players. */
#include <assert.h>
#include <stdio.h>

#include "live_room.h"
#include "rows.h"

enum { FEW = 1000, MANY = 100000, TIMED_NEWCOMERS = 1000 };

/* As a browser does that has a token from elsewhere: both that and its identity are looked up. */
static void join(struct room *room, int count)
{
    for (int i = 0; i < count; i++) {
        const int connection = room_player_count(room) + 1;
        char hello[200];
        snprintf(hello, sizeof hello,
                 "{\"type\":\"hello\",\"protocol\":1,\"token\":\"old\",\"identity\":\"%020d\"}",
                 connection);
        live_room_send(room, MESSAGE_HELLO, connection, hello);
        assert(room_player_count(room) == connection);
        struct message_list messages = {0};
        room_take_messages(room, &messages);
        message_list_free(&messages);
    }
}

static double time_joining(struct room *room, int present)
{
    join(room, present - room_player_count(room));
    const double start = cpu_seconds();
    join(room, TIMED_NEWCOMERS);
    return 1e6 * (cpu_seconds() - start) / TIMED_NEWCOMERS;
}

struct sample measure_joining(void)
{
    struct room *room = live_room_open(create_world(DEFAULT_WIDTH, DEFAULT_HEIGHT), 0);
    const double among_few = time_joining(room, FEW);
    const struct sample sample = {time_joining(room, MANY), among_few};
    room_destroy(room);
    return sample;
}
