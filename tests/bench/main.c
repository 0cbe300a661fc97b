/* sandtable_bench [--list | row...]: prints each figure beside its baseline from the same run. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "rows.h"

enum { TIMED_RUNS = 7 };

struct row {
    const char *name;
    const char *unit;
    const char *baseline;
    struct sample (*measure)(void);
    bool is_run_once; /* it counts and does not time, or it takes long */
    double target;    /* the least gain, or 0 */
};

static const struct row rows[] = {
    {"avalanche", "ns/cell", "the classic scan", measure_avalanche, false, 12},
    {"inferno", "ns/cell", "the classic scan's avalanche", measure_inferno, false, 3},
    {"settled", "ns/cell", "the classic scan's avalanche", measure_settled, false, 300},
    {"avalanche-std", "ns/cell", "the classic scan", measure_avalanche_standard, false, 8},
    {"inferno-std", "ns/cell", "the classic scan's avalanche", measure_inferno_standard, false,
     1.5},
    {"settled-std", "ns/cell", "the classic scan's avalanche", measure_settled_standard, false,
     300},
    {"foundry", "ns/cell", "the classic scan's avalanche", measure_foundry, false, 1},
    {"surf", "ns/cell", "the classic scan's avalanche", measure_surf, false, 3},
    {"demolition", "ns/cell", "the classic scan's avalanche", measure_demolition, false, 1},
    {"resting-pieces", "ns/cell", "the classic scan's avalanche", measure_resting_pieces, false,
     10},
    {"cold-snapshot", "KB", "the classic rules", measure_cold_snapshot, true, 1 / 1.1},
    {"cold-stream", "KB", "the classic rules", measure_cold_stream, true, 1 / 1.1},
    {"avalanche-wasm", "ns/cell", "the classic scan, native", measure_avalanche_wasm, false, 3},
    {"avalanche-mixed", "ns/cell", "the standard avalanche", measure_avalanche_mixed, false, 0},
    {"large-tick", "ms/tick", "a tick's 1/60 s", measure_large_tick, false, 1},
    {"birds-1k", "ms/tick", "a tick's 1/60 s", measure_birds_1k, false, 0},
    {"birds-10k", "ms/tick", "a tick's 1/60 s", measure_birds_10k, false, 0},
    {"birds-100k", "ms/tick", "a tick's 1/60 s", measure_birds_100k, false, 0},
    {"gates", "ms/tick", "the 1 ms allowed", measure_gates, false, 1},
    {"idle-wire", "us/tick", "an empty world", measure_idle_wire, false, 0},
    {"encoding", "us/frame", "stepping the frame's ticks", measure_encoding, false, 1},
    {"deflating", "us/frame", "stepping the frame's ticks", measure_deflating, false, 0},
    {"undo", "ms", "the 200 ms that it may take", measure_undo, false, 0},
    {"undo-demolition", "ms", "the 300 ms that it may take", measure_undo_demolition, false, 1},
    {"undo-volcano", "ms", "the 300 ms that it may take", measure_undo_volcano, false, 1},
    {"undo-crowd", "ms", "the 300 ms that it may take", measure_undo_crowd, true, 0},
    {"reopening", "ms", "a room that is a minute old", measure_reopening, false, 0},
    {"recovering", "ms", "a room that is a minute old", measure_recovering, false, 0},
    {"recovering-huge", "ms", "the 2 s that it may take", measure_recovering_huge, true, 1},
    {"saving-huge", "MB/s", "the 5 MB/s of one address", measure_saving_huge, true, 1},
    {"joining", "us", "a room of 1,000, not 100,000", measure_joining, true, 0},
    {"painters", "KB/s", "a keyframe each time", measure_painters, true, 0},
    {"springs", "KB/s", "a keyframe each time", measure_springs_stream, true, 0},
    {"flock", "KB/s", "a keyframe each time", measure_flock_stream, true, 0},
    {"ecosystem", "KB/s", "a keyframe each time", measure_ecosystem_stream, true, 0},
    {"painters-turns", "KB/s", "deltas", measure_painters_turns, true, 0},
    {"avalanche-turns", "KB/s", "deltas", measure_avalanche_turns, true, 0},
    {"birds-turns", "KB/s", "deltas", measure_birds_turns, true, 0},
    {"recording", "MB/hour", "the limit that we set", measure_recording, true, 1},
};

static double gain(const struct sample *sample)
{
    return sample->baseline / sample->value;
}

static int compare_gains(const void *a, const void *b)
{
    return (gain(a) > gain(b)) - (gain(a) < gain(b));
}

/* Prints the run with the median gain: a busy machine disturbs a ratio less than a time. */
static void print_row(const struct row *row)
{
    struct sample samples[TIMED_RUNS];
    const size_t runs = row->is_run_once ? 1 : TIMED_RUNS;
    for (size_t i = 0; i < runs; i++) {
        samples[i] = row->measure();
    }
    qsort(samples, runs, sizeof *samples, compare_gains);
    const struct sample *median = &samples[runs / 2];
    printf("%-15s %9.5g %9.5g  %-9s %6.2fx  %s\n", row->name, median->value, median->baseline,
           row->unit, gain(median), row->baseline);
}

static const struct row *find_row(const char *name, struct error *error)
{
    const char *names[COUNT_OF(rows) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
        names[i] = rows[i].name;
    }
    fail_unknown(error, "usage", "row", name, names);
    return NULL;
}

/* For table.js. */
static void list_rows(void)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        printf("%s\t%s\t%f\t%s\n", row->name, row->unit, row->target, row->baseline);
    }
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        list_rows();
        return 0;
    }
    struct error error;
    for (int i = 1; i < argc; i++) {
        if (find_row(argv[i], &error) == NULL) {
            fprintf(stderr, "%s\nusage: sandtable_bench [--list | row...]\n", error.message);
            return 2;
        }
    }
    printf("%-15s %9s %9s  %-9s %7s  %s\n", "row", "measured", "baseline", "unit", "gain", "over");
    for (int i = 1; i < argc; i++) {
        print_row(find_row(argv[i], &error));
    }
    for (size_t i = 0; argc == 1 && i < COUNT_OF(rows); i++) {
        print_row(&rows[i]);
    }
    return 0;
}
