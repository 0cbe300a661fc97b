/* The parts of the PostgreSQL store, for store/ itself. */
#pragma once

#include "store/leases.h"
#include "store/tables.h"

enum { POSTGRES_TIMEOUT_SECONDS = 10 };

/* The keys of advisory locks. */
enum { START_LOCK = 0x53616e64 /* "Sand" */, SEQUENCES_LOCK };

#define ROOM_COLUMNS "id, name, record, first_tick, last_tick, owner, epoch"

/* driver.c */

/* NULL on failure. A node's connections bear its number, unless that is 0. Statements fail after
   `timeout_seconds`, unless that is 0. */
struct database *postgres_connect(const char *url, uint64_t node, int timeout_seconds,
                                  struct error *error);

/* Any failure ends a connection, and so may the server while it is idle. */
bool postgres_is_usable(struct database *database);

/* schema.c */

/* Waits until no other node is starting, and makes or updates the tables. Others then wait in turn,
   until postgres_unlock_start() or the connection's end. */
bool postgres_lock_and_migrate(struct database *database, struct error *error);
bool postgres_unlock_start(struct database *database, struct error *error);

/* Changes nothing. Fails unless it has Sandtable's tables, of a version that this build knows. */
bool postgres_check_schema(struct database *database, struct error *error);

/* copy_ends.c: each gives a connection within a transaction, or NULL. */

/* It sees the store as of one moment. */
struct database *postgres_begin_reading(const char *url, bool must_be_unused, struct error *error);

/* Its tables are empty, and no node starts until it is closed. Fails if there are rooms. */
struct database *postgres_begin_filling(const char *url, struct error *error);

/* session.c */

/* Readies a connection for a node's work, once the tables are there. */
bool postgres_start_session(struct database *database, uint64_t node, struct error *error);

/* Connects, and does that. NULL on failure. */
struct database *postgres_open_session(const char *url, uint64_t node, struct error *error);

/* pool.c */

/* Lends connections to any thread. It lasts until it has been closed once more than it is held. */
struct connection_source *pool_create(const char *url, uint64_t node);
struct connection_source *pool_hold(struct connection_source *pool);

/* postgres.c */

struct postgres_store {
    struct store store;
    struct leases leases;
    struct store_options options;
    struct connection_source *pool;

    /* For renewals alone, so that they wait for nothing. */
    struct database *renewal_connection;
    bool holds_start_lock;
    int grace_renewals;
    atomic_int reconnections;
};

struct database *postgres_borrow(struct store *store, struct error *error);

/* Gives `is_done` back. The connection may be NULL. */
bool postgres_return(struct store *store, struct database *database, bool is_done);

/* writes.c */

bool postgres_write(struct store *store, struct store_write *writes, size_t count,
                    struct error *error);

/* leases.c */

/* As restore() in struct leases. */
bool postgres_restore_ownership(struct database *database, int64_t room_id,
                                struct ownership ownership, struct bytes record,
                                struct error *error);

/* Numbers this node, on the connection for renewals. */
bool postgres_open_leases(struct postgres_store *it, struct error *error);
void postgres_close_leases(struct postgres_store *it);
