/* Files. An error names the path and the system's reason. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/error.h"

/* Appends the file to `contents`, unless it is larger than `limit_mib`. */
bool file_read(const char *path, int limit_mib, struct buffer *contents, struct error *error);

bool file_write(const char *path, struct bytes contents, struct error *error);

/* Whether both paths lead to one file that exists. */
bool is_same_file(const char *path, const char *other_path);

/* A file that is written in parts. Start one as `{.path = path}`: its first bytes create it. */
struct file_stream {
    const char *path;
    FILE *file;
};

/* Writes what `part` holds, and empties it. */
bool file_stream_drain(struct file_stream *stream, struct buffer *part, struct error *error);
bool file_stream_close(struct file_stream *stream, struct error *error);
