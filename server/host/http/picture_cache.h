/* The PNGs of rooms and scenes that were last asked for. Any thread may call these. */
#pragma once

#include "base/message.h"
#include "room/context/keys.h"

/* A name can be used again after its room is deleted, but then with another invite. What is not set
   must be zero. */
struct picture_id {
    char name[ROOM_NAME_SIZE];
    struct key_hash invite;
    bool is_scene;
};

/* Adds the picture to `png`, if there is one of this tick or of the last few seconds. If not,
   the caller must draw it and put it, and others who ask meanwhile wait for that. */
bool picture_cache_get(const struct picture_id *id, uint64_t tick, struct buffer *png);

/* `png` is NULL if it could not be drawn. */
void picture_cache_put(const struct picture_id *id, uint64_t tick, const struct buffer *png);
