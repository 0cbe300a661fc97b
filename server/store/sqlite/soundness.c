/* Telling a sound database file from one that is damaged or has been cut short. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "store/sqlite/sqlite.h"

/* -1 if there is no such file. */
static int64_t file_size(const char *path, const char *suffix)
{
    char name[PATH_MAX + sizeof "-wal"];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    struct stat status;
    return stat(name, &status) == 0 ? status.st_size : -1;
}

/* To SQLite a file of 0 bytes or 1 is a new database, and it would delete the log beside it. */
bool sqlite_check_not_emptied(const char *path, struct error *error)
{
    const int64_t size = file_size(path, "");
    return (size != 0 && size != 1) ||
           FAIL(error, "store_failed",
                "it is empty, so its rooms are gone. Restore a backup, or delete the file to start "
                "with no rooms");
}

/* SQLite misses a cut within the last page. While the log has pages, the file may lag behind. */
bool sqlite_check_length(struct database *database, const char *path, struct error *error)
{
    int64_t bytes = 0;
    return query_read(query_of(database, "SELECT page_count * page_size"
                                         " FROM pragma_page_count, pragma_page_size"),
                      &bytes, error) &&
           (file_size(path, "-wal") > 0 || file_size(path, "") >= bytes ||
            FAIL(error, "store_failed", "it has been cut short. " DAMAGE_REMEDY));
}

bool sqlite_is_sound(struct database *database)
{
    struct error ignored;
    struct query query = query_of(database, "PRAGMA integrity_check(1)");
    const bool is_ok = query_next(&query) && strcmp(query_text(&query, 0), "ok") == 0;
    return query_end(&query, &ignored) && is_ok && !sqlite_has_damaged_version(database);
}

/* With a writable schema, SQLite reads what there is of a file that has been cut short. */
struct database *sqlite_begin_reading(const char *path, struct error *error)
{
    struct database *database = sqlite_check_not_emptied(path, error)
                                    ? sqlite_open(path, SQLITE_OPEN_READONLY, error)
                                    : NULL;
    if (database != NULL &&
        database_execute(
            database, "PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON; BEGIN", error) &&
        sqlite_check_schema(database, error)) {
        return database;
    }
    database_close(database);
    return NULL;
}
