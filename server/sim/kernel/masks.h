/* A mask says yes or no for each lane of a vector. `&`, `|` and `~` combine masks.

   is_equal(a, b)           and is_less(a, b): of unsigned bytes
   is_small_less(a, b)      the same for values below 128, in one instruction on x86
   choose(mask, a, b)       a in the masked lanes, and b in the others
   only(mask, a)            a in the masked lanes, and 0 in the others
   whole_pairs(mask)        both lanes of each even and odd pair that has one in it
   bits(mask)               bit n set if lane n is masked
   any(mask)                whether any is */
#pragma once

#include "sim/kernel/lanes.h"

#if LANE_COUNT == 64

/* AVX-512 has registers for masks, with one bit a lane. */
typedef uint64_t mask;

static inline mask is_equal(lanes a, lanes b)
{
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}

static inline mask is_less(lanes a, lanes b)
{
    return _mm512_cmplt_epu8_mask((__m512i)a, (__m512i)b);
}

static inline mask is_small_less(lanes a, lanes b)
{
    return _mm512_cmplt_epi8_mask((__m512i)a, (__m512i)b);
}

static inline lanes choose(mask where, lanes chosen, lanes otherwise)
{
    return (lanes)_mm512_mask_blend_epi8(where, (__m512i)otherwise, (__m512i)chosen);
}

static inline lanes only(mask where, lanes a)
{
    return (lanes)_mm512_maskz_mov_epi8(where, (__m512i)a);
}

static inline mask whole_pairs(mask where)
{
    return ((where | where >> 1) & UINT64_C(0x5555555555555555)) * 3;
}

static inline uint64_t bits(mask where)
{
    return where;
}

static inline bool any(mask where)
{
    return where != 0;
}

#else

/* Elsewhere a mask is a vector with 0xFF or 0 in each lane. */
typedef lanes mask;

static inline mask is_equal(lanes a, lanes b)
{
    return (mask)(a == b);
}

static inline mask is_less(lanes a, lanes b)
{
    return (mask)(a < b);
}

static inline mask is_small_less(lanes a, lanes b)
{
    return (mask)((signed_lanes)a < (signed_lanes)b);
}

static inline lanes choose(mask where, lanes chosen, lanes otherwise)
{
#if LANE_COUNT == 32
    return (lanes)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)chosen, (__m256i)where);
#else
    return otherwise ^ ((chosen ^ otherwise) & where);
#endif
}

static inline lanes only(mask where, lanes a)
{
    return where & a;
}

static inline mask whole_pairs(mask where)
{
    return where | swap_pairs(where);
}

static inline uint64_t bits(mask where)
{
    return mask_bits(where);
}

static inline bool any(mask where)
{
    return any_lane(where);
}

#endif

static inline mask is_zero(lanes a)
{
    return is_equal(a, splat(0));
}

static inline mask has_top_bit(lanes a)
{
    return is_small_less(a, splat(0));
}
