/* Users' text that a world keeps. It may come from anyone's file, and goes into JSON and CSV. */
#pragma once

#include <stdbool.h>

/* Whether it is valid UTF-8 on one line, with no control characters. */
bool text_is_plain(const char *text);
