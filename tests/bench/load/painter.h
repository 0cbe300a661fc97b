/* Draws as one of the eight painters does, and notes when each stroke was sent and took effect. */
#pragma once

#include "websocket.h"

/* A tick, and a time in milliseconds. */
struct moment {
    uint64_t tick;
    double ms;
};

struct painter {
    int number; /* within its room; the first also builds the ledges and the floor */
    uint32_t seed;
    double next_ms;
    struct moment *strokes; /* by seq, less one: the tick of its ack, and when it was sent */
    size_t capacity;
    size_t sent;
    size_t acked;
};

/* Sends a stroke, if one is due. False if the socket takes no more. */
bool painter_paint(struct painter *painter, struct websocket *websocket, double now_ms);

void painter_note_ack(struct painter *painter, size_t seq, uint64_t tick);
