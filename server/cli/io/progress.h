/* A progress bar on standard error, shown only if that is a terminal. */
#pragma once

#include <stdbool.h>

struct progress {
    bool is_visible;
    double start_seconds;
    double drawn_seconds;
};

struct progress progress_start(void);

/* `done` is from 0 to 1. It draws at most ten times a second. */
void progress_show(struct progress *progress, double done);

/* Clears the bar's line for whatever is printed next. */
void progress_clear(const struct progress *progress);
