#include "net/loop/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "net/http/http.h"

enum {
    MAX_DESCRIPTORS = 1 << 17, /* libwebsockets keeps tables of this length */
    SPARE_DESCRIPTORS = 32,    /* for files and databases, however many clients come */
    MAX_UNSENT_BYTES = 32 << 10,
    HOST_SIZE = 256,
    PORT_SIZE = 6,
};

struct endpoint {
    char host[HOST_SIZE];
    const char *port;
};

static bool is_port(const char *text)
{
    size_t size = strlen(text);
    return size > 0 && size < PORT_SIZE && strspn(text, "0123456789") == size &&
           strtol(text, NULL, 10) <= UINT16_MAX;
}

static bool parse_endpoint(const char *address, struct endpoint *endpoint, struct error *error)
{
    const char *colon = strrchr(address, ':');
    size_t size = colon == NULL ? 0 : (size_t)(colon - address);
    bool bracketed = size > 2 && address[0] == '[' && address[size - 1] == ']';
    if (size == 0 || size >= HOST_SIZE || !is_port(colon + 1) ||
        (!bracketed && strcspn(address, ":[]") < size)) {
        return FAIL(error, "usage",
                    "cannot listen on \"%s\": expected HOST:PORT with a port from 0 to 65535, such "
                    "as 127.0.0.1:8080, 0.0.0.0:8080 or [::1]:8080",
                    address);
    }
    snprintf(endpoint->host, sizeof endpoint->host, "%.*s", (int)(bracketed ? size - 2 : size),
             bracketed ? address + 1 : address);
    endpoint->port = colon + 1;
    return true;
}

/* Of a name with both kinds of address, such as localhost, every client can reach the IPv4 one. */
static const struct addrinfo *prefer_ipv4(const struct addrinfo *choices)
{
    for (const struct addrinfo *choice = choices; choice != NULL; choice = choice->ai_next) {
        if (choice->ai_family == AF_INET) {
            return choice;
        }
    }
    return choices;
}

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

static const char *explain(int number)
{
    switch (number) {
    case EADDRINUSE:
        return "the port is already in use; pick another, or 0 for any free one";
    case EADDRNOTAVAIL:
        return "this machine has no such address; 0.0.0.0 means all that it has";
    default:
        return strerror(number);
    }
}

static bool bind_socket(struct listener *listener, const struct addrinfo *place,
                        struct error *error)
{
    int fd = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return FAIL(error, "cannot_listen", "%s", explain(errno));
    }
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
    if (bind(fd, place->ai_addr, place->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
        error_set(error, "cannot_listen", "%s", explain(errno));
        close(fd);
        return false;
    }
    listener->socket = fd;
    return true;
}

static void write_url(struct listener *listener)
{
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[64] = "";
    char port[PORT_SIZE] = "";
    getsockname(listener->socket, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(listener->url, sizeof listener->url,
             bound.ss_family == AF_INET6 ? "%s://[%s]:%s/" : "%s://%s:%s/",
             listener->is_secure ? "https" : "http", host, port);
}

static int raise_descriptor_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < MAX_DESCRIPTORS ? limit.rlim_max : MAX_DESCRIPTORS;
    setrlimit(RLIMIT_NOFILE, &limit);
    return getdtablesize();
}

bool listener_open(struct listener *listener, const char *address, struct error *error)
{
    struct endpoint endpoint;
    if (!parse_endpoint(address, &endpoint, error)) {
        return false;
    }
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *choices = NULL;
    int status = getaddrinfo(endpoint.host, endpoint.port, &hints, &choices);
    if (status != 0) {
        return FAIL(error, "cannot_listen", "cannot listen on %s: %s", address,
                    gai_strerror(status));
    }
    bool bound = bind_socket(listener, prefer_ipv4(choices), error);
    freeaddrinfo(choices);
    if (!bound) {
        return FAIL_AT(error, "cannot listen on %s", address);
    }
    write_url(listener);
    listener->descriptor_limit = raise_descriptor_limit();
    return true;
}

void listener_refuse(const struct listener *listener, int socket, int status,
                     const struct error *error)
{
    struct buffer text = {0};
    http_put_refusal(&text, status, error);
    if (!listener->is_secure) {
        send(socket, text.data, text.size, MSG_NOSIGNAL);
    }
    shutdown(socket, SHUT_WR);
    close(socket);
    buffer_free(&text);
}

int listener_accept(const struct listener *listener)
{
    int fd = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd < 0) {
        return -1;
    }
    /* A new descriptor is the lowest that is free, so its number counts those in use. */
    if (fd >= listener->descriptor_limit - SPARE_DESCRIPTORS) {
        const struct error full = {"server_full",
                                   "the server has all the connections that it can hold"};
        listener_refuse(listener, fd, 503, &full);
        errno = ECONNABORTED;
        return -1;
    }
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    /* The kernel would hide megabytes of backlog. Unlike a small SO_SNDBUF, this limit leaves out
       what is in flight, so it does not slow a fast link to a distant client. */
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES);
    return fd;
}
