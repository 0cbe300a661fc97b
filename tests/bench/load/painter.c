#include "painter.h"

#include <stdio.h>

#include "base/memory.h"
#include "eight_painters.h"
#include "sim/dice.h"

/* Strokes come 30 a second on average, but unevenly, or they would always meet the same part of the
   server's tick. */
enum { LEAST_GAP_US = 23333, GAP_RANGE_US = 20000 };

bool painter_paint(struct painter *painter, struct websocket *websocket, double now_ms)
{
    if (now_ms < painter->next_ms) {
        return true;
    }
    const uint32_t index = (uint32_t)painter->sent++;
    const int gap_us = LEAST_GAP_US + dice_below(dice_mix(painter->seed, index), GAP_RANGE_US);
    painter->next_ms = (index == 0 ? now_ms : painter->next_ms) + gap_us / 1000.0;
    painter->strokes =
        reserve(painter->strokes, &painter->capacity, painter->sent, sizeof *painter->strokes);
    painter->strokes[index] = (struct moment){.ms = now_ms};

    char text[256];
    if (painter->number == 0 && index < FIXTURE_COUNT) {
        const struct fixture *it = &eight_painters_fixtures[index];
        snprintf(text, sizeof text,
                 "{\"type\":\"rect\",\"seq\":%u,\"material\":\"%s\","
                 "\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d}",
                 index + 1, it->material, it->x, it->y, it->width, it->height);
    } else {
        const struct point from = eight_painters_place(painter->number, index);
        const struct point to = eight_painters_place(painter->number, index + 1);
        snprintf(text, sizeof text,
                 "{\"type\":\"brush\",\"seq\":%u,\"material\":\"%s\",\"radius\":%d,"
                 "\"points\":[[%d,%d],[%d,%d]]}",
                 index + 1, painter->number % 2 == 0 ? "sand" : "water", PAINTER_RADIUS, from.x,
                 from.y, to.x, to.y);
    }
    return websocket_send(websocket, text);
}

void painter_note_ack(struct painter *painter, size_t seq, uint64_t tick)
{
    while (painter->acked < seq && painter->acked < painter->sent) {
        painter->strokes[painter->acked++].tick = tick;
    }
}
