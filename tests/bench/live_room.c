#include "live_room.h"

#include <stdio.h>
#include <stdlib.h>

#include "eight_painters.h"
#include "measure.h"
#include "room/journal.h"

void live_room_send(struct room *room, enum message_kind kind, int connection, const char *text)
{
    const struct message fields = {.kind = kind, .connection = (uint64_t)connection};
    struct message *message = message_create("bench", &fields, bytes_of_string(text));
    room_receive(room, message);
    free(message);
}

static void paint(struct room *room, int painter, uint64_t tick)
{
    struct command command;
    if (eight_painters_command(room_world(room), painter, tick, &command)) {
        const struct brush_command *it = &command.brush;
        char text[200];
        snprintf(text, sizeof text,
                 "{\"type\":\"brush\",\"seq\":%d,\"material\":\"%s\",\"radius\":%d,"
                 "\"points\":[[%d,%d],[%d,%d]]}",
                 (int)tick, world_materials(room_world(room))[it->paint.material].name, it->radius,
                 it->points[0].x, it->points[0].y, it->points[1].x, it->points[1].y);
        live_room_send(room, MESSAGE_INPUT, painter + 1, text);
    }
}

void live_room_paint(struct room *room)
{
    for (int painter = 0; painter < PAINTER_COUNT; painter++) {
        paint(room, painter, world_tick(room_world(room)) + 1);
    }
}

void live_room_tick(struct room *room)
{
    const double start = cpu_seconds();
    room_tick(room);
    journal_note_cost(room, (uint64_t)((cpu_seconds() - start) * 1e9));
}

struct room *live_room_open(struct world *world, int player_count)
{
    const struct picture *picture = world_picture(world);
    const struct room_record record = {.width = picture->width, .height = picture->height};
    const struct room_policy policy = {.ticks_per_frame = TICKS_PER_FRAME,
                                       .limits.players_per_room = MAX_PLAYERS};
    struct room *room = room_create(&record, &policy, &(struct secret){{0}}, world);
    for (int connection = 1; connection <= player_count; connection++) {
        live_room_send(room, MESSAGE_HELLO, connection, "{\"type\":\"hello\",\"protocol\":1}");
    }
    return room;
}
