/* How long an undo takes to show, in a real room where 30 players keep drawing and undoing. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "eight_painters.h"
#include "live_room.h"
#include "rows.h"
#include "sim/dice.h"

enum {
    CROWD = 30,
    PERIOD_TICKS = 7 * TICKS_PER_SECOND,
    STROKE_TICKS = TICKS_PER_SECOND,
    UNDO_TICK = 5 * TICKS_PER_SECOND, /* from the stroke's start */
    LAST_TICK = 180 * TICKS_PER_SECOND,
    COUNTED_TICKS = 60 * TICKS_PER_SECOND, /* the last of them */
    TARGET_MS = 300,
};

struct crowd {
    struct room *room;
    int tick;
    int sent_ticks[CROWD + 1]; /* of each player's undo that is unanswered, or 0 */
    int waits[CROWD * (LAST_TICK / PERIOD_TICKS + 1)];
    size_t wait_count;
};

static void act(struct crowd *crowd, int player)
{
    const int moment = crowd->tick + dice_below(dice_mix(DEFAULT_SEED, player), PERIOD_TICKS);
    const int phase = moment % PERIOD_TICKS;
    char text[200];
    if (phase < STROKE_TICKS && phase % 2 == 0) {
        const struct point from = eight_painters_place(player, moment / 2);
        const struct point to = eight_painters_place(player, moment / 2 + 1);
        snprintf(text, sizeof text,
                 "{\"type\":\"brush\",\"seq\":%d,\"stroke\":%d,\"material\":\"%s\",\"radius\":%d,"
                 "\"points\":[[%d,%d],[%d,%d]]}",
                 crowd->tick, moment / PERIOD_TICKS, player % 2 == 0 ? "sand" : "water",
                 PAINTER_RADIUS, from.x, from.y, to.x, to.y);
        live_room_send(crowd->room, MESSAGE_INPUT, player, text);
    } else if (phase == UNDO_TICK && crowd->tick > UNDO_TICK && crowd->sent_ticks[player] == 0) {
        snprintf(text, sizeof text, "{\"type\":\"undo\",\"seq\":%d}", crowd->tick);
        live_room_send(crowd->room, MESSAGE_INPUT, player, text);
        crowd->sent_ticks[player] = crowd->tick;
    }
}

static bool starts_with(const struct message *message, const char *text)
{
    return message->size >= strlen(text) && memcmp(message->data, text, strlen(text)) == 0;
}

static void play_tick(struct crowd *crowd)
{
    crowd->tick++;
    for (int player = 1; player <= CROWD; player++) {
        act(crowd, player);
    }
    live_room_tick(crowd->room);
    struct message_list messages = {0};
    room_take_messages(crowd->room, &messages);
    for (struct message *it = NULL; (it = message_list_take(&messages)) != NULL; free(it)) {
        assert(!starts_with(it, "{\"type\":\"error\""));
        if (starts_with(it, "{\"type\":\"done\"")) {
            if (crowd->tick > LAST_TICK - COUNTED_TICKS && crowd->tick <= LAST_TICK) {
                crowd->waits[crowd->wait_count++] = crowd->tick - crowd->sent_ticks[it->connection];
            }
            crowd->sent_ticks[it->connection] = 0;
        }
    }
}

/* The room ticks as often as it would have while the jobs ran. */
static void run_jobs(struct crowd *crowd)
{
    double owed_ticks = 0;
    for (struct job *job = NULL; (job = room_take_job(crowd->room)) != NULL;) {
        const double start = cpu_seconds();
        job->run(job);
        owed_ticks += (cpu_seconds() - start) * TICKS_PER_SECOND;
        while (owed_ticks >= 1) {
            play_tick(crowd);
            owed_ticks--;
        }
        job->finish(job);
    }
}

static int compare_waits(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

struct sample measure_undo_crowd(void)
{
    struct crowd crowd = {.room = live_room_open(create_scene("ecosystem"), CROWD)};
    while (crowd.tick < LAST_TICK) {
        play_tick(&crowd);
        run_jobs(&crowd);
    }
    room_destroy(crowd.room);
    assert(crowd.wait_count > 0);
    qsort(crowd.waits, crowd.wait_count, sizeof *crowd.waits, compare_waits);
    /* A whole tick before the request's turn, and the longest wait for a frame after the swap. */
    const int ticks = 1 + crowd.waits[crowd.wait_count / 2] + TICKS_PER_FRAME;
    return (struct sample){1000.0 * ticks / TICKS_PER_SECOND, TARGET_MS};
}
