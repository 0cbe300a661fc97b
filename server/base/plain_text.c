#include "base/plain_text.h"

#include <stdint.h>

/* Moves past one character. Gives 0 for bytes that are not its shortest UTF-8. */
static uint32_t next_character(const uint8_t **at)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t lead = *(*at)++;
    if (lead < 0xC0 || lead >= 0xF8) {
        return lead < 0x80 ? lead : 0;
    }
    const int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & 0x3FU >> more;
    for (int i = 0; i < more; i++) {
        if ((**at & 0xC0) != 0x80) {
            return 0;
        }
        character = character << 6 | (*(*at)++ & 0x3FU);
    }
    return character >= least[more] ? character : 0;
}

bool text_is_plain(const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; *at != '\0';) {
        const uint32_t it = next_character(&at);
        const bool is_control = it < 0x20 || (it >= 0x7F && it < 0xA0);
        if (is_control || (it >= 0xD800 && it < 0xE000) || it > 0x10FFFF) {
            return false;
        }
    }
    return true;
}
