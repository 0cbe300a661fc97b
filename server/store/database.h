/* The little of SQL that the stores use, the same for SQLite and PostgreSQL. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { MAX_QUERY_VALUES = 16 };

struct value {
    enum { VALUE_INTEGER, VALUE_BLOB, VALUE_TEXT } type;
    int64_t integer;
    struct bytes bytes; /* NULL if it has no data */
};

/* One statement. Like a reader, it does nothing once it has failed, so query_end() alone checks. */
struct query {
    struct database *database;
    const char *sql; /* a literal, since a connection may know it again by its address */
    struct value values[MAX_QUERY_VALUES];
    int value_count;

    /* The driver's. */
    void *rows;
    int row;
    int status;
};

/* A connection, for one thread at a time. */
struct database {
    const struct driver *driver;
};

struct driver {
    /* Runs statements that take no values and give no rows. */
    bool (*execute)(struct database *database, const char *sql, struct error *error);
    bool (*begin)(struct database *database, struct error *error);
    bool (*end)(struct database *database, bool is_done, struct error *error);
    void (*close)(struct database *database);

    bool (*run)(struct query *query, struct error *error);
    bool (*next)(struct query *query);
    struct value (*column)(const struct query *query, int column, int type);
    bool (*finish)(struct query *query, struct error *error);
};

bool database_execute(struct database *database, const char *sql, struct error *error);
bool database_begin(struct database *database, struct error *error);

/* Commits if the work `is_done`, and otherwise rolls back. Tells whether it committed. */
bool database_end(struct database *database, bool is_done, struct error *error);

/* It may be NULL. */
void database_close(struct database *database);

struct query query_of(struct database *database, const char *sql);
struct query query_with(struct database *database, const char *sql, const int64_t *integers,
                        size_t count);

/* The integers become $1, $2 and so on. */
#define QUERY(database, sql, ...)                             \
    query_with(database, sql, (const int64_t[]){__VA_ARGS__}, \
               sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* Each gives the next of those numbers a value, which must outlive the query. */
void query_put(struct query *query, struct value value);
void query_put_blob(struct query *query, struct bytes value);
void query_put_text(struct query *query, struct bytes value);

/* Moves to the next row, if there is one. NULL reads as 0, or as no bytes. */
bool query_next(struct query *query);
int64_t query_integer(const struct query *query, int column);
struct bytes query_bytes(const struct query *query, int column);

/* The same bytes, followed by a NUL. */
const char *query_text(const struct query *query, int column);

bool query_end(struct query *query, struct error *error);

/* Runs a query that gives no rows. Within a transaction it need not wait for the answer, and its
   failure may then be that of a later query, or of the commit. */
bool query_run(struct query query, struct error *error);

/* Runs one that gives an integer. Without a row, `value` stays as it was. */
bool query_read(struct query query, int64_t *value, struct error *error);
