#include <string.h>

#include "base/memory.h"
#include "store/sqlite/sqlite.h"

enum { BUSY_TIMEOUT_MS = 2000 };

struct sqlite_database {
    struct database database;
    sqlite3 *handle;
};

static sqlite3 *handle_of(struct database *database)
{
    return ((struct sqlite_database *)database)->handle;
}

static bool fail(sqlite3 *handle, struct error *error)
{
    const int status = sqlite3_errcode(handle);
    const int cause = sqlite3_system_errno(handle);
    if (cause != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)) {
        return FAIL(error, "store_failed", "%s (%s)", sqlite3_errmsg(handle), strerror(cause));
    }
    if (status == SQLITE_CORRUPT) {
        return FAIL(error, "store_failed", "%s. " DAMAGE_REMEDY, sqlite3_errmsg(handle));
    }
    if (status == SQLITE_NOTADB) {
        return FAIL(error, "store_failed", "%s. If it was one, its start is lost: restore a backup",
                    sqlite3_errmsg(handle));
    }
    return FAIL(error, "store_failed", "%s", sqlite3_errmsg(handle));
}

static bool execute(struct database *database, const char *sql, struct error *error)
{
    sqlite3 *handle = handle_of(database);
    return sqlite3_exec(handle, sql, NULL, NULL, NULL) == SQLITE_OK || fail(handle, error);
}

static bool begin(struct database *database, struct error *error)
{
    return execute(database, "BEGIN IMMEDIATE", error);
}

static bool end(struct database *database, bool is_done, struct error *error)
{
    if (is_done && execute(database, "COMMIT", error)) {
        return true;
    }
    /* After some failures SQLite has rolled back already, and this one does no harm. */
    sqlite3_exec(handle_of(database), "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static void close_database(struct database *database)
{
    sqlite3_close(handle_of(database));
    free(database);
}

static int bind(sqlite3_stmt *statement, int place, const struct value *value)
{
    const struct bytes bytes = value->bytes;
    switch (value->type) {
    case VALUE_BLOB:
        return sqlite3_bind_blob64(statement, place, bytes.data, bytes.size, SQLITE_STATIC);
    case VALUE_TEXT:
        return sqlite3_bind_text64(statement, place, (const char *)bytes.data, bytes.size,
                                   SQLITE_STATIC, SQLITE_UTF8);
    default:
        return sqlite3_bind_int64(statement, place, value->integer);
    }
}

/* To SQLite "$2" is only a name, whose place is wherever it first stands. */
static void prepare(struct query *query)
{
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(handle_of(query->database), query->sql, -1, &statement, NULL);
    for (int place = 1; status == SQLITE_OK && place <= sqlite3_bind_parameter_count(statement);
         place++) {
        const long number = strtol(sqlite3_bind_parameter_name(statement, place) + 1, NULL, 10);
        status = bind(statement, place, &query->values[number - 1]);
    }
    query->rows = statement;
    query->status = status == SQLITE_OK ? SQLITE_ROW : status;
}

static bool next(struct query *query)
{
    if (query->status == SQLITE_OK) {
        prepare(query);
    }
    if (query->status == SQLITE_ROW) {
        query->status = sqlite3_step(query->rows);
    }
    return query->status == SQLITE_ROW;
}

static struct value read_column(const struct query *query, int column, int type)
{
    if (type == VALUE_INTEGER) {
        return (struct value){.integer = sqlite3_column_int64(query->rows, column)};
    }
    const void *data = type == VALUE_TEXT ? sqlite3_column_text(query->rows, column)
                                          : sqlite3_column_blob(query->rows, column);
    return (struct value){.bytes = {data, (size_t)sqlite3_column_bytes(query->rows, column)}};
}

static bool finish(struct query *query, struct error *error)
{
    const bool is_done = query->status == SQLITE_ROW || query->status == SQLITE_DONE ||
                         fail(handle_of(query->database), error);
    sqlite3_finalize(query->rows);
    return is_done;
}

static bool run(struct query *query, struct error *error)
{
    next(query);
    return finish(query, error);
}

struct database *sqlite_open(const char *path, int flags, struct error *error)
{
    static const struct driver driver = {execute, begin, end,         close_database,
                                         run,     next,  read_column, finish};
    struct sqlite_database *it = allocate(1, sizeof *it);
    it->database.driver = &driver;
    if (sqlite3_open_v2(path, &it->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        fail(it->handle, error);
        close_database(&it->database);
        return NULL;
    }
    sqlite3_busy_timeout(it->handle, BUSY_TIMEOUT_MS);
    return &it->database;
}

bool sqlite_met_damage(const struct query *query)
{
    return query->status == SQLITE_CORRUPT;
}

bool sqlite_is_read_only(struct database *database)
{
    return sqlite3_db_readonly(handle_of(database), "main") != 0;
}
