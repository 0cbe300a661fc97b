/* What the recent log says about an undo or revert: which commands go, which have gone before,
   and where stepping them all out must start. Nothing else is asked, so a restart changes none of
   it. */
#pragma once

#include "codec/log/history.h"
#include "room/players/restore_request.h"
#include "room/undo/checkpoints.h"

/* An undo or revert, and the tick at which it took effect. */
struct removal {
    struct restore restore;
    uint64_t tick;
};

/* Where a command stands in the log. */
struct mark {
    uint64_t tick;
    int64_t seq;
    int64_t stroke;
};

struct survey {
    struct history *history;
    int player;
    uint64_t read_from;    /* the ticks from here on have been read */
    uint64_t barrier_tick; /* of the latest rewind or scene among them, or 0 */
    struct removal *removals;
    size_t removal_count;
    size_t removal_capacity;
    struct mark *marks; /* the player's commands, in no order */
    size_t mark_count;
    size_t mark_capacity;
};

struct survey survey_of(struct history *history, int player);
void survey_free(struct survey *survey);

/* Works out what the request takes away, and counts that among the removals. Fails with
   "nothing_to_undo", "crosses_restore", or as the history does. */
bool survey_remove(struct survey *survey, const struct request *request, struct restore *restore,
                   struct error *error);

/* Gives the latest snapshot that holds nothing of any removal: a stored one, or else a copy of
   `checkpoint`, which may be NULL. */
bool survey_find_start(struct survey *survey, const struct restore *restore,
                       const struct checkpoint *checkpoint, struct stored_snapshot *start,
                       struct error *error);

bool survey_is_removed(const struct survey *survey, int player, struct mark command);
