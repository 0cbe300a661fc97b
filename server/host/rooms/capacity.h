/* How much a server takes on, whoever asks. */
#pragma once

struct capacity {
    int rooms;         /* stored */
    int running_rooms; /* each has a thread */
    int running_cells;
    int side;         /* of a new room's world */
    int seek_seconds; /* of processor time, to reach a moment of a history */
};
