#pragma once

#include <uv.h>

/* For libuv calls that fail only when the machine is out of memory or threads. As with allocate(),
   stated limits bound both, so this logs the reason and aborts. */
void must_succeed(int status);
