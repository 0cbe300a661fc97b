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

bool store_move(const struct store_options *options, moved_listener *on_moved, struct error *error)
{
    (void)options;
    (void)on_moved;
    return refuse(error);
}
