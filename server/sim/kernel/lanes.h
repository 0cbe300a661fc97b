/* A vector of bytes, in GCC's and Clang's vector extensions, and the few operations that need an
   instruction set's own words. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512VBMI__)
#include <immintrin.h>
#define LANE_COUNT 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANE_COUNT 32
#elif defined(__SSE4_1__)
#include <smmintrin.h>
#define LANE_COUNT 16
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANE_COUNT 16
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define LANE_COUNT 16
#else
#error "no vector instruction set is enabled"
#endif

typedef uint8_t lanes __attribute__((vector_size(LANE_COUNT)));
typedef int8_t signed_lanes __attribute__((vector_size(LANE_COUNT)));
typedef uint16_t lane_pairs __attribute__((vector_size(LANE_COUNT)));

static inline lanes load(const uint8_t *bytes)
{
    lanes value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline void store(uint8_t *bytes, lanes value)
{
    memcpy(bytes, &value, sizeof value);
}

static inline lanes splat(uint8_t value)
{
    return (lanes){0} + value;
}

/* Exchanges each even lane with the one after it. */
static inline lanes swap_pairs(lanes a)
{
    return (lanes)((lane_pairs)a << 8 | (lane_pairs)a >> 8);
}

/* Each instruction set gives:
   load_table(bytes)      16 bytes, as look_up() wants them
   look_up(table, index)  table[index] in each lane, for indices below 16
   lesser(a, b)           the minimum in each lane
   any_lane(a)            whether any lane is not zero
   mask_bits(a)           for masks.h: bit n set if lane n is 0xFF and not 0 */
#if LANE_COUNT == 64

static inline lanes load_table(const uint8_t bytes[16])
{
    return (lanes)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)bytes));
}

static inline lanes look_up(lanes table, lanes index)
{
    return (lanes)_mm512_shuffle_epi8((__m512i)table, (__m512i)index);
}

static inline lanes lesser(lanes a, lanes b)
{
    return (lanes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

static inline bool any_lane(lanes a)
{
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)a) != 0;
}

#elif LANE_COUNT == 32

static inline lanes load_table(const uint8_t bytes[16])
{
    return (lanes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

static inline lanes look_up(lanes table, lanes index)
{
    return (lanes)_mm256_shuffle_epi8((__m256i)table, (__m256i)index);
}

static inline lanes lesser(lanes a, lanes b)
{
    return (lanes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

static inline uint64_t mask_bits(lanes a)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)a);
}

static inline bool any_lane(lanes a)
{
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}

#else

static inline lanes load_table(const uint8_t bytes[16])
{
    return load(bytes);
}

#if defined(__SSE4_1__)

static inline lanes look_up(lanes table, lanes index)
{
    return (lanes)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}

static inline lanes lesser(lanes a, lanes b)
{
    return (lanes)_mm_min_epu8((__m128i)a, (__m128i)b);
}

static inline uint64_t mask_bits(lanes a)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)a);
}

static inline bool any_lane(lanes a)
{
    return !_mm_testz_si128((__m128i)a, (__m128i)a);
}

#elif defined(__aarch64__)

static inline lanes look_up(lanes table, lanes index)
{
    return (lanes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}

static inline lanes lesser(lanes a, lanes b)
{
    return (lanes)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
}

static inline uint64_t mask_bits(lanes a)
{
    const lanes places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t set = (uint8x16_t)(a & places);
    return vaddv_u8(vget_low_u8(set)) | (uint32_t)vaddv_u8(vget_high_u8(set)) << 8;
}

static inline bool any_lane(lanes a)
{
    return vmaxvq_u32((uint32x4_t)a) != 0;
}

#else

static inline lanes look_up(lanes table, lanes index)
{
    return (lanes)wasm_i8x16_swizzle((v128_t)table, (v128_t)index);
}

static inline lanes lesser(lanes a, lanes b)
{
    return (lanes)wasm_u8x16_min((v128_t)a, (v128_t)b);
}

static inline uint64_t mask_bits(lanes a)
{
    return wasm_i8x16_bitmask((v128_t)a);
}

static inline bool any_lane(lanes a)
{
    return wasm_v128_any_true((v128_t)a);
}

#endif
#endif
