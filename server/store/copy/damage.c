/* Telling of the damage that a pass finds. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "sim/world.h"
#include "store/copy/pass.h"

void note_damage(struct pass *pass, enum cost cost, const char *format, ...)
{
    char sentence[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    pass->totals.damages++;
    if (cost == COSTS_DATA && pass->totals.losses++ == 0) {
        error_set(&pass->first_loss, "store_failed", "%s. " DAMAGE_REMEDY, sentence);
    }
    if (pass->options->on_damage != NULL) {
        pass->options->on_damage(sentence);
    }
}

struct play_time play_time(uint64_t tick)
{
    const uint64_t seconds = tick / TICKS_PER_SECOND;
    struct play_time time;
    snprintf(time.text, sizeof time.text, "%" PRIu64 ":%02d:%02d", seconds / 3600,
             (int)(seconds / 60 % 60), (int)(seconds % 60));
    return time;
}
