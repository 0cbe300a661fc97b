#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "store/postgres/postgres.h"

/* With the one for renewals a node has at most seven, of the hundred that PostgreSQL allows by
 * default. */
enum { POOL_SIZE = 6 };

struct pool {
    struct connection_source connections;
    uint64_t node;
    atomic_int holders;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t returned;
    struct database *idle[POOL_SIZE];
    int idle_count;
    int lent_count;
    uint64_t failures; /* to connect */
    char url[];
};

static void take_back(struct connection_source *connections, struct database *database)
{
    struct pool *pool = (struct pool *)connections;
    uv_mutex_lock(&pool->lock);
    pool->lent_count--;
    if (database != NULL) {
        pool->idle[pool->idle_count++] = database;
        uv_cond_signal(&pool->returned);
    } else {
        pool->failures++;
        uv_cond_broadcast(&pool->returned);
    }
    uv_mutex_unlock(&pool->lock);
}

/* Those who wait share a failure to connect, or a long queue would meet it one time-out at a time.
 */
static bool await_slot(struct pool *pool, struct database **idle)
{
    uv_mutex_lock(&pool->lock);
    const uint64_t failures = pool->failures;
    while (pool->lent_count == POOL_SIZE && pool->failures == failures) {
        uv_cond_wait(&pool->returned, &pool->lock);
    }
    const bool has_slot = pool->failures == failures;
    pool->lent_count += has_slot;
    *idle = has_slot && pool->idle_count > 0 ? pool->idle[--pool->idle_count] : NULL;
    uv_mutex_unlock(&pool->lock);
    return has_slot;
}

static struct database *lend(struct connection_source *connections, struct error *error)
{
    struct pool *pool = (struct pool *)connections;
    struct database *database = NULL;
    if (await_slot(pool, &database) && (database == NULL || !postgres_is_usable(database))) {
        database_close(database);
        database = postgres_open_session(pool->url, pool->node, error);
        if (database == NULL) {
            take_back(connections, NULL);
        }
    }
    if (database == NULL) {
        /* Anyone may come to read this. The cause, which names hosts, is for a renewal to tell. */
        error_set(error, "store_failed", "PostgreSQL cannot be reached");
    }
    return database;
}

static void close_pool(struct connection_source *connections)
{
    struct pool *pool = (struct pool *)connections;
    if (--pool->holders > 0) {
        return;
    }
    for (int i = 0; i < pool->idle_count; i++) {
        database_close(pool->idle[i]);
    }
    uv_cond_destroy(&pool->returned);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}

struct connection_source *pool_create(const char *url, uint64_t node)
{
    struct pool *pool = allocate(1, sizeof *pool + strlen(url) + 1);
    pool->connections = (struct connection_source){lend, take_back, close_pool};
    pool->node = node;
    memcpy(pool->url, url, strlen(url) + 1);
    uv_mutex_init(&pool->lock);
    uv_cond_init(&pool->returned);
    return pool_hold(&pool->connections);
}

struct connection_source *pool_hold(struct connection_source *pool)
{
    ((struct pool *)pool)->holders++;
    return pool;
}
