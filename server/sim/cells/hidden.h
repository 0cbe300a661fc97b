/* The hidden byte that travels with each cell, and the life that it counts down. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    HIDDEN_MOVED = 0x80,   /* it moved or changed in this step; never set between steps */
    HIDDEN_WATCHES = 0x40, /* its material has reactions, so its neighbours need a look */
    HIDDEN_LIFE = 0x3F,
};

enum { LIFE_ENDLESS = 0, LIFE_OVER = 1 };

/* The chance in percent that a life counts down in a step, by life / 4. High values count slowly,
   so six bits reach past twenty seconds, and cells made together do not all end together. */
extern const uint8_t life_paces[16];

enum { MAX_LIFE_TICKS = 1300 };

/* The life whose mean length is nearest to `ticks`. */
uint8_t life_of_ticks(int ticks);

/* A new cell's `usual` byte with another life, unless that is 0 or its material lasts. */
static inline uint8_t hidden_with_life(uint8_t usual, int life)
{
    const bool keeps_usual = life == 0 || (usual & HIDDEN_LIFE) == LIFE_ENDLESS;
    return keeps_usual ? usual : (uint8_t)((usual & ~HIDDEN_LIFE) | life);
}
