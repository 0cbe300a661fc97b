/* How every search compares text: whatever the case, in any script, and whatever the form, so that
   full-width letters are plain ones and an accent may be a character of its own. */
#pragma once

#include <stdbool.h>

/* The text as it is compared. The caller frees it. */
char *text_fold(const char *text);

/* Whether `text` holds what text_fold() has made `folded_search` of. */
bool text_holds(const char *text, const char *folded_search);
