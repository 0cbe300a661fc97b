/* Whether a name or a title shows as anything. */
#pragma once

#include <stdbool.h>

/* False for UTF-8 that is only spaces, controls, accents and characters of no width. */
bool text_is_visible(const char *text);
