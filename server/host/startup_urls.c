#include "host/startup_urls.h"

#include <stdbool.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Link-local addresses are left out: one of IPv6 does not work in a browser, and one of IPv4 means
   that the network gave the machine none. */
static bool print_interface(FILE *out, const uv_interface_address_t *interface, bool takes_ipv6,
                            const char *url)
{
    char host[INET6_ADDRSTRLEN] = "";
    uv_ip_name((const struct sockaddr *)&interface->address, host, sizeof host);
    const bool is_ipv6 = interface->address.address4.sin_family == AF_INET6;
    if (interface->is_internal || (is_ipv6 && !takes_ipv6) ||
        starts_with(host, is_ipv6 ? "fe80:" : "169.254.")) {
        return false;
    }
    fprintf(out, "others on your network can open %.*s://%s%s%s%s (%s)\n", (int)strcspn(url, ":"),
            url, is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "", strrchr(url, ':'), interface->name);
    return true;
}

void print_startup_urls_of(FILE *out, const char *url, const uv_interface_address_t *interfaces,
                           int count)
{
    const char *host = strstr(url, "//") + strlen("//");
    const char *port = strrchr(url, ':') + 1; /* with the slash after it */
    if (starts_with(host, "127.") || starts_with(host, "[::1]")) {
        fprintf(out, "only this machine can open it; to let others in, add --listen 0.0.0.0:%.*s\n",
                (int)strcspn(port, "/"), port);
        return;
    }
    const bool takes_ipv6 = starts_with(host, "[::]");
    if (!takes_ipv6 && !starts_with(host, "0.0.0.0:")) {
        fprintf(out, "others on your network can open %s\n", url);
        return;
    }
    bool has_network = false;
    for (int i = 0; i < count; i++) {
        has_network |= print_interface(out, &interfaces[i], takes_ipv6, url);
    }
    if (!has_network) {
        fputs("no network address was found to share\n", out);
    }
}

void print_startup_urls(FILE *out, const char *url)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    uv_interface_addresses(&interfaces, &count); /* on failure there are none */
    print_startup_urls_of(out, url, interfaces, count);
    uv_free_interface_addresses(interfaces, count);
}
