#include "net/admission/origin.h"

#include <string.h>
#include <strings.h>

struct span {
    const char *text;
    size_t length;
};

/* Empty at the end of the list. */
static struct span next_item(const char **list)
{
    const char *text = *list + strspn(*list, ", ");
    const size_t length = strcspn(text, ", ");
    *list = text + length;
    return (struct span){text, length};
}

static struct span without(struct span span, const char *suffix)
{
    const size_t length = strlen(suffix);
    if (span.length > length && memcmp(span.text + span.length - length, suffix, length) == 0) {
        span.length -= length;
    }
    return span;
}

/* A browser leaves out the usual port and the last slash. People and proxies may not. */
static bool is_same_site(const char *origin, const char *part, struct span other)
{
    const bool is_secure = strncmp(origin, "https:", strlen("https:")) == 0;
    other = without(without(other, "/"), is_secure ? ":443" : ":80");
    return strlen(part) == other.length && strncasecmp(part, other.text, other.length) == 0;
}

static bool is_wildcard(struct span item)
{
    return item.length == 1 && item.text[0] == '*';
}

static bool is_origin(struct span item)
{
    item = without(item, "/");
    const char *end = item.text + item.length;
    const char *mark = memmem(item.text, item.length, "://", strlen("://"));
    const char *host = mark != NULL ? mark + strlen("://") : end;
    return mark != item.text && host < end && host + strcspn(host, "/*?#") >= end;
}

bool origins_check(const char *list, struct error *error)
{
    for (struct span item = next_item(&list); item.length > 0; item = next_item(&list)) {
        if (!is_wildcard(item) && !is_origin(item)) {
            return FAIL(error, "usage",
                        "\"%.*s\" is no origin, such as https://example.org with no path, or *",
                        (int)item.length, item.text);
        }
    }
    return true;
}

bool origin_is_allowed(const char *origin, const char *host, const char *list)
{
    /* The scheme cannot be compared: a proxy may have ended TLS. */
    const char *mark = strstr(origin, "://");
    if (mark != NULL &&
        is_same_site(origin, mark + strlen("://"), (struct span){host, strlen(host)})) {
        return true;
    }
    for (struct span item = next_item(&list); item.length > 0; item = next_item(&list)) {
        if (is_wildcard(item) || is_same_site(origin, origin, item)) {
            return true;
        }
    }
    return false;
}
