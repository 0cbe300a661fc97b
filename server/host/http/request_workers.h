/* The threads that answer slow requests. They share their time fairly among addresses, and charge
   each for what it uses. */
#pragma once

#include "host/http/backend.h"

struct request_workers;

struct request_workers *request_workers_start(const struct backend *backend, struct net *net);

/* Takes the request, and sees that it is answered. Any thread may call it. */
void request_workers_submit(struct request_workers *workers, struct http_request *request);

/* Waits for the requests in hand. All others, now and later, are refused. */
void request_workers_stop(struct request_workers *workers);
void request_workers_destroy(struct request_workers *workers);
