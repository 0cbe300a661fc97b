#include "cli/export/video.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

/* Returns 0, or the reason as an errno. */
static int spawn_encoder(struct video *video, const struct surface *frame, const int ends[2])
{
    char size[32];
    char rate[16];
    char target[PATH_MAX + sizeof "file:"];
    snprintf(size, sizeof size, "%dx%d", frame->width, frame->height);
    snprintf(rate, sizeof rate, "%d", VIDEO_FRAMES_PER_SECOND);
    /* The prefix keeps a name such as "-x.mp4" or "rtmp:x" from being an option or a protocol. */
    snprintf(target, sizeof target, "file:%s", video->path);

    /* Phones and browsers play only 4:2:0 colour, which needs even sides. */
    /* clang-format off */
    const char *const words[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
        "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "18",
        target, NULL};
    /* clang-format on */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    const int reason =
        posix_spawnp(&video->encoder, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return reason;
}

static bool start(struct video *video, const struct surface *frame, struct error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return FAIL(error, "io", "cannot make a pipe to ffmpeg: %s", strerror(errno));
    }
    signal(SIGPIPE, SIG_IGN);
    const int reason = spawn_encoder(video, frame, ends);
    close(ends[0]);
    video->pipe = reason == 0 ? fdopen(ends[1], "wb") : NULL;
    if (video->pipe != NULL) {
        return true;
    }
    close(ends[1]);
    if (reason == ENOENT) {
        return FAIL(error, "no_ffmpeg",
                    "--video needs ffmpeg, which is not on the PATH: install it, or use --gif "
                    "(the Docker image has no ffmpeg)");
    }
    return FAIL(error, "no_ffmpeg", "cannot start ffmpeg: %s", strerror(reason));
}

static bool fail_encoding(const struct video *video, struct error *error)
{
    return FAIL(error, "ffmpeg_failed", "%s: ffmpeg could not write the video", video->path);
}

bool video_add_frame(struct video *video, const struct surface *frame, struct error *error)
{
    const size_t count = (size_t)frame->width * frame->height;
    return (video->pipe != NULL || start(video, frame, error)) &&
           (fwrite(frame->pixels, PIXEL_SIZE, count, video->pipe) == count ||
            fail_encoding(video, error));
}

bool video_finish(struct video *video, struct error *error)
{
    if (video->pipe == NULL) {
        return true;
    }
    const bool is_sent = fclose(video->pipe) == 0;
    video->pipe = NULL;
    int status = 0;
    return (waitpid(video->encoder, &status, 0) > 0 && status == 0 && is_sent) ||
           fail_encoding(video, error);
}
