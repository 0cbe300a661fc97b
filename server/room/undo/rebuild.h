/* Makes the world that a request asks for, a few ticks at a time. Any thread may advance it. */
#pragma once

#include "room/players/restore_request.h"
#include "room/undo/authors.h"
#include "room/undo/checkpoints.h"

struct rebuild;

/* Takes the authors, and the history, which ends at the tick of `present`. The checkpoints must not
   change while it may be advanced. */
struct rebuild *rebuild_create(const struct restore_request *request, struct authors authors,
                               struct history *history, struct world *present,
                               const struct checkpoints *checkpoints);
void rebuild_destroy(struct rebuild *rebuild);

/* Steps at most `ticks`. The first call also finds out where to start. */
bool rebuild_advance(struct rebuild *rebuild, int ticks, struct error *error);

/* After the first advance: how many ticks it lacks, when the room stands at `now`. */
uint64_t rebuild_ticks_left(const struct rebuild *rebuild, uint64_t now);

/* Whether it has used up the log that it knows, and must be given the page that follows. */
bool rebuild_wants_page(const struct rebuild *rebuild);
void rebuild_add_page(struct rebuild *rebuild, struct page page);

/* The caller then owns the world. */
struct world *rebuild_take_world(struct rebuild *rebuild, struct restore *restore);

/* An undo or revert is logged as one restore for each player from whom it took something. Gives the
   next from `*place` on, which starts at 0, or NULL. */
const struct restore *rebuild_next_removal(const struct rebuild *rebuild, size_t *place);

/* For a rebuild whose world has been put in place. */
void rebuild_update_checkpoints(struct rebuild *rebuild, struct checkpoints *checkpoints);
