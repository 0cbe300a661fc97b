/* "Did you mean ...?" */
#pragma once

#include "base/error.h"

/* Sets `error` to say that `word` is an unknown `kind` ("material"), with the one of the
   NULL-terminated `names` that it is likeliest a slip for, or else all of them if they are few.
   Always false. */
bool fail_unknown(struct error *error, const char *code, const char *kind, const char *word,
                  const char *const *names);
