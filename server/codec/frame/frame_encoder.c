/* A greedy encoder. Keep, shift and fill each predict a cell from some other cell, so one routine
   finds the runs of all three, as runs of bits in a window. What none predicts is a literal. */
#include "codec/frame/frame_encoder.h"

#include "base/numbers.h"
#include "codec/frame/frame_match.h"

enum {
    /* A shorter run costs more as an operation than it does inside a deflated literal. */
    MIN_RUN = 16,
    /* The shifts that are tried: a frame of six ticks, at the fastest fall or rise. */
    MIN_SHIFT = -6,
    MAX_SHIFT = 18,
    SHIFT_SAMPLES = 24,
};

/* Predicts cell i to be cells[i - back], for i from `first` up to, not including, `end`. */
struct predictor {
    enum cell_op op;
    const uint8_t *cells;
    int back;
    int first;
    int end;
};

struct run {
    enum cell_op op;
    int start;
    int end;
};

struct encoder {
    struct buffer *body;
    const uint8_t *after;
    int end; /* the cells from here on stay as they were */
    int shift_rows;
    struct predictor predictors[3]; /* the cheapest first: it wins a tie */
    int predictor_count;
    int written; /* the cells that the operations so far cover */
};

static uint64_t match_at_edge(const uint8_t *after, const struct predictor *predictor, int at)
{
    uint64_t matches = 0;
    for (int i = max_int(at, predictor->first); i < min_int(at + WINDOW, predictor->end); i++) {
        matches |= (uint64_t)(after[i] == predictor->cells[i - predictor->back]) << (i - at);
    }
    return matches;
}

/* Bit n is set if the predictor is right about the cell `at + n`. */
static inline uint64_t match(const uint8_t *after, const struct predictor *predictor, int at)
{
    return at >= predictor->first && at + WINDOW <= predictor->end
               ? match_window(&after[at], &predictor->cells[at - predictor->back])
               : match_at_edge(after, predictor, at);
}

/* The first cell from `at` on about which the predictor is wrong. */
static int first_miss(const uint8_t *after, const struct predictor *predictor, int at)
{
    for (;; at += WINDOW) {
        const uint64_t misses = ~match(after, predictor, at);
        if (misses != 0) {
            return at + __builtin_ctzll(misses);
        }
    }
}

/* The bits at which MIN_RUN set bits begin. */
static uint64_t run_starts(uint64_t matches)
{
#pragma GCC unroll 4
    for (int length = 1; length < MIN_RUN; length *= 2) {
        matches &= matches >> min_int(length, MIN_RUN - length);
    }
    return matches;
}

static struct run longest_run(const struct encoder *encoder, int start)
{
    struct run longest = {.start = start, .end = start};
    for (int i = 0; i < encoder->predictor_count; i++) {
        const struct predictor *predictor = &encoder->predictors[i];
        /* A fill predicts each cell from the next, so the cell that it misses is still its own. */
        const int end = first_miss(encoder->after, predictor, start) + (predictor->op == OP_FILL);
        if (end > longest.end) {
            longest = (struct run){predictor->op, start, end};
        }
    }
    return longest;
}

/* The next run that is worth an operation, or else an empty one at the end. */
static struct run next_run(const struct encoder *encoder)
{
    for (int at = encoder->written; at < encoder->end; at += WINDOW - MIN_RUN + 1) {
        uint64_t starts = 0;
        for (int i = 0; i < encoder->predictor_count; i++) {
            starts |= run_starts(match(encoder->after, &encoder->predictors[i], at));
        }
        if (starts != 0) {
            return longest_run(encoder, at + __builtin_ctzll(starts));
        }
    }
    return (struct run){OP_KEEP, encoder->end, encoder->end};
}

/* Covers the cells up to `end`, if there are any, with one operation. */
static void put_operation(struct encoder *encoder, enum cell_op op, int end)
{
    const uint8_t *cells = &encoder->after[encoder->written];
    const size_t count = (size_t)(end - encoder->written);
    encoder->written = end;
    if (count == 0) {
        return;
    }
    put_varint(encoder->body, count << OP_BITS | op);
    if (op == OP_LITERAL) {
        put_bytes(encoder->body, cells, count);
    } else if (op != OP_KEEP) {
        put_u8(encoder->body, op == OP_FILL ? cells[0] : (uint8_t)encoder->shift_rows);
    }
}

/* Writes the section, given the first cell that changed. */
static void encode(struct encoder *encoder, int first)
{
    const size_t mark = section_begin(encoder->body, SECTION_CELLS);
    put_operation(encoder, OP_KEEP, first);
    while (encoder->written < encoder->end) {
        const struct run run = next_run(encoder);
        put_operation(encoder, OP_LITERAL, run.start);
        put_operation(encoder, run.op, run.end);
    }
    section_end(encoder->body, mark);
}

static struct predictor predict_fill(const uint8_t *after, int end)
{
    return (struct predictor){.op = OP_FILL, .cells = after, .back = -1, .end = end - 1};
}

static struct predictor predict_shift(const struct picture *before, int rows, int end)
{
    const int back = rows * before->width;
    return (struct predictor){
        .op = rows == 0 ? OP_KEEP : OP_SHIFT,
        .cells = before->cells,
        .back = back,
        .first = back,
        .end = min_int(end, (int)picture_size(before) + back),
    };
}

/* All that falls freely falls equally far, so one shift serves a frame. Windows at a few changed
   cells vote for it. */
static int choose_shift(const struct picture *before, const uint8_t *after, int first, int end)
{
    const struct predictor keep = predict_shift(before, 0, end);
    const int stride = (end - first) / SHIFT_SAMPLES;
    int votes[MAX_SHIFT - MIN_SHIFT + 1] = {0};
    int winner = 1;
    for (int at = first; at < end; at = first_miss(after, &keep, at + max_int(stride, WINDOW))) {
        for (int rows = MIN_SHIFT; rows <= MAX_SHIFT; rows++) {
            const struct predictor shift = predict_shift(before, rows, end);
            votes[rows - MIN_SHIFT] += __builtin_popcountll(run_starts(match(after, &shift, at)));
            if (rows != 0 && votes[rows - MIN_SHIFT] > votes[winner - MIN_SHIFT]) {
                winner = rows;
            }
        }
    }
    return winner;
}

/* Narrows `end` to just past the last cell that differs; one at `first` does. */
static int end_of_changes(const uint8_t *before, const uint8_t *after, int first, int end)
{
    while (end - WINDOW > first &&
           match_window(&before[end - WINDOW], &after[end - WINDOW]) == UINT64_MAX) {
        end -= WINDOW;
    }
    while (before[end - 1] == after[end - 1]) {
        end--;
    }
    return end;
}

void frame_put_keyframe_cells(struct buffer *body, const struct picture *picture)
{
    int end = (int)picture_size(picture);
    while (end > 0 && picture->cells[end - 1] == 0) {
        end--;
    }
    struct encoder encoder = {
        .body = body,
        .after = picture->cells,
        .end = end,
        .predictors = {predict_fill(picture->cells, end)},
        .predictor_count = 1,
    };
    encode(&encoder, 0);
}

void frame_put_delta_cells(struct buffer *body, const struct picture *before,
                           const struct picture *after, struct row_range changed)
{
    if (changed.first >= changed.end) {
        return;
    }
    const struct predictor keep = predict_shift(before, 0, changed.end * after->width);
    const int first = first_miss(after->cells, &keep, changed.first * after->width);
    if (first == keep.end) {
        return;
    }
    const int end = end_of_changes(before->cells, after->cells, first, keep.end);
    const int rows = choose_shift(before, after->cells, first, end);
    struct encoder encoder = {
        .body = body,
        .after = after->cells,
        .end = end,
        .shift_rows = rows,
        .predictors = {predict_shift(before, 0, end), predict_fill(after->cells, end),
                       predict_shift(before, rows, end)},
        .predictor_count = 3,
    };
    encode(&encoder, first);
}
