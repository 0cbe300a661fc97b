/* A request's headers, while libwebsockets holds them. */
#pragma once

#include <libwebsockets.h>

#include "net/http/http.h"

bool has_header(struct lws *wsi, enum lws_token_indexes token);

/* In any letter case. */
bool header_is(struct lws *wsi, enum lws_token_indexes token, const char *value);

/* Fills in the method, the key, and what the client takes and holds. */
void headers_read(struct lws *wsi, struct http_request *request);
