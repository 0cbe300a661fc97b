#include "sim/cells/hidden.h"

const uint8_t life_paces[16] = {100, 100, 100, 100, 50, 50, 25, 25, 20, 10, 10, 5, 4, 2, 1, 1};

uint8_t life_of_ticks(int ticks)
{
    int life = LIFE_OVER + 1;
    for (int mean = 1; life < HIDDEN_LIFE; life++) {
        const int more = 100 / life_paces[(life + 1) / 4];
        if (2 * (ticks - mean) < more) {
            break;
        }
        mean += more;
    }
    return (uint8_t)life;
}
