#include "host/support/threads.h"

#include <pthread.h>
#include <stdlib.h>

#include "net/log.h"

void must_succeed(int status)
{
    if (status != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot go on: %s", uv_strerror(status));
        abort();
    }
}

bool start_detached_thread(void (*run)(void *context), void *context)
{
    uv_thread_t thread;
    if (uv_thread_create(&thread, run, context) != 0) {
        return false;
    }
    pthread_detach(thread); /* Debian's libuv has no call for this */
    return true;
}
