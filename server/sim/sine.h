/* A sine in integers, which is the same on every machine. */
#pragma once

#include <stdint.h>

enum { FULL_TURN = 1 << 16 };

/* amplitude × sin(angle), by Bhaskara's ratio of two parabolas: within 0.2% of the amplitude. */
static inline int sine(uint32_t angle, int amplitude)
{
    const int64_t half = FULL_TURN / 2;
    const int64_t along = angle % half;
    const int64_t arch = along * (half - along);
    const int value = (int)(16 * arch * amplitude / (5 * half * half - 4 * arch));
    return angle % FULL_TURN < half ? value : -value;
}
