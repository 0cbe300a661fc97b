/* A video file, encoded by the user's ffmpeg from frames that cross a pipe. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "base/error.h"
#include "render/surface.h"

enum { VIDEO_FRAMES_PER_SECOND = 60 };

/* Start one as `{.path = path}`. The name's ending picks the format. */
struct video {
    const char *path;
    FILE *pipe; /* NULL until the first frame */
    pid_t encoder;
};

bool video_add_frame(struct video *video, const struct surface *frame, struct error *error);

/* Waits for ffmpeg to end the file. */
bool video_finish(struct video *video, struct error *error);
