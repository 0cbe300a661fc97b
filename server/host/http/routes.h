/* Which code answers which HTTP request. */
#pragma once

#include "host/http/backend.h"

/* Whether answering may take a while, and so must not be done on the network's thread. */
bool route_is_slow(const struct http_request *request);

bool route_is_picture(const struct http_request *request);
bool route_is_upload(const struct http_request *request);

/* Makes the response, or the next part of one that streams. */
void route_answer(const struct backend *backend, struct http_request *request);
