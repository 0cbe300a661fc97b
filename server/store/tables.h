/* The tables that both stores have, and the SQL for them that both understand. */
#pragma once

#include "store/compression.h"
#include "store/database.h"
#include "store/store.h"

enum { MEGABYTE = 1000 * 1000 };

/* What hosts have marked a player as, a bit each. The column keeps the name of its first mark,
   because a backup or a check reads an older release's tables as they are. */
enum host_mark { HOST_MARK_CHOSEN = 1, HOST_MARK_MUTED = 2 };
#define HOST_MARKS_COLUMN "is_chosen"

#define PLAYER_NUMBERS                                            \
    "number, role, seq, is_present, is_owner, " HOST_MARKS_COLUMN \
    ", is_banned, is_address_banned, address_hash, paint_sixtieths, paint_tick, identity_hash"

#define LIVING_ROOMS                                                                          \
    "SELECT id, name, record, first_tick, last_tick, 0, 0 FROM rooms WHERE name IS NOT NULL " \
    "ORDER BY id"

/* tables.c */

/* The number of steps, which end with NULL. Fails with "too_new" if `version` is past them. */
bool schema_check_version(const char *const steps[], int64_t version, int *newest,
                          struct error *error);

/* Takes the steps after `version`. Call it within a transaction. */
bool schema_take_steps(struct database *database, const char *const steps[], int64_t version,
                       struct error *error);

/* Runs a query for id, name, record, first_tick, last_tick, owner and epoch. */
bool tables_visit_rooms(struct query query, room_visitor *visit, void *context,
                        struct error *error);

bool tables_read_players(struct database *database, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error);
bool tables_read_setting(struct database *database, const char *name, struct buffer *value,
                         struct error *error);
bool tables_write_setting(struct database *database, const char *name, struct bytes value,
                          struct error *error);

/* tables_write.c: call these within a transaction. */

bool tables_add_room(struct database *database, struct stored_room *room, struct batch *first,
                     const struct compressed_batch *compressed, const struct store_options *options,
                     struct error *error);

/* The room must not have been deleted. */
bool tables_write_batch(struct database *database, struct store_write *write,
                        const struct compressed_batch *compressed,
                        const struct store_options *options, struct error *error);

/* Comes before writing a batch that is a fresh start. It removes what that replaces, and covers the
   ticks that are missing before it with empty pages. If no history is left, it starts there. */
bool tables_prepare_fresh_start(struct database *database, struct store_write *write,
                                struct error *error);

/* history.c */

/* Where a history gets a connection for each read. Only `lend` must be set. */
struct connection_source {
    struct database *(*lend)(struct connection_source *connections, struct error *error);
    void (*take_back)(struct connection_source *connections, struct database *database);
    void (*close)(struct connection_source *connections); /* as the history closes */
};

struct history *tables_open_history(struct connection_source *connections, int64_t room_id,
                                    uint64_t first_tick, uint64_t last_tick);
