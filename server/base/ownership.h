#pragma once

#include <stdint.h>

/* Which node of a cluster runs a room. Each change has a higher epoch than any before it, even of
   a deleted room by the same name, so of two of these the one to believe is plain. */
struct ownership {
    uint64_t owner; /* 0 for nobody */
    uint64_t epoch;
};
