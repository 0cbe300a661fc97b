/* The section of a frame that says where players point. It is the same in every kind of frame. */
#pragma once

#include "codec/frame/frame.h"
#include "codec/log/log.h"

/* Everyone is sent every cursor, so without a bound a crowd would cost its size squared. */
enum { MAX_CURSORS = 20 };

struct cursor {
    int player;
    struct point at; /* within the picture */
    char name[PLAYER_NAME_SIZE];
};

/* All zeroes is none. */
struct cursors {
    int count;
    struct cursor list[MAX_CURSORS];
};

/* Writes what turns `before` into `after`: nothing if they are the same. */
void frame_put_cursors(struct buffer *body, const struct cursors *before,
                       const struct cursors *after);

/* Brings `cursors` up to date with a body whose sections are whole. Fails with "bad_frame", and
   then leaves them as they were. */
bool frame_apply_cursors(struct cursors *cursors, struct bytes body, const struct picture *picture,
                         struct error *error);
