#include "store/database.h"

#include <string.h>

enum { BUSY_TIMEOUT_MS = 2000 };

static bool fail(sqlite3 *database, struct error *error)
{
    const int status = sqlite3_errcode(database);
    const int cause = sqlite3_system_errno(database);
    if (cause != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)) {
        return FAIL(error, "store_failed", "%s (%s)", sqlite3_errmsg(database), strerror(cause));
    }
    return FAIL(error, "store_failed", "%s", sqlite3_errmsg(database));
}

sqlite3 *database_open(const char *path, int flags, struct error *error)
{
    sqlite3 *database = NULL;
    if (sqlite3_open_v2(path, &database, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        fail(database, error);
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
    return database;
}

bool database_execute(sqlite3 *database, const char *sql, struct error *error)
{
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || fail(database, error);
}

bool database_begin(sqlite3 *database, struct error *error)
{
    return database_execute(database, "BEGIN IMMEDIATE", error);
}

bool database_end(sqlite3 *database, bool is_done, struct error *error)
{
    if (is_done && database_execute(database, "COMMIT", error)) {
        return true;
    }
    /* After some failures SQLite has rolled back already, and this one does no harm. */
    sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

struct query query_begin(sqlite3 *database, const char *sql, const int64_t *integers, size_t count)
{
    struct query query = {.database = database};
    query.status = sqlite3_prepare_v2(database, sql, -1, &query.statement, NULL);
    for (size_t i = 0; i < count && query.status == SQLITE_OK; i++) {
        query.status = sqlite3_bind_int64(query.statement, (int)i + 1, integers[i]);
    }
    return query;
}

void query_put_blob(struct query *query, const char *name, struct bytes value)
{
    if (query->status == SQLITE_OK) {
        const int place = sqlite3_bind_parameter_index(query->statement, name);
        query->status =
            sqlite3_bind_blob64(query->statement, place, value.data, value.size, SQLITE_STATIC);
    }
}

void query_put_text(struct query *query, const char *name, struct bytes value)
{
    if (query->status == SQLITE_OK) {
        const int place = sqlite3_bind_parameter_index(query->statement, name);
        query->status = sqlite3_bind_text64(query->statement, place, (const char *)value.data,
                                            value.size, SQLITE_STATIC, SQLITE_UTF8);
    }
}

bool query_next(struct query *query)
{
    if (query->status == SQLITE_OK || query->status == SQLITE_ROW) {
        query->status = sqlite3_step(query->statement);
    }
    return query->status == SQLITE_ROW;
}

int64_t query_integer(const struct query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

struct bytes query_bytes(const struct query *query, int column)
{
    const uint8_t *data = sqlite3_column_blob(query->statement, column);
    return (struct bytes){data, (size_t)sqlite3_column_bytes(query->statement, column)};
}

bool query_end(struct query *query, struct error *error)
{
    const bool is_done =
        query->status == SQLITE_ROW || query->status == SQLITE_DONE || fail(query->database, error);
    sqlite3_finalize(query->statement);
    return is_done;
}

bool query_run(struct query query, struct error *error)
{
    query_next(&query);
    return query_end(&query, error);
}

bool query_read(struct query query, int64_t *value, struct error *error)
{
    if (query_next(&query)) {
        *value = query_integer(&query, 0);
    }
    return query_end(&query, error);
}
