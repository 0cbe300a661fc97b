/* The little of SQLite that the store uses, with its failures as errors. */
#pragma once

#include <sqlite3.h>

#include "base/bytes.h"
#include "base/error.h"

/* A connection for one thread at a time, or NULL. */
sqlite3 *database_open(const char *path, int flags, struct error *error);

/* Runs statements that take no values and give no rows. */
bool database_execute(sqlite3 *database, const char *sql, struct error *error);

bool database_begin(sqlite3 *database, struct error *error);

/* Commits if the work `is_done`, and otherwise rolls back. Tells whether it committed. */
bool database_end(sqlite3 *database, bool is_done, struct error *error);

/* One statement. Like a reader, it does nothing once it has failed, so query_end() alone checks. */
struct query {
    sqlite3 *database;
    sqlite3_stmt *statement;
    int status;
};

struct query query_begin(sqlite3 *database, const char *sql, const int64_t *integers, size_t count);

/* The integers become ?1, ?2 and so on. */
#define QUERY(database, sql, ...)                              \
    query_begin(database, sql, (const int64_t[]){__VA_ARGS__}, \
                sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* These fill a parameter by its name, such as ":events". The value must outlive the query. */
void query_put_blob(struct query *query, const char *name, struct bytes value);
void query_put_text(struct query *query, const char *name, struct bytes value);

/* Moves to the next row, if there is one. */
bool query_next(struct query *query);
int64_t query_integer(const struct query *query, int column);
struct bytes query_bytes(const struct query *query, int column);

bool query_end(struct query *query, struct error *error);

/* Runs the query and ends it. */
bool query_run(struct query query, struct error *error);

/* Likewise, for one that gives an integer. Without a row, `value` stays as it was. */
bool query_read(struct query query, int64_t *value, struct error *error);
