/* The result of a reaction, of the end of a life, or of a change of phase. */
#pragma once

#include <stdint.h>

/* In an outcome: the new cell takes over the life that the reacting cells had left, less one. */
enum { LIFE_INHERITED = 0x40 };

/* What a cell turns into. */
struct outcome {
    int chance; /* in parts of CERTAIN; at 0 the cell stays as it is */
    uint8_t material;
    uint8_t life; /* 0 for the material's own */
};
