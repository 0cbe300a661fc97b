#include "cli/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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
