/* What a copy of a store is told, and what it tells. */
#pragma once

#include "store/store.h"

/* PostgreSQL if it has a URL, and otherwise SQLite. */
struct store_place {
    const char *url;
    const char *folder;
};

struct copy_options {
    struct store_place from;
    struct store_place to; /* must have no rooms; all zeroes to read the source and copy nothing */

    bool accepts_loss; /* otherwise, damage that costs anything fails the copy */
    bool is_move;      /* no server may be running, and each history of the copy is played */

    /* A store does not look inside a room's record, so these judge one and replace a lost one. */
    bool (*is_record_sound)(struct bytes record);
    void (*make_record)(struct buffer *record, const char *name, int width, int height);

    /* Optional: they hear of each damage in a sentence, and of each room that has been played. */
    void (*on_damage)(const char *sentence);
    void (*on_played)(const struct stored_room *room);
};

struct copy_totals {
    int rooms;   /* that were kept */
    int damages; /* that were found */
    int losses;  /* those of them that cost something */
};
