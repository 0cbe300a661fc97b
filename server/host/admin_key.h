/* The admin's key, when no flag gives one: made once, handed over once, and kept as a hash. */
#pragma once

#include "room/context/keys.h"
#include "store/store.h"

struct admin_key {
    struct key_hash hash;
    char invented[KEY_TEXT_SIZE]; /* empty unless it is new, and still to be handed over */
};

/* `given` if it is not NULL, or else the stored one, or else a new one. */
bool admin_key_find(struct admin_key *key, const char *given, struct store *store,
                    struct error *error);

/* Stores a new key's hash. If standard output is no terminal it may be a log, so the key first goes
   in a file in `folder` that only its owner can read, as a link to `url`. */
bool admin_key_keep(const struct admin_key *key, const char *url, const char *folder,
                    struct store *store, struct error *error);

/* Prints a new key's link, or where its file is. */
void admin_key_print(const struct admin_key *key, const char *url, const char *folder);

/* Voids the stored key, so that the next start makes another. No server may be using an SQLite
   folder, and the nodes of a cluster go on with the old key until they start again. */
bool admin_key_reset(const struct store_options *options, struct error *error);
