/* One HTTP exchange, whole, away from its connection. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { MAX_BODY_BYTES = 1 << 20, PATH_SIZE = 256, BEARER_SIZE = 256, ADDRESS_SIZE = 48 };

/* HEAD arrives as GET, and loses its body on the way out. */
enum http_method { HTTP_GET, HTTP_POST, HTTP_DELETE, HTTP_OTHER };

struct http_response {
    int status;
    const char *content_type; /* a literal; NULL with no body */
    struct buffer headers;    /* more lines of "name: value\r\n" */
    struct buffer body;
};

struct http_request {
    struct http_request *next; /* for whoever holds it */
    uint64_t connection;
    enum http_method method;
    char path[PATH_SIZE];       /* decoded, without the query */
    char bearer[BEARER_SIZE];   /* the key in Authorization, or empty */
    char address[ADDRESS_SIZE]; /* the client's */
    struct buffer body;
    struct http_response response;
};

void http_request_free(struct http_request *request);

void http_add_header(struct http_response *response, const char *name, const char *value);

/* Makes the response {"error": {"code", "message"}}. */
void http_set_error(struct http_response *response, int status, const struct error *error);

/* Appends the status line and the headers. `closes` says that the connection ends after the body.
 */
void http_put_head(struct buffer *head, const struct http_response *response, bool closes);
