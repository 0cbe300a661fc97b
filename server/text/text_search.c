#include "text/text_search.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>

char *text_fold(const char *text)
{
    size_t size = 0;
    return (char *)u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFKC, NULL,
                               &size);
}

bool text_holds(const char *text, const char *folded_search)
{
    if (folded_search == NULL || folded_search[0] == '\0') {
        return folded_search != NULL;
    }
    char *folded = text_fold(text);
    const bool is_found = folded != NULL && strstr(folded, folded_search) != NULL;
    free(folded);
    return is_found;
}
