#include "cli/io/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool fail_with_errno(const char *path, struct error *error)
{
    return FAIL(error, "io", "%s: %s", path, strerror(errno));
}

bool file_read(const char *path, int limit_mib, struct buffer *contents, struct error *error)
{
    enum { CHUNK_SIZE = 1 << 16 };
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail_with_errno(path, error);
    }
    const size_t limit = (size_t)limit_mib << 20;
    for (size_t got = CHUNK_SIZE; got == CHUNK_SIZE && contents->size <= limit;) {
        got = fread(buffer_extend(contents, CHUNK_SIZE), 1, CHUNK_SIZE, file);
        contents->size -= CHUNK_SIZE - got;
    }
    const bool is_read = !ferror(file) || fail_with_errno(path, error);
    fclose(file);
    return is_read && (contents->size <= limit ||
                       FAIL(error, "too_large", "%s: larger than %d MiB", path, limit_mib));
}

bool file_write(const char *path, struct bytes contents, struct error *error)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return fail_with_errno(path, error);
    }
    const bool is_written = fwrite(contents.data, 1, contents.size, file) == contents.size;
    return (fclose(file) == 0 && is_written) || fail_with_errno(path, error);
}

bool is_same_file(const char *path, const char *other_path)
{
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool file_stream_drain(struct file_stream *stream, struct buffer *part, struct error *error)
{
    const size_t size = part->size;
    if (size == 0) {
        return true;
    }
    part->size = 0;
    if (stream->file == NULL) {
        stream->file = fopen(stream->path, "wb");
    }
    return (stream->file != NULL && fwrite(part->data, 1, size, stream->file) == size &&
            fflush(stream->file) == 0) ||
           fail_with_errno(stream->path, error);
}

bool file_stream_close(struct file_stream *stream, struct error *error)
{
    FILE *file = stream->file;
    stream->file = NULL;
    return file == NULL || fclose(file) == 0 || fail_with_errno(stream->path, error);
}
