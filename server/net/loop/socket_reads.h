/* Shows us what libwebsockets reads, before it parses it. It has no callback for that, so this
   module defines recv() and SSL_read(), to which the dynamic linker then binds its calls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* May change the bytes. With false, the reader is told that the connection has ended. */
typedef bool (*read_filter)(void *context, int socket, uint8_t *data, size_t size);

/* Holds for the calling thread's reads only. NULL ends it. */
void socket_reads_filter(read_filter filter, void *context);
