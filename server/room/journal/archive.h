/* Where the saved part of a room's history lies. */
#pragma once

#include "codec/log/history.h"

struct archive {
    /* Called on the room's thread, so it leaves all reading for later. */
    struct history *(*open)(struct archive *archive, uint64_t last_tick);
};
