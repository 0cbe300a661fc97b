#include "cli/io/progress.h"

#include <stdio.h>
#include <unistd.h>
#include <uv.h>

static double now_seconds(void)
{
    return (double)uv_hrtime() / 1e9;
}

struct progress progress_start(void)
{
    return (struct progress){.is_visible = isatty(STDERR_FILENO), .start_seconds = now_seconds()};
}

void progress_show(struct progress *progress, double done)
{
    static const char full[] = "##############################";
    enum { WIDTH = sizeof full - 1 };
    if (!progress->is_visible || now_seconds() - progress->drawn_seconds < 0.1) {
        return;
    }
    progress->drawn_seconds = now_seconds();
    fprintf(stderr, "\r[%-*.*s] %3d%%", WIDTH, (int)(done * WIDTH), full, (int)(done * 100));
    const double spent = progress->drawn_seconds - progress->start_seconds;
    if (spent > 1 && done > 0.001) {
        const int left = (int)(spent * (1 - done) / done) + 1;
        fprintf(stderr, "  %d:%02d left", left / 60, left % 60);
    }
    fputs("\x1B[K", stderr);
}

void progress_clear(const struct progress *progress)
{
    if (progress->is_visible) {
        fputs("\r\x1B[K", stderr);
    }
}
