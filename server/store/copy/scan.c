/* Reading a table past its damaged parts. SQLite gives up at a bad page, but a query that starts at
   a later key goes round it. */
#include "store/copy/pass.h"
#include "store/sqlite/sqlite.h"

/* No rowid, tick, room's id or player's number reaches this. */
#define MAX_KEY (INT64_C(1) << 56)

/* Keys are tried one by one for so many, and then in steps of that share of the distance. */
enum { SINGLE_STEPS = 64 };

struct scan {
    struct pass *pass;
    const char *sql;
    int64_t room;
    row_visitor *visit;
};

enum outcome { GAVE_ROWS, GAVE_NONE, MET_DAMAGE, FAILED };

static enum outcome end_query(const struct scan *scan, struct query *rows, bool has_rows,
                              struct error *error)
{
    if (query_end(rows, error)) {
        return has_rows ? GAVE_ROWS : GAVE_NONE;
    }
    return scan->pass->is_source_sqlite && sqlite_met_damage(rows) ? MET_DAMAGE : FAILED;
}

/* Moves `key` past the rows that it visits. */
static enum outcome visit_from(const struct scan *scan, int64_t *key, struct error *error)
{
    struct query rows = QUERY(scan->pass->source, scan->sql, *key, scan->room);
    const int64_t start = *key;
    bool is_in_order = true;
    bool is_well = true;
    while (is_well && is_in_order && query_next(&rows)) {
        const int64_t found = query_integer(&rows, 0);
        is_in_order = found >= *key && found < MAX_KEY;
        if (is_in_order) {
            is_well = scan->visit(scan->pass, &rows, error);
            *key = found + 1;
        }
    }
    const enum outcome outcome = end_query(scan, &rows, *key > start, error);
    if (!is_well) {
        return FAILED;
    }
    return is_in_order ? outcome : MET_DAMAGE;
}

static bool is_damaged_at(const struct scan *scan, int64_t key)
{
    struct error ignored; /* any other failure is met again by the visit */
    struct query rows = QUERY(scan->pass->source, scan->sql, key, scan->room);
    return end_query(scan, &rows, query_next(&rows), &ignored) == MET_DAMAGE;
}

/* The first key past the damage. After a long step it goes back, to miss no row. */
static int64_t skip_damage(const struct scan *scan, int64_t bad_key)
{
    for (int64_t start = bad_key; bad_key < MAX_KEY;) {
        const int64_t step = 1 + (bad_key - start) / SINGLE_STEPS;
        if (is_damaged_at(scan, bad_key + step)) {
            bad_key += step;
        } else if (step > 1) {
            start = bad_key;
        } else {
            break;
        }
    }
    return bad_key + 1;
}

bool scan_rows(struct pass *pass, const char *sql, int64_t room, row_visitor *visit,
               bool *has_skipped, struct error *error)
{
    const struct scan scan = {pass, sql, room, visit};
    enum outcome outcome = GAVE_ROWS;
    for (int64_t key = 0; key < MAX_KEY && outcome != GAVE_NONE && outcome != FAILED;) {
        outcome = visit_from(&scan, &key, error);
        if (outcome == MET_DAMAGE) {
            *has_skipped = true;
            key = skip_damage(&scan, key);
        }
    }
    return outcome != FAILED;
}
