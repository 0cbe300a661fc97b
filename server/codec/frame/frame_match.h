/* Compares 64 cells at a time, for the frame encoder. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { WINDOW = 64, CHUNK = 16 };

typedef uint8_t chunk __attribute__((vector_size(CHUNK)));

/* Bit n is set if a[n] equals b[n], for one chunk. */
static inline uint64_t match_chunk(const uint8_t *a, const uint8_t *b)
{
    chunk one;
    chunk other;
    memcpy(&one, a, CHUNK);
    memcpy(&other, b, CHUNK);
#if defined(__SSE2__)
    return (uint16_t)_mm_movemask_epi8((__m128i)(one == other));
#else
    /* Each lane keeps a bit of its own, and a multiplication adds up eight lanes. */
    typedef uint64_t halves __attribute__((vector_size(CHUNK)));
    const chunk places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const halves bits = (halves)((chunk)(one == other) & places);
    const uint64_t every_byte = UINT64_MAX / 0xFF;
    return bits[0] * every_byte >> 56 | (bits[1] * every_byte >> 56) << 8;
#endif
}

/* The same for a window. */
static inline uint64_t match_window(const uint8_t *a, const uint8_t *b)
{
    uint64_t matches = 0;
#pragma GCC unroll 4
    for (int n = 0; n < WINDOW; n += CHUNK) {
        matches |= match_chunk(a + n, b + n) << n;
    }
    return matches;
}
