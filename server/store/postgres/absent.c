/* Stands in for the postgres_ files in a build without libpq. */
#include "store/postgres/postgres.h"

static bool refuse(struct error *error)
{
    return FAIL(error, "store_failed",
                "this build has no PostgreSQL: install libpq-dev, and build it again");
}

struct database *postgres_connect(const char *url, uint64_t node, int timeout_seconds,
                                  struct error *error)
{
    (void)url;
    (void)node;
    (void)timeout_seconds;
    refuse(error);
    return NULL;
}

struct store *postgres_store_open(const struct store_options *options, struct error *error)
{
    (void)options;
    refuse(error);
    return NULL;
}

struct database *postgres_begin_reading(const char *url, bool must_be_unused, struct error *error)
{
    (void)must_be_unused;
    return postgres_connect(url, 0, 0, error);
}

struct database *postgres_begin_filling(const char *url, struct error *error)
{
    return postgres_connect(url, 0, 0, error);
}
