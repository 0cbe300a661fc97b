#include "net/loop/socket_reads.h"

#include <dlfcn.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#define EXPORTED __attribute__((visibility("default")))

static _Thread_local read_filter thread_filter;
static _Thread_local void *thread_context;

void socket_reads_filter(read_filter filter, void *context)
{
    thread_filter = filter;
    thread_context = context;
}

static ssize_t filtered(int socket, void *data, ssize_t size)
{
    const bool passes = thread_filter == NULL || size <= 0 ||
                        thread_filter(thread_context, socket, data, (size_t)size);
    return passes ? size : 0;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

EXPORTED ssize_t recv(int socket, void *data, size_t size, int flags)
{
    return filtered(socket, data, recvfrom(socket, data, size, flags, NULL, NULL));
}

EXPORTED int SSL_read(SSL *ssl, void *data, int size)
{
    static _Thread_local int (*openssl_read)(SSL *, void *, int);
    if (openssl_read == NULL) {
        *(void **)&openssl_read = dlsym(RTLD_NEXT, "SSL_read");
    }
    return (int)filtered(SSL_get_fd(ssl), data, openssl_read(ssl, data, size));
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
