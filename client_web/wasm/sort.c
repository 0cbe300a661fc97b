/* Takes the place of the C library's qsort(), a smoothsort that can cost more than the rest of a
   step. This is a merge sort, which passes quickly over what is in order already. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct sorting {
    const char **spare;
    int (*compare)(const void *, const void *);
};

/* NOLINTNEXTLINE(misc-no-recursion): it halves the count each time. */
static void sort_places(const struct sorting *sorting, const char **places, size_t count)
{
    const size_t half = count / 2;
    if (half == 0) {
        return;
    }
    sort_places(sorting, places, half);
    sort_places(sorting, &places[half], count - half);
    if (sorting->compare(places[half - 1], places[half]) <= 0) {
        return;
    }
    const char **lower = sorting->spare;
    for (size_t i = 0; i < half; i++) {
        lower[i] = places[i];
    }
    for (size_t out = 0, low = 0, high = half; low < half; out++) {
        const bool takes_high = high < count && sorting->compare(lower[low], places[high]) > 0;
        places[out] = takes_high ? places[high++] : lower[low++];
    }
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    char *copy = memcpy(allocate(count, size), items, count * size);
    const char **places = allocate(count + count / 2, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        places[i] = &copy[i * size];
    }
    sort_places(&(struct sorting){&places[count], compare}, places, count);
    for (size_t i = 0; i < count; i++) {
        if (places[i] != &copy[i * size]) {
            memcpy((char *)items + i * size, places[i], size);
        }
    }
    free(places);
    free(copy);
}
