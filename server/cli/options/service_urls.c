#include "cli/options/service_urls.h"

#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A password with a bare @ or / is in part taken for the host, which errors do name. */
static bool check_password(const char *flag, const char *url, size_t length, struct error *error)
{
    const char *user = strstr(url, "://") + strlen("://");
    const char *host = user + strcspn(user, "@/?,");
    host += *host == '@';
    return memchr(host, '@', (size_t)(url + length - host)) == NULL ||
           FAIL(error, "usage",
                "in --%s, write a password's @ / ? and , as %%40 %%2F %%3F and %%2C", flag);
}

bool check_store_url(const char *url, struct error *error)
{
    return url == NULL || ((starts_with(url, "postgres://") || starts_with(url, "postgresql://") ||
                            FAIL(error, "usage",
                                 "--store must start with postgres://; for SQLite, give --data")) &&
                           check_password("store", url, strlen(url), error));
}

bool check_nats_urls(const char *urls, struct error *error)
{
    for (const char *url = urls; url != NULL;) {
        const size_t length = strcspn(url, ",");
        if (!starts_with(url, "nats://") && !starts_with(url, "tls://")) {
            return FAIL(error, "usage", "each server in --nats must start with nats:// or tls://");
        }
        if (!check_password("nats", url, length, error)) {
            return false;
        }
        url = url[length] == ',' ? &url[length + 1] : NULL;
    }
    return true;
}
