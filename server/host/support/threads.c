#include "host/support/threads.h"

#include <stdlib.h>

#include "net/log.h"

void must_succeed(int status)
{
    if (status != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot go on: %s", uv_strerror(status));
        abort();
    }
}
