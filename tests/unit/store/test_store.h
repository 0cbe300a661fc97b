/* An empty store with one room: SQLite, or the PostgreSQL that $SANDTABLE_TEST_STORE names, which
   is wiped. e2e/store/postgres.test.js starts one, and runs these programs against it. */
#pragma once

#include "sim/world.h"
#include "store/database.h"
#include "store/leases.h"

enum { MINUTE = 60 * TICKS_PER_SECOND, HOUR = 60 * MINUTE, STRIDE = MINUTE / 3 };

struct test_store {
    char folder[64];
    struct store *store;
    int64_t room;
    uint64_t epoch;
    uint64_t first_tick;
    uint64_t last_tick;
};

extern struct error error;

/* NULL for SQLite. */
const char *test_store_url(void);

struct test_store test_store_open(struct store_options options);
void test_store_close(struct test_store *fixture);

/* A connection beside the store's own. */
struct database *test_store_connect(const struct test_store *fixture, uint64_t node);

/* These give the first number of the answer, or 0. */
int64_t ask(struct database *database, const char *sql);
int64_t test_store_ask(const struct test_store *fixture, const char *sql);

/* Its page and its snapshot hold the number of its last tick. */
struct batch *batch_of(uint64_t first_tick, uint64_t last_tick, bool is_restore);

/* Makes the room "test", and claims it if the store has leases. */
bool add_room(struct test_store *fixture);

/* Claims the fixture's room for a store, and gives the ownership that it then has. */
struct ownership claim(const struct test_store *fixture, struct store *store);

/* Writes a snapshot every STRIDE ticks. The one of `restore_tick` is a restore. */
void play(struct test_store *fixture, int ticks, uint64_t restore_tick);

/* Writes a batch with 50 kB that cannot be compressed, in its page or in its snapshot. */
bool write_noise(struct test_store *fixture, bool is_in_page);

/* The tick of the snapshot from which a seek would start, or -1 if it could not. */
int64_t seek(const struct test_store *fixture, uint64_t tick);
