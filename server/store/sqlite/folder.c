/* The data folder: making it, locking it and backing it up. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/sqlite/sqlite.h"

static bool fail_to(const char *verb, const char *path, struct error *error)
{
    return FAIL(error, "store_failed", "cannot %s %s: %s", verb, path, strerror(errno));
}

static bool join_path(char path[PATH_MAX], const char *start, const char *end, struct error *error)
{
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s%s", start, end) < PATH_MAX || fail_to("use", start, error);
}

bool store_make_folder(const char *folder, struct error *error)
{
    char path[PATH_MAX];
    if (!join_path(path, folder, "/", error)) {
        return false;
    }
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) {
            return fail_to("make the folder", path, error);
        }
    }
    return true;
}

bool folder_locate(const char *folder, bool is_needed, char path[PATH_MAX], struct error *error)
{
    char full[PATH_MAX];
    return (!is_needed || store_make_folder(folder, error)) &&
           (realpath(folder, full) != NULL || fail_to("find the folder", folder, error)) &&
           join_path(path, full, "/sandtable.db", error);
}

int folder_lock(const char *folder, struct error *error)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        fail_to("open the folder", folder, error);
        return -1;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return descriptor;
    }
    if (errno == EWOULDBLOCK) {
        error_set(error, "store_in_use",
                  "%s is in use by another server: stop that one, or give this one another --data",
                  folder);
    } else {
        fail_to("lock the folder", folder, error);
    }
    close(descriptor);
    return -1;
}

static bool sync_path(const char *path, struct error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_to("open", path, error);
    }
    const bool is_synced = fsync(descriptor) == 0 || fail_to("sync", path, error);
    close(descriptor);
    return is_synced;
}

/* The copy gets its name only once it is whole, so one that was cut short is never served. */
static bool copy_database(struct database *source, const char *path, struct error *error)
{
    char draft[PATH_MAX];
    if (!join_path(draft, path, ".part", error)) {
        return false;
    }
    unlink(draft);
    struct query query = query_of(source, "VACUUM INTO $1");
    query_put_text(&query, bytes_of_string(draft));
    const bool is_copied = (query_run(query, error) || FAIL_AT(error, "copying to %s", path)) &&
                           sync_path(draft, error) &&
                           (rename(draft, path) == 0 || fail_to("make", path, error));
    unlink(draft);
    return is_copied;
}

bool store_back_up(const char *folder, const char *new_folder, struct error *error)
{
    char path[PATH_MAX];
    if (!folder_locate(folder, false, path, error)) {
        return false;
    }
    struct database *source = sqlite_open(path, SQLITE_OPEN_READONLY, error);
    if (source == NULL) {
        return FAIL_AT(error, "%s", path);
    }
    const bool is_copied =
        folder_locate(new_folder, true, path, error) &&
        (access(path, F_OK) != 0 ||
         FAIL(error, "store_failed", "%s is there already: name a new folder", path)) &&
        copy_database(source, path, error) && sync_path(new_folder, error);
    database_close(source);
    return is_copied;
}
