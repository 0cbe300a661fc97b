/* Counter-based randomness. A roll is a hash of seed, clock, place and purpose, so skipping or
   reordering some rolls never shifts the others. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Recordings depend on these numbers: add to the end only. */
enum purpose {
    PURPOSE_NOISE,
    PURPOSE_PAINT,
    PURPOSE_REACT,
    PURPOSE_FALL,
    PURPOSE_SIDE,
    PURPOSE_GRIP_LEFT,
    PURPOSE_GRIP_RIGHT,
    PURPOSE_FLOW,
    PURPOSE_RISE,
    PURPOSE_DRIFT,
    PURPOSE_LEVEL,
    PURPOSE_LIFE,
    PURPOSE_STALK,
    PURPOSE_SLUMP,
    PURPOSE_ACTOR,
    PURPOSE_SCENE,
    PURPOSE_WIND,
    PURPOSE_BLOW,
    PURPOSE_HATCH,
    PURPOSE_FLOCK,
    PURPOSE_SOW,
    PURPOSE_CONDUCT,
    PURPOSE_PHASE,
    PURPOSE_THROW,
    PURPOSE_WAVE,
    PURPOSE_BLAST,
    PURPOSE_PIECE,
    PURPOSE_PRESSURE,
    PURPOSE_DEVICE,
    PURPOSE_CREATURE,
};

/* Fine chances are counted in parts of CERTAIN. */
enum { CERTAIN = 1 << 20 };

/* Hashes one more number into a key, with mulberry32's mixer. */
static inline uint32_t dice_mix(uint32_t key, uint32_t value)
{
    uint32_t t = key + (value + 1U) * 0x6D2B79F5U;
    t = (t ^ (t >> 15)) * (t | 1U);
    t ^= t + (t ^ (t >> 7)) * (t | 61U);
    return t ^ (t >> 14);
}

/* The key for all rolls of one purpose at one moment. */
static inline uint32_t dice_key(uint32_t seed, uint64_t clock, enum purpose purpose)
{
    return dice_mix(dice_mix(dice_mix(seed, purpose), (uint32_t)(clock >> 32)), (uint32_t)clock);
}

static inline uint32_t dice_at(uint32_t key, int x, int y)
{
    return dice_mix(key, (uint32_t)y << 16 | (uint16_t)x);
}

/* A roll as a number from 0 up to, not including, `limit`. */
static inline int dice_below(uint32_t roll, int limit)
{
    return (int)((uint64_t)roll * (uint32_t)limit >> 32);
}

/* A roll as a number from -limit to limit. */
static inline int dice_around(uint32_t roll, int limit)
{
    return dice_below(roll, 2 * limit + 1) - limit;
}

static inline bool dice_hit(uint32_t roll, int chance)
{
    return dice_below(roll, CERTAIN) < chance;
}
