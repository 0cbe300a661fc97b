/* What the recent log says about an undo or revert: which commands go, which have gone before,
   and where stepping them all out must start. Nothing else is asked, so a restart changes none of
   it. */
#pragma once

#include "codec/log/history.h"
#include "room/players/restore_request.h"
#include "room/undo/authors.h"
#include "room/undo/checkpoints.h"

/* The `tick` of a removal that is being planned. */
#define PLANNED_TICK UINT64_MAX

/* What an undo or revert took from one player, and the tick at which it took effect. */
struct removal {
    struct restore restore;
    uint64_t tick;
};

/* Where a command stands in the log. */
struct command_place {
    int player;
    uint64_t tick;
    int64_t seq;
    int64_t stroke;
    bool sets_only_speed;
};

struct removal_plan {
    struct history *history;
    struct authors authors;
    uint64_t read_from;    /* the ticks from here on have been read */
    uint64_t barrier_tick; /* of the latest rewind or scene among them, or 0 */
    struct removal *removals;
    size_t removal_count;
    size_t removal_capacity;
    struct command_place *commands; /* the authors' commands, in no order */
    size_t command_count;
    size_t command_capacity;
};

/* Takes the authors. */
struct removal_plan removal_plan_create(struct history *history, struct authors authors);
void removal_plan_free(struct removal_plan *plan);

/* Works out what the request takes from each author, and counts that among the removals. `restore`
   is the one that starts first. Fails with "nothing_to_undo", "crosses_restore", or as the history
   does. */
bool removal_plan_decide(struct removal_plan *plan, const struct restore_request *request,
                         struct restore *restore, struct error *error);

/* Gives the latest snapshot that holds nothing of any removal: a stored one, or else a copy of
   `checkpoint`, which may be NULL. */
bool removal_plan_find_start(struct removal_plan *plan, const struct restore *restore,
                             const struct checkpoint *checkpoint, struct stored_snapshot *start,
                             struct error *error);

bool removal_plan_excludes(const struct removal_plan *plan, struct command_place command);
