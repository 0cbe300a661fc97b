/* Work too slow for a tick. */
#pragma once

/* Any thread may call `run`, which touches only what the job owns; then the room's thread calls
   `finish`, which frees it. A room has only a few out at a time. */
struct job {
    struct job *next;
    void (*run)(struct job *job);
    void (*finish)(struct job *job);
};
