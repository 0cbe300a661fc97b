/* sandtable_bench [row...]: prints each figure beside its baseline from the same run. */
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
    bool is_exact; /* it counts and does not time, so one run is enough */
};

static const struct row rows[] = {
    {"avalanche", "ns/cell", "the classic scan", measure_avalanche, false},
    {"inferno", "ns/cell", "the classic scan's avalanche", measure_inferno, false},
    {"settled", "ns/cell", "the classic scan's avalanche", measure_settled, false},
    {"avalanche-wasm", "ns/cell", "the classic scan, native", measure_avalanche_wasm, false},
    {"large", "ns/cell", "the avalanche at 612x384", measure_large, false},
    {"large-tick", "ms/tick", "a tick's 1/60 s", measure_large_tick, false},
    {"birds-1k", "ms/tick", "a tick's 1/60 s", measure_birds_1k, false},
    {"birds-10k", "ms/tick", "a tick's 1/60 s", measure_birds_10k, false},
    {"birds-100k", "ms/tick", "a tick's 1/60 s", measure_birds_100k, false},
    {"encoding", "us/frame", "stepping the frame's ticks", measure_encoding, false},
    {"deflating", "us/frame", "stepping the frame's ticks", measure_deflating, false},
    {"undo", "ms", "the 200 ms that it may take", measure_undo, false},
    {"reopening", "ms", "a room that is a minute old", measure_reopening, false},
    {"recovering", "ms", "a room that is a minute old", measure_recovering, false},
    {"painters", "KB/s", "a keyframe each time", measure_painters, true},
    {"springs", "KB/s", "a keyframe each time", measure_springs_stream, true},
    {"flock", "KB/s", "a keyframe each time", measure_flock_stream, true},
    {"ecosystem", "KB/s", "a keyframe each time", measure_ecosystem_stream, true},
    {"painters-turns", "KB/s", "deltas", measure_painters_turns, true},
    {"avalanche-turns", "KB/s", "deltas", measure_avalanche_turns, true},
    {"birds-turns", "KB/s", "deltas", measure_birds_turns, true},
    {"recording", "MB/hour", "the limit that we set", measure_recording, true},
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
    const size_t runs = row->is_exact ? 1 : TIMED_RUNS;
    for (size_t i = 0; i < runs; i++) {
        samples[i] = row->measure();
    }
    qsort(samples, runs, sizeof *samples, compare_gains);
    const struct sample *median = &samples[runs / 2];
    printf("%-15s %9.3f %9.3f  %-9s %6.2fx  %s\n", row->name, median->value, median->baseline,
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

int main(int argc, char **argv)
{
    struct error error;
    for (int i = 1; i < argc; i++) {
        if (find_row(argv[i], &error) == NULL) {
            fprintf(stderr, "%s\nusage: sandtable_bench [row...]\n", error.message);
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
