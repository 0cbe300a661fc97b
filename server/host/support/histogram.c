#include "host/support/histogram.h"

const uint64_t histogram_bounds_ns[HISTOGRAM_BOUNDS] = {
    100000, 300000, 1000000, 2000000, 4000000, 8000000, 16667000, 50000000, 100000000, 1000000000};

void histogram_add(struct histogram *histogram, uint64_t duration_ns)
{
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && duration_ns > histogram_bounds_ns[bucket]) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->sum_ns += duration_ns;
}
