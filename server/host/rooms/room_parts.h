/* What a hosted room has whether it is loaded or not. Each part guards its own state. */
#pragma once

#include "host/rooms/pending_saves.h"
#include "host/rooms/resources.h"

struct room_parts {
    int64_t id; /* in the store */
    struct resources *resources;
    struct room_inbox *inbox;
    struct room_tracker *tracker;
    struct pending_saves *saves;
};
