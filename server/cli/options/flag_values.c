#include "cli/options/flag_values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/suggest.h"

static const char units[] = "smhd";
static const int unit_seconds[] = {1, 60, 60 * 60, 24 * 60 * 60};

bool flag_integer(const char *name, const char *text, int64_t min, int64_t max, int64_t *value,
                  struct error *error)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return (errno == 0 && end != text && *end == '\0' && *value >= min && *value <= max) ||
           FAIL(error, "usage",
                "--%s is \"%s\", and must be a whole number from %" PRId64 " to %" PRId64, name,
                text, min, max);
}

static bool set_number(const struct flag *flag, const char *text, struct error *error)
{
    int64_t number = 0;
    if (!flag_integer(flag->name, text, flag->min, flag->max, &number, error)) {
        return false;
    }
    *flag->number = (int)number;
    return true;
}

static bool set_seconds(const struct flag *flag, const char *text, struct error *error)
{
    if (flag->zero_word != NULL && strcasecmp(text, flag->zero_word) == 0) {
        *flag->seconds = 0;
        return true;
    }
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    const char *unit = strlen(end) == 1 ? strchr(units, tolower((unsigned char)*end)) : NULL;
    if (unit == NULL || count < 1 || count > INT32_MAX / unit_seconds[unit - units]) {
        return FAIL(error, "usage",
                    "--%s is \"%s\", and must be a time such as 90s, 45m, 12h or 30d", flag->name,
                    text);
    }
    *flag->seconds = (int)count * unit_seconds[unit - units];
    return true;
}

static bool set_choice(const struct flag *flag, const char *text, struct error *error)
{
    for (int i = 0; flag->choices[i] != NULL; i++) {
        if (strcasecmp(text, flag->choices[i]) == 0) {
            *flag->choice = i;
            return true;
        }
    }
    fail_unknown(error, "usage", "value", text, flag->choices);
    return FAIL_AT(error, "--%s", flag->name);
}

bool flag_set(const struct flag *flag, const char *text, struct error *error)
{
    if (flag->number != NULL) {
        return set_number(flag, text, error);
    }
    if (flag->seconds != NULL) {
        return set_seconds(flag, text, error);
    }
    if (flag->choice != NULL) {
        return set_choice(flag, text, error);
    }
    *flag->text = text;
    return true;
}

static void print_time(int seconds)
{
    size_t unit = strlen(units) - 1;
    while (seconds % unit_seconds[unit] != 0) {
        unit--;
    }
    printf(" (default: %d%c)", seconds / unit_seconds[unit], units[unit]);
}

void flag_print_default(const struct flag *flag)
{
    const char *word = NULL;
    if (flag->number != NULL) {
        printf(" (default: %d)", *flag->number);
    } else if (flag->seconds != NULL && *flag->seconds > 0) {
        print_time(*flag->seconds);
    } else if (flag->seconds != NULL) {
        word = flag->zero_word;
    } else {
        word = flag->choice != NULL ? flag->choices[*flag->choice] : *flag->text;
    }
    if (word != NULL) {
        printf(" (default: %s)", word);
    }
}
