/* Makes the world that one request asks for, or several undos, a few ticks at a time. Any thread
   may advance it. */
#pragma once

#include "room/players/restore_request.h"
#include "room/undo/authors.h"
#include "room/undo/checkpoints.h"

struct rebuild;

/* What has come of one of a rebuild's requests. */
struct request_outcome {
    struct restore_request request;
    struct restore restore; /* of a revert's several, the one that starts first */
    bool is_refused;
    struct error error;
};

/* Takes the authors, and the history, which ends at the tick of `present`. No checkpoint may come
   or go while it may be advanced. */
struct rebuild *rebuild_create(const struct restore_request *requests, int count,
                               struct authors authors, struct history *history,
                               struct world *present, const struct checkpoints *checkpoints);
void rebuild_destroy(struct rebuild *rebuild);

/* Steps at most `ticks`. The first call also finds out where to start, and fails if it
   refuses every request. */
bool rebuild_advance(struct rebuild *rebuild, int ticks, struct error *error);

/* After the first advance: how many ticks it lacks, when the room stands at `now`. */
uint64_t rebuild_ticks_left(const struct rebuild *rebuild, uint64_t now);

/* Whether it has used up the log that it knows, and must be given the page that follows. */
bool rebuild_wants_page(const struct rebuild *rebuild);
void rebuild_add_page(struct rebuild *rebuild, struct page page);

/* Steps to the end of the log that it knows. The caller then owns the world. NULL if it fails. */
struct world *rebuild_take_world(struct rebuild *rebuild, struct error *error);

/* For a rebuild that has failed: refuses the request that reaches furthest back, if any is left.
   The others may do better without it. */
void rebuild_refuse_furthest(struct rebuild *rebuild, const struct error *error);

/* One for each request, in their order. */
const struct request_outcome *rebuild_outcomes(const struct rebuild *rebuild);

/* A revert is logged as one restore for each player from whom it took something. Gives the
   next from `*place` on, which starts at 0, or NULL. */
const struct restore *rebuild_next_removal(const struct rebuild *rebuild, size_t *place);

/* For a rebuild whose world has been put in place. */
void rebuild_update_checkpoints(struct rebuild *rebuild, struct checkpoints *checkpoints);
