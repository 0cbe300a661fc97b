/* One pass over a store: it reads every row, writes the sound ones to a target if there is one, and
   mends the histories there. For store/copy itself. */
#pragma once

#include "store/copy/options.h"
#include "store/tables.h"

struct pass {
    const struct copy_options *options;
    struct database *source;
    bool is_source_sqlite;
    struct database *target; /* within a transaction, or NULL */

    /* A temporary database that lists what was sound, without its contents: see rows.c. */
    struct database *catalogue;
    bool has_lost_rooms;
    int64_t row_count;
    uint64_t digest; /* of the sound rows, in whatever order */
    struct copy_totals totals;
    struct error first_loss;
};

/* rows.c */

/* The caller sets the pass's first four fields. */
bool pass_run(struct pass *pass, struct error *error);

/* damage.c */

enum cost { COSTS_NOTHING, COSTS_DATA };

__attribute__((format(printf, 3, 4))) void note_damage(struct pass *pass, enum cost cost,
                                                       const char *format, ...);

/* A tick as a time in its room's play, such as 1:02:03. */
struct play_time {
    char text[32];
};

struct play_time play_time(uint64_t tick);

/* scan.c */

typedef bool row_visitor(struct pass *pass, const struct query *row, struct error *error);

/* Visits the source's rows that can be read, and sets `has_skipped` if any cannot. The query gives
   rows in the order of their first column, from the value $1 on, and may stop early. $2 is `room`.
 */
bool scan_rows(struct pass *pass, const char *sql, int64_t room, row_visitor *visit,
               bool *has_skipped, struct error *error);

/* mend.c */

/* Notes what the room's history lacks, makes the rest playable in the target, and sets the room's
   ticks to match. `is_kept` is false if nothing is left of its world. */
bool mend_history(struct pass *pass, struct stored_room *room, bool *is_kept, struct error *error);
