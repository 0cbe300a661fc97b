/* The threads that answer slow requests. They share their time fairly among addresses, and charge
   each for what it uses. */
#pragma once

#include "host/rooms/registry.h"

struct clerks;

struct clerks *clerks_start(struct registry *registry, struct net *net);

/* Takes the request, and sees that it is answered. Any thread may call it. */
void clerks_submit(struct clerks *clerks, struct http_request *request);

/* Waits for the requests in hand. All others, now and later, are refused. */
void clerks_stop(struct clerks *clerks);
void clerks_destroy(struct clerks *clerks);

/* The processor time that this thread has spent on its present request. */
int64_t clerk_work_ms(void);
