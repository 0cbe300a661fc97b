/* A vector of 16-bit words, as wide as lanes.h's of bytes. Comparing them gives -1 or 0 in each. */
#pragma once

#include "sim/kernel/masks.h"

#define WORD_COUNT (LANE_COUNT / 2)

typedef int16_t words __attribute__((vector_size(LANE_COUNT)));
typedef uint32_t word_pairs __attribute__((vector_size(LANE_COUNT)));

static inline words load_words(const int16_t *at)
{
    return (words)load((const uint8_t *)at);
}

static inline void store_words(int16_t *at, words value)
{
    store((uint8_t *)at, (lanes)value);
}

static inline words splat_word(int value)
{
    return (words){0} + (int16_t)value;
}

static inline words choose_words(words where, words chosen, words otherwise)
{
    return otherwise ^ ((chosen ^ otherwise) & where);
}

static inline bool any_word(words a)
{
    return any_lane((lanes)a);
}

/* Exchanges each even word with the one after it. */
static inline words swap_word_pairs(words a)
{
    return (words)((word_pairs)a << 16 | (word_pairs)a >> 16);
}

/* Each instruction set gives:
   widen(bytes)        WORD_COUNT signed bytes, each as a word
   widen_mask(m, i)    WORD_COUNT lanes of a mask, from lane i on, each as -1 or 0
   narrow(a, b)        the opposite, for two vectors one after the other
   size_of(a)          the absolute value of each word
   lesser_word(a, b)   and greater_word(a, b): the minimum and the maximum in each word
   high_product(a, b)  a * b / 65536, for words that are not negative
   add_within(a, b)    a + b, or the nearest that a word holds */
#if LANE_COUNT == 64
#define ON_WORDS(x86, neon, wasm, a, b) (words) _mm512_##x86((__m512i)(a), (__m512i)(b))
#elif LANE_COUNT == 32
#define ON_WORDS(x86, neon, wasm, a, b) (words) _mm256_##x86((__m256i)(a), (__m256i)(b))
#elif defined(__SSE4_1__)
#define ON_WORDS(x86, neon, wasm, a, b) (words) _mm_##x86((__m128i)(a), (__m128i)(b))
#elif defined(__aarch64__)
#define ON_WORDS(x86, neon, wasm, a, b) (words) neon((int16x8_t)(a), (int16x8_t)(b))
#else
#define ON_WORDS(x86, neon, wasm, a, b) (words) wasm((v128_t)(a), (v128_t)(b))
#endif

static inline words widen(const uint8_t *bytes)
{
#if LANE_COUNT == 64
    return (words)_mm512_cvtepi8_epi16(_mm256_loadu_si256((const void *)bytes));
#elif LANE_COUNT == 32
    return (words)_mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)bytes));
#elif defined(__SSE4_1__)
    return (words)_mm_cvtepi8_epi16(_mm_loadl_epi64((const void *)bytes));
#elif defined(__aarch64__)
    return (words)vmovl_s8(vld1_s8((const int8_t *)bytes));
#else
    return (words)wasm_i16x8_load8x8(bytes);
#endif
}

static inline words widen_mask(mask where, int first)
{
#if LANE_COUNT == 64
    return (words)_mm512_movm_epi16((uint32_t)(where >> first));
#else
    return widen((const uint8_t *)&where + first);
#endif
}

static inline mask narrow(words a, words b)
{
#if LANE_COUNT == 64
    return _mm512_movepi16_mask((__m512i)a) | (mask)_mm512_movepi16_mask((__m512i)b) << WORD_COUNT;
#elif LANE_COUNT == 32
    return (lanes)_mm256_permute4x64_epi64(_mm256_packs_epi16((__m256i)a, (__m256i)b), 0xD8);
#else
    return __builtin_shufflevector((lanes)a, (lanes)b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22,
                                   24, 26, 28, 30);
#endif
}

static inline words size_of(words a)
{
#if LANE_COUNT == 64
    return (words)_mm512_abs_epi16((__m512i)a);
#elif LANE_COUNT == 32
    return (words)_mm256_abs_epi16((__m256i)a);
#elif defined(__SSE4_1__)
    return (words)_mm_abs_epi16((__m128i)a);
#elif defined(__aarch64__)
    return (words)vabsq_s16((int16x8_t)a);
#else
    return (words)wasm_i16x8_abs((v128_t)a);
#endif
}

static inline words lesser_word(words a, words b)
{
    return ON_WORDS(min_epi16, vminq_s16, wasm_i16x8_min, a, b);
}

static inline words greater_word(words a, words b)
{
    return ON_WORDS(max_epi16, vmaxq_s16, wasm_i16x8_max, a, b);
}

static inline words add_within(words a, words b)
{
    return ON_WORDS(adds_epi16, vqaddq_s16, wasm_i16x8_add_sat, a, b);
}

static inline words high_product(words a, words b)
{
#if defined(__SSE4_1__)
    return ON_WORDS(mulhi_epi16, , , a, b);
#elif defined(__aarch64__)
    return (words)vqdmulhq_s16((int16x8_t)a, (int16x8_t)b) >> 1;
#else
    return (words)wasm_i16x8_shuffle(wasm_i32x4_extmul_low_i16x8((v128_t)a, (v128_t)b),
                                     wasm_i32x4_extmul_high_i16x8((v128_t)a, (v128_t)b), 1, 3, 5, 7,
                                     9, 11, 13, 15);
#endif
}
