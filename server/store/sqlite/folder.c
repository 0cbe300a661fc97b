/* The data folder: making it, locking it and giving it a database. */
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

/* With its journals, which SQLite would apply to the next file of that name. */
static void remove_database(const char *path)
{
    static const char *const suffixes[] = {"", "-journal", "-wal", "-shm", NULL};
    for (const char *const *it = suffixes; *it != NULL; it++) {
        char name[PATH_MAX];
        struct error ignored;
        if (join_path(name, path, *it, &ignored)) {
            unlink(name);
        }
    }
}

static bool make_tables(const char *path, struct error *error)
{
    struct database *database =
        sqlite_open(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    const bool is_made =
        database != NULL &&
        database_execute(database, "PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL",
                         error) &&
        sqlite_migrate(database, sqlite_steps, error);
    database_close(database);
    return is_made;
}

bool folder_make_database(const char *folder, draft_filler *fill, void *context,
                          struct error *error)
{
    char path[PATH_MAX];
    char draft[PATH_MAX];
    if (!folder_locate(folder, false, path, error) || !join_path(draft, path, ".part", error)) {
        return false;
    }
    struct stat status;
    if (lstat(path, &status) == 0) {
        return FAIL(error, "store_failed", "%s is there already: name a new folder", path);
    }
    if (errno != ENOENT) {
        return fail_to("look at", path, error);
    }
    remove_database(path);
    remove_database(draft);
    const bool is_made = make_tables(draft, error) &&
                         (fill == NULL || fill(context, draft, error)) && sync_path(draft, error) &&
                         (rename(draft, path) == 0 || fail_to("make", path, error)) &&
                         sync_path(folder, error);
    remove_database(draft);
    return is_made;
}
