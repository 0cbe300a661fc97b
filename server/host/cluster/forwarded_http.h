/* A request and its response as they pass between nodes. Neither may stream. */
#pragma once

#include "net/http/http.h"

void put_request(struct buffer *out, const struct http_request *request);
bool get_request(struct reader *reader, struct http_request *request);

void put_response(struct buffer *out, const struct http_response *response);
bool get_response(struct reader *reader, struct http_response *response);
