#include "net/admission/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IPV6_BITS = 128, IPV4_BITS = 32, IPV4_AT = 12, GROUP_BYTES = 8, ITEM_SIZE = 64 };

static bool parse(const char *text, struct in6_addr *address)
{
    *address = (struct in6_addr){.s6_addr = {[IPV4_AT - 2] = 0xff, 0xff}};
    return inet_pton(AF_INET, text, &address->s6_addr[IPV4_AT]) == 1 ||
           inet_pton(AF_INET6, text, address) == 1;
}

static void print(const struct in6_addr *address, char text[ADDRESS_SIZE])
{
    if (IN6_IS_ADDR_V4MAPPED(address)) {
        inet_ntop(AF_INET, &address->s6_addr[IPV4_AT], text, ADDRESS_SIZE);
    } else {
        inet_ntop(AF_INET6, address, text, ADDRESS_SIZE);
    }
}

static bool parse_network(char *text, struct network *network)
{
    const char *address = strsep(&text, "/");
    const int most = strchr(address, ':') != NULL ? IPV6_BITS : IPV4_BITS;
    char *end = NULL;
    const long bits = text == NULL ? most : strtol(text, &end, 10);
    const bool is_prefix = text == NULL || (end != text && *end == '\0');
    if (!is_prefix || bits < 0 || bits > most) {
        return false;
    }
    network->prefix_bits = IPV6_BITS - most + (int)bits;
    return parse(address, &network->start);
}

bool networks_parse(const char *list, struct networks *networks, struct error *error)
{
    networks->count = 0;
    while (*(list += strspn(list, ", ")) != '\0') {
        const int length = (int)strcspn(list, ", ");
        char item[ITEM_SIZE];
        snprintf(item, sizeof item, "%.*s", length, list);
        if (networks->count == MAX_NETWORKS) {
            return FAIL(error, "usage", "a list has at most %d networks", MAX_NETWORKS);
        }
        if (!parse_network(item, &networks->each[networks->count++])) {
            return FAIL(error, "usage",
                        "\"%.*s\" is no address or network, such as 127.0.0.1 or 10.0.0.0/8",
                        length, list);
        }
        list += length;
    }
    return true;
}

static bool contains(const struct network *network, const struct in6_addr *address)
{
    const int whole = network->prefix_bits / 8;
    const int rest = network->prefix_bits % 8;
    return memcmp(&network->start, address, (size_t)whole) == 0 &&
           (rest == 0 ||
            (network->start.s6_addr[whole] ^ address->s6_addr[whole]) >> (8 - rest) == 0);
}

bool networks_contain(const struct networks *networks, const char *address)
{
    struct in6_addr parsed;
    const size_t count = parse(address, &parsed) ? networks->count : 0;
    for (size_t i = 0; i < count; i++) {
        if (contains(&networks->each[i], &parsed)) {
            return true;
        }
    }
    return false;
}

void address_of_peer(int socket, char address[ADDRESS_SIZE])
{
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } peer = {.six = {0}};
    socklen_t size = sizeof peer;
    if (getpeername(socket, &peer.any, &size) != 0) {
        address[0] = '\0';
    } else if (peer.any.sa_family == AF_INET) {
        inet_ntop(AF_INET, &peer.four.sin_addr, address, ADDRESS_SIZE);
    } else {
        print(&peer.six.sin6_addr, address);
    }
}

/* Some proxies add the port: 192.0.2.1:4711, or [2001:db8::1]:4711. */
static bool parse_hop(const char *start, const char *end, struct in6_addr *address)
{
    char item[ITEM_SIZE];
    snprintf(item, sizeof item, "%.*s", (int)(end - start), start);
    char *text = item + strspn(item, " \t[");
    const bool is_ipv6 = strchr(text, ':') != strrchr(text, ':');
    text[strcspn(text, is_ipv6 ? " \t]" : " \t:")] = '\0';
    return parse(text, address);
}

void address_follow(char address[ADDRESS_SIZE], const char *forwarded_for,
                    const struct networks *proxies)
{
    const char *end = forwarded_for + strlen(forwarded_for);
    while (end > forwarded_for && networks_contain(proxies, address)) {
        const char *comma = memrchr(forwarded_for, ',', (size_t)(end - forwarded_for));
        struct in6_addr hop;
        if (!parse_hop(comma != NULL ? comma + 1 : forwarded_for, end, &hop)) {
            return;
        }
        print(&hop, address);
        end = comma != NULL ? comma : forwarded_for;
    }
}

void address_group(const char *address, char group[ADDRESS_SIZE])
{
    struct in6_addr parsed;
    if (!parse(address, &parsed) || IN6_IS_ADDR_V4MAPPED(&parsed)) {
        snprintf(group, ADDRESS_SIZE, "%s", address);
        return;
    }
    memset(&parsed.s6_addr[GROUP_BYTES], 0, sizeof parsed - GROUP_BYTES);
    print(&parsed, group);
}
