/* How long the loop pauses before it looks at the sockets again. poll() visits every one of them
   each time, so with many clients it must not run once for each message that comes. */
#pragma once

#include <stddef.h>

struct poll_pause {
    int least_us; /* even if rooms have something to send */
    int most_us;
};

struct poll_pause poll_pause_for(size_t client_count);
