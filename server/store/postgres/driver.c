/* Queries are prepared once for each connection, and go out in a pipeline, so that a transaction of
   a thousand statements waits for the network only a few times. */
#include <assert.h>
#include <endian.h>
#include <inttypes.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "store/postgres/postgres.h"

enum { MAX_PREPARED = 64, BIGINT_OID = 20, BINARY = 1 };

struct postgres {
    struct database database;
    PGconn *link; /* NULL once anything has failed */
    struct error failure;
    int timeout_ms;
    bool is_in_transaction;
    const char *prepared[MAX_PREPARED];
};

static bool fail_with(const char *message, struct error *error)
{
    return FAIL(error, "store_failed", "PostgreSQL: %.*s", (int)strcspn(message, "\n"), message);
}

/* Closing rolls back, and leaves no doubt about what has been prepared. */
static bool disconnect(struct postgres *it, const char *message)
{
    fail_with(message, &it->failure);
    PQfinish(it->link);
    it->link = NULL;
    return false;
}

static bool check(struct postgres *it, bool is_well)
{
    return is_well || disconnect(it, PQerrorMessage(it->link));
}

static bool report(const struct postgres *it, struct error *error)
{
    if (it->link == NULL) {
        *error = it->failure;
    }
    return it->link != NULL;
}

static bool await_socket(struct postgres *it, bool has_output)
{
    struct pollfd socket = {PQsocket(it->link), has_output ? POLLIN | POLLOUT : POLLIN, 0};
    return (poll(&socket, 1, it->timeout_ms) != 0 || disconnect(it, "it does not answer")) &&
           check(it, PQconsumeInput(it->link) == 1);
}

static bool flush(struct postgres *it)
{
    int status = 0;
    while ((status = PQflush(it->link)) == 1) {
        if (!await_socket(it, true)) {
            return false;
        }
    }
    return check(it, status == 0);
}

/* Waits for the answers to all that has been sent, and gives the last. NULL on failure. */
static PGresult *await_answers(struct postgres *it)
{
    const bool is_pipeline = PQpipelineStatus(it->link) != PQ_PIPELINE_OFF;
    PGresult *last = NULL;
    bool is_well = (!is_pipeline || check(it, PQpipelineSync(it->link) == 1)) && flush(it);
    for (bool is_over = false; is_well && !is_over;) {
        if (PQisBusy(it->link)) {
            is_well = await_socket(it, false);
            continue;
        }
        PGresult *result = PQgetResult(it->link);
        const ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
            PQclear(last);
            last = result;
        } else if (result == NULL || status == PGRES_PIPELINE_SYNC) {
            is_over = result != NULL || !is_pipeline;
            is_well = check(it, PQstatus(it->link) == CONNECTION_OK);
            PQclear(result);
        } else {
            is_well = disconnect(it, PQresultErrorMessage(result));
            PQclear(result);
        }
    }
    if (!is_well) {
        PQclear(last);
    }
    return is_well ? last : NULL;
}

static bool send_query(struct postgres *it, const struct query *query)
{
    Oid types[MAX_QUERY_VALUES];
    uint64_t integers[MAX_QUERY_VALUES];
    const char *values[MAX_QUERY_VALUES];
    int sizes[MAX_QUERY_VALUES];
    int formats[MAX_QUERY_VALUES];
    const int count = query->value_count;
    for (int i = 0; i < count; i++) {
        const struct value *value = &query->values[i];
        const bool is_integer = value->type == VALUE_INTEGER;
        integers[i] = htobe64((uint64_t)value->integer);
        types[i] = is_integer ? BIGINT_OID : 0; /* text and bytea look alike in binary */
        values[i] = is_integer ? (const char *)&integers[i] : (const char *)value->bytes.data;
        sizes[i] = (int)(is_integer ? sizeof integers[i] : value->bytes.size);
        formats[i] = BINARY;
    }
    int place = 0;
    while (it->prepared[place] != NULL && it->prepared[place] != query->sql) {
        place++;
        assert(place < MAX_PREPARED);
    }
    char name[16];
    snprintf(name, sizeof name, "q%d", place);
    const bool is_new = it->prepared[place] == NULL;
    it->prepared[place] = query->sql;
    return it->link != NULL &&
           check(it,
                 PQenterPipelineMode(it->link) == 1 &&
                     (!is_new || PQsendPrepare(it->link, name, query->sql, count, types)) &&
                     PQsendQueryPrepared(it->link, name, count, values, sizes, formats, BINARY));
}

static bool await_all_answers(struct postgres *it)
{
    if (it->link != NULL) {
        PQclear(await_answers(it));
    }
    return it->link != NULL;
}

/* A pipeline takes only one statement at a time. */
static bool execute(struct database *database, const char *sql, struct error *error)
{
    struct postgres *it = (struct postgres *)database;
    if (it->link != NULL &&
        (PQpipelineStatus(it->link) == PQ_PIPELINE_OFF || await_all_answers(it)) &&
        check(it, PQexitPipelineMode(it->link) == 1 && PQsendQuery(it->link, sql) == 1)) {
        await_all_answers(it);
    }
    return report(it, error);
}

static bool run(struct query *query, struct error *error)
{
    struct postgres *it = (struct postgres *)query->database;
    if (send_query(it, query) && flush(it) && !it->is_in_transaction) {
        await_all_answers(it);
    }
    return report(it, error);
}

static bool begin(struct database *database, struct error *error)
{
    ((struct postgres *)database)->is_in_transaction = true;
    return query_run(query_of(database, "BEGIN"), error);
}

static bool end(struct database *database, bool is_done, struct error *error)
{
    struct error ignored;
    ((struct postgres *)database)->is_in_transaction = false;
    return query_run(query_of(database, is_done ? "COMMIT" : "ROLLBACK"),
                     is_done ? error : &ignored) &&
           is_done;
}

static void close_database(struct database *database)
{
    PQfinish(((struct postgres *)database)->link);
    free(database);
}

static bool next(struct query *query)
{
    struct postgres *it = (struct postgres *)query->database;
    if (query->rows != NULL) {
        query->row++;
    } else if (send_query(it, query)) {
        query->rows = await_answers(it);
    }
    return query->row < PQntuples(query->rows);
}

/* No column has a negative number in fewer than 64 bits. */
static struct value read_column(const struct query *query, int column, int type)
{
    if (PQgetisnull(query->rows, query->row, column)) {
        return (struct value){0};
    }
    const struct bytes bytes = {(const uint8_t *)PQgetvalue(query->rows, query->row, column),
                                (size_t)PQgetlength(query->rows, query->row, column)};
    uint64_t integer = 0;
    for (size_t i = 0; type == VALUE_INTEGER && i < bytes.size; i++) {
        integer = integer << 8 | bytes.data[i];
    }
    return (struct value){.integer = (int64_t)integer, .bytes = bytes};
}

static bool finish(struct query *query, struct error *error)
{
    PQclear(query->rows);
    return report((struct postgres *)query->database, error);
}

static void ignore_notice(void *context, const char *notice)
{
    (void)context;
    (void)notice;
}

/* libpq's complaints about a URL quote it, password and all. */
static bool check_url(const char *url, struct error *error)
{
    PQconninfoOption *parts = PQconninfoParse(url, NULL);
    PQconninfoFree(parts);
    return parts != NULL ||
           FAIL(error, "usage",
                "--store must be like postgres://USER:PASSWORD@HOST:PORT/DATABASE, "
                "with special characters percent-encoded");
}

/* Whatever the server's own defaults, a commit is durable, and each statement sees the latest. */
static bool set_up(struct database *database, uint64_t node, int timeout_seconds,
                   struct error *error)
{
    char sql[400];
    snprintf(sql, sizeof sql,
             "SET search_path = sandtable; SET statement_timeout = '%ds';"
             "SET default_transaction_isolation = 'read committed';"
             "SET application_name = 'sandtable %" PRIu64 "';"
             "SELECT set_config('synchronous_commit', 'on', false)"
             " WHERE current_setting('synchronous_commit') = 'off'",
             timeout_seconds, node);
    return database_execute(database, sql, error);
}

struct database *postgres_connect(const char *url, uint64_t node, int timeout_seconds,
                                  struct error *error)
{
    static const struct driver driver = {execute, begin, end,         close_database,
                                         run,     next,  read_column, finish};
    if (!check_url(url, error)) {
        return NULL;
    }
    /* The URL comes last, and so may set the others otherwise. A node needs the primary; a copy,
       which has no time limit, may be read from a standby. */
    const char *const keys[] = {"connect_timeout", "target_session_attrs", "dbname", NULL};
    const char *const values[] = {"3", timeout_seconds > 0 ? "read-write" : NULL, url, NULL};
    struct postgres *it = allocate(1, sizeof *it);
    it->database.driver = &driver;
    it->timeout_ms = timeout_seconds > 0 ? (timeout_seconds + 1) * 1000 : -1;
    it->link = PQconnectdbParams(keys, values, true);
    PQsetNoticeProcessor(it->link, ignore_notice, NULL);
    check(it, PQstatus(it->link) == CONNECTION_OK && PQsetnonblocking(it->link, true) == 0);
    if (!set_up(&it->database, node, timeout_seconds, error)) {
        close_database(&it->database);
        return NULL;
    }
    return &it->database;
}

bool postgres_is_usable(struct database *database)
{
    const PGconn *link = ((struct postgres *)database)->link;
    return link != NULL && poll(&(struct pollfd){PQsocket(link), POLLIN, 0}, 1, 0) == 0;
}
