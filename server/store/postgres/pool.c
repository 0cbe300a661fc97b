#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "store/postgres/postgres.h"

/* With its lifeline a node has at most seven, of the hundred that PostgreSQL allows by default. */
enum { POOL_SIZE = 6 };

struct pool {
    struct lender lender;
    uint64_t node;
    atomic_int holders;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t returned;
    struct database *idle[POOL_SIZE];
    int idle_count;
    int lent_count;
    uint64_t failures; /* to connect */
    char url[];
};

static void take_back(struct lender *lender, struct database *database)
{
    struct pool *pool = (struct pool *)lender;
    pthread_mutex_lock(&pool->lock);
    pool->lent_count--;
    if (database != NULL) {
        pool->idle[pool->idle_count++] = database;
        pthread_cond_signal(&pool->returned);
    } else {
        pool->failures++;
        pthread_cond_broadcast(&pool->returned);
    }
    pthread_mutex_unlock(&pool->lock);
}

/* Those who wait share a failure to connect, or a long queue would meet it one time-out at a time.
 */
static bool await_turn(struct pool *pool, struct database **idle)
{
    pthread_mutex_lock(&pool->lock);
    const uint64_t failures = pool->failures;
    while (pool->lent_count == POOL_SIZE && pool->failures == failures) {
        pthread_cond_wait(&pool->returned, &pool->lock);
    }
    const bool has_turn = pool->failures == failures;
    pool->lent_count += has_turn;
    *idle = has_turn && pool->idle_count > 0 ? pool->idle[--pool->idle_count] : NULL;
    pthread_mutex_unlock(&pool->lock);
    return has_turn;
}

static struct database *lend(struct lender *lender, struct error *error)
{
    struct pool *pool = (struct pool *)lender;
    struct database *database = NULL;
    if (await_turn(pool, &database) && (database == NULL || !postgres_is_usable(database))) {
        database_close(database);
        database = postgres_connect(pool->url, pool->node, POSTGRES_PATIENCE_SECONDS, error);
        if (database == NULL) {
            take_back(lender, NULL);
        }
    }
    if (database == NULL) {
        /* Anyone may come to read this. The cause, which names hosts, is the lifeline's to tell. */
        error_set(error, "store_failed", "PostgreSQL cannot be reached");
    }
    return database;
}

static void close_pool(struct lender *lender)
{
    struct pool *pool = (struct pool *)lender;
    if (--pool->holders > 0) {
        return;
    }
    for (int i = 0; i < pool->idle_count; i++) {
        database_close(pool->idle[i]);
    }
    pthread_cond_destroy(&pool->returned);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

struct lender *pool_create(const char *url, uint64_t node)
{
    struct pool *pool = allocate(1, sizeof *pool + strlen(url) + 1);
    pool->lender = (struct lender){lend, take_back, close_pool};
    pool->node = node;
    memcpy(pool->url, url, strlen(url) + 1);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->returned, NULL);
    return pool_hold(&pool->lender);
}

struct lender *pool_hold(struct lender *pool)
{
    ((struct pool *)pool)->holders++;
    return pool;
}
