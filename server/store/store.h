/* Where rooms last: their records, players, logs and snapshots. Any thread may call these, and all
   but open_history() wait for the disk. They fail with "store_failed" unless they say otherwise. */
#pragma once

#include "codec/batch.h"

/* A room's id is never used again, though its name may be. */
struct stored_room {
    int64_t id;
    const char *name;
    struct bytes record; /* the store keeps it, and does not look inside */
    uint64_t first_tick;
    uint64_t last_tick;
};

struct store_write {
    int64_t room_id;
    struct batch *batch;
    uint64_t first_tick; /* set by a write that shortens the room's history, to its new start */
};

struct store_options {
    const char *folder;
    uint64_t keep_ticks;    /* how much of each room's history to keep at least; 0 for all */
    int max_room_megabytes; /* past this, a room's oldest history goes; 0 for no limit */
    int max_megabytes;      /* past this, writes fail; 0 for no limit */
};

struct store {
    /* Oldest first. What `visit` is given lasts only for the call; it may fail, and end the list.
     */
    bool (*list_rooms)(struct store *store,
                       bool (*visit)(void *context, const struct stored_room *room,
                                     struct error *error),
                       void *context, struct error *error);

    /* Stores a room with its first batch, and sets its id and ticks. May fail with "name_taken", or
       with "server_full" when the store is nearly full. */
    bool (*add_room)(struct store *store, struct stored_room *room, struct batch *first,
                     struct error *error);
    bool (*delete_room)(struct store *store, int64_t room_id, struct error *error);

    /* Makes all of the batches durable, or none. It may be repeated after a failure. Those of
       deleted rooms are dropped. */
    bool (*write)(struct store *store, struct store_write *writes, size_t count,
                  struct error *error);

    /* By number. The caller frees them. */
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

/* SQLite, in a folder that it makes if need be. Fails with "store_in_use" while another has the
   folder open, and with "too_new" if a later release has written there. */
struct store *store_open_folder(const struct store_options *options, struct error *error);

/* Copies a folder's rooms, as of one moment, into a new folder. A server may be running. */
bool store_back_up(const char *folder, const char *new_folder, struct error *error);
