#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"

enum { LONGEST_WORD = 40 };

static int differ(char a, char b)
{
    return tolower((unsigned char)a) != tolower((unsigned char)b);
}

/* The fewest letters to add, drop, change or swap to turn `a` into `b`. */
static int distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + differ(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && !differ(a[i - 1], b[j - 2]) && !differ(a[i - 2], b[j - 1])) {
                best = min_int(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

static const char *suggest(const char *word, const char *const *names)
{
    const int length = (int)strnlen(word, LONGEST_WORD);
    const char *best = NULL;
    int fewest = length / 4 + 2;
    for (; *names != NULL; names++) {
        const int slips = distance(word, length, *names, (int)strnlen(*names, LONGEST_WORD));
        if (slips < fewest && slips < length) {
            best = *names;
            fewest = slips;
        }
    }
    return best;
}

bool fail_unknown(struct error *error, const char *code, const char *kind, const char *word,
                  const char *const *names)
{
    const char *guess = suggest(word, names);
    if (guess != NULL) {
        return FAIL(error, code, "unknown %s \"%s\" (did you mean \"%s\"?)", kind, word, guess);
    }
    char list[ERROR_MESSAGE_SIZE] = "";
    size_t length = 0;
    for (const char *const *name = names; *name != NULL && length < sizeof list; name++) {
        length += (size_t)snprintf(&list[length], sizeof list - length, "%s%s",
                                   name == names ? "; the choices are " : ", ", *name);
    }
    const bool fits = sizeof "unknown  \"\"" + strlen(kind) + strlen(word) + length <= sizeof list;
    return FAIL(error, code, "unknown %s \"%s\"%s", kind, word, fits ? list : "");
}
