/* One client of the load. Most only read each frame's header, and check that it follows the last.
 */
#pragma once

#include "painter.h"
#include "verifier.h"

/* What all of the guests have met so far. */
struct tally {
    int64_t joined; /* have had a first picture */
    int64_t dropped;
    int64_t faults; /* frames that were invalid, out of order or wrong, and errors */
    int64_t frames;
    int64_t texts;
    int64_t bytes;
    int64_t skips; /* keyframes after a guest's first: it had fallen behind */
    int64_t verified;
};

struct guest {
    struct websocket websocket;
    struct tally *tally;
    const char *mode;
    bool paints;
    bool verifies;
    bool is_observer; /* notes when each frame arrives */
    int seen_gap_ms;  /* how often it says `seen`; 0 for never */

    bool has_joined;
    uint64_t tick;
    uint64_t start_tick; /* where it stood when the measuring began */
    double next_seen_ms;
    struct painter painter;
    struct verifier *verifier;
    struct moment *arrivals;
    size_t arrival_count;
    size_t arrival_capacity;
};

double clock_ms(void);

void guest_read(struct guest *guest);
void guest_paint(struct guest *guest, double now_ms);

/* When an observer first had `tick`, or infinity. */
double guest_arrival_ms(const struct guest *observer, uint64_t tick);
