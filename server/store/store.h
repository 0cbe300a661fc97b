/* Where rooms last: their records, players, logs and snapshots. Any thread may call these, and all
   but open_history() wait for the disk. They fail with "store_failed" unless they say otherwise. */
#pragma once

#include "base/ownership.h"
#include "codec/log/batch.h"

/* Ends the message of any failure that comes of damage. */
#define DAMAGE_REMEDY \
    "Run \"sandtable check\" to see what is lost, and \"sandtable salvage\" to keep the rest"

/* A room's id is never used again, though its name may be. */
struct stored_room {
    int64_t id;
    const char *name;
    struct bytes record; /* the store keeps it, and does not look inside */
    uint64_t first_tick;
    uint64_t last_tick;
    struct ownership ownership;
    size_t snapshot_bytes; /* set by add_room(), as in struct store_write */
};

/* What it is given lasts only for the call. It may fail, and so end a list. */
typedef bool room_visitor(void *context, const struct stored_room *room, struct error *error);

struct store_write {
    int64_t room_id;
    struct batch *batch;
    uint64_t epoch;        /* of the writer's ownership, in a store that has leases */
    uint64_t first_tick;   /* set by a write that shortens the room's history, to its new start */
    size_t snapshot_bytes; /* set to what the batch's snapshot takes in the store */
    bool is_refused;       /* set if that ownership is over: nothing of the batch is written */
    bool is_deleted;       /* likewise if the room has been deleted */
    bool is_ahead; /* likewise if the store has lost earlier writes: it needs a fresh start */
};

struct store_options {
    const char *url;        /* of PostgreSQL, or NULL for SQLite */
    const char *folder;     /* of SQLite */
    uint64_t keep_ticks;    /* how much of each room's history to keep at least; 0 for all */
    int max_room_megabytes; /* past this, a room's oldest history goes; 0 for no limit */
    int max_megabytes;      /* past this, SQLite's writes fail; 0 for no limit */
};

struct store {
    /* NULL unless several servers may share it. */
    const struct leases *leases;

    /* Both are 0 unless the store has a limit of its own. */
    int64_t max_bytes;
    atomic_llong used_bytes;

    /* Oldest first. */
    bool (*list_rooms)(struct store *store, room_visitor *visit, void *context,
                       struct error *error);

    /* Stores a room with its first batch, and sets its id and ticks. May fail with "name_taken", or
       with "server_full" when the store is nearly full. */
    bool (*add_room)(struct store *store, struct stored_room *room, struct batch *first,
                     struct error *error);
    bool (*delete_room)(struct store *store, int64_t room_id, struct error *error);

    /* Makes all of the batches durable, or none. It may be repeated after a failure. Those of
       deleted rooms are dropped. */
    bool (*write)(struct store *store, struct store_write *writes, size_t count,
                  struct error *error);

    /* Appends them, by number. The caller frees them. */
    bool (*read_players)(struct store *store, int64_t room_id, struct saved_player **players,
                         size_t *count, struct error *error);

    /* Ticks that have been written. Reading them holds up no writer, and fails with "history_gone"
       if they are deleted meanwhile. The history may outlive the store. */
    struct history *(*open_history)(struct store *store, int64_t room_id, uint64_t first_tick,
                                    uint64_t last_tick);

    /* The server's own values, by name. Reading appends to `value`: nothing, if there is none. */
    bool (*read_setting)(struct store *store, const char *name, struct buffer *value,
                         struct error *error);
    bool (*write_setting)(struct store *store, const char *name, struct bytes value,
                          struct error *error);

    void (*close)(struct store *store);
};

/* SQLite's folder is made if need be, and fails with "store_in_use" while another has it open.
   Either store fails with "too_new" if a later release has written there. */
struct store *store_open(const struct store_options *options, struct error *error);

/* The two between which store_open() chooses. */
struct store *sqlite_store_open(const struct store_options *options, struct error *error);
struct store *postgres_store_open(const struct store_options *options, struct error *error);

/* With its parents, and for its owner alone. */
bool store_make_folder(const char *folder, struct error *error);
