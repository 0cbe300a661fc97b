#include "store/database.h"

#include <assert.h>

bool database_execute(struct database *database, const char *sql, struct error *error)
{
    return database->driver->execute(database, sql, error);
}

bool database_begin(struct database *database, struct error *error)
{
    return database->driver->begin(database, error);
}

bool database_end(struct database *database, bool is_done, struct error *error)
{
    return database->driver->end(database, is_done, error);
}

void database_close(struct database *database)
{
    if (database != NULL) {
        database->driver->close(database);
    }
}

struct query query_of(struct database *database, const char *sql)
{
    return (struct query){.database = database, .sql = sql};
}

struct query query_with(struct database *database, const char *sql, const int64_t *integers,
                        size_t count)
{
    struct query query = query_of(database, sql);
    for (size_t i = 0; i < count; i++) {
        query_put(&query, (struct value){.type = VALUE_INTEGER, .integer = integers[i]});
    }
    return query;
}

void query_put(struct query *query, struct value value)
{
    assert(query->value_count < MAX_QUERY_VALUES);
    query->values[query->value_count++] = value;
}

void query_put_blob(struct query *query, struct bytes value)
{
    query_put(query, (struct value){.type = VALUE_BLOB, .bytes = value});
}

void query_put_text(struct query *query, struct bytes value)
{
    query_put(query, (struct value){.type = VALUE_TEXT, .bytes = value});
}

bool query_next(struct query *query)
{
    return query->database->driver->next(query);
}

int64_t query_integer(const struct query *query, int column)
{
    return query->database->driver->column(query, column, VALUE_INTEGER).integer;
}

struct bytes query_bytes(const struct query *query, int column)
{
    return query->database->driver->column(query, column, VALUE_BLOB).bytes;
}

const char *query_text(const struct query *query, int column)
{
    return (const char *)query->database->driver->column(query, column, VALUE_TEXT).bytes.data;
}

bool query_end(struct query *query, struct error *error)
{
    return query->database->driver->finish(query, error);
}

bool query_run(struct query query, struct error *error)
{
    return query.database->driver->run(&query, error);
}

bool query_read(struct query query, int64_t *value, struct error *error)
{
    if (query_next(&query)) {
        *value = query_integer(&query, 0);
    }
    return query_end(&query, error);
}
