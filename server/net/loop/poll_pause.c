#include "net/loop/poll_pause.h"

#include "base/numbers.h"

enum { CLIENTS_WITHOUT_PAUSE = 100, US_PER_CLIENT = 12, MAX_PAUSE_US = 15000 };

struct poll_pause poll_pause_for(size_t client_count)
{
    const int most_us =
        clamp_int(((int)client_count - CLIENTS_WITHOUT_PAUSE) * US_PER_CLIENT, 0, MAX_PAUSE_US);
    return (struct poll_pause){most_us / 3, most_us};
}
