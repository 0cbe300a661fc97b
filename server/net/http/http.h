/* One HTTP request and its response, whole, away from their connection. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "net/admission/address.h"
#include "net/admission/quotas.h"

enum {
    MAX_BODY_BYTES = 1 << 20,
    MAX_UPLOAD_BYTES = 16 << 20, /* for a request that carries a file */
    MAX_QUERY_BYTES = 2048,
    PATH_SIZE = 256,
    BEARER_SIZE = 256,
    TAGS_SIZE = 128,
};

/* HEAD arrives as GET, and loses its body on the way out. */
enum http_method { HTTP_GET, HTTP_POST, HTTP_DELETE, HTTP_PUT, HTTP_OTHER };

/* The rest of a body that is too big to hold. Each time the client has taken what there was, the
   request comes to its handler again, with an empty body, for http_continue(). */
struct http_source {
    /* Appends at least a byte, or sets `is_last`. */
    bool (*read)(struct http_source *source, struct buffer *part, bool *is_last,
                 struct error *error);
    /* Called on any thread, also when the client leaves. It must be brief. */
    void (*close)(struct http_source *source);
};

struct http_response {
    int status;
    const char *content_type; /* a literal; NULL with no body */
    struct buffer headers;    /* more lines of "name: value\r\n" */
    struct buffer body;
    struct http_source *source; /* the response owns it */
};

struct http_request {
    struct http_request *next; /* for whoever holds it */
    uint64_t connection;
    enum http_method method;
    char path[PATH_SIZE];       /* decoded, without the query */
    char bearer[BEARER_SIZE];   /* the key in Authorization, or empty */
    char address[ADDRESS_SIZE]; /* the client's, also from behind a trusted proxy */
    char held_tags[TAGS_SIZE];  /* If-None-Match, or empty */
    bool takes_gzip;
    bool is_safari_15;   /* or any browser on iOS 15, by its User-Agent */
    bool is_proxied;     /* by a trusted proxy, for a visitor */
    bool is_forwarded;   /* by another node of a cluster */
    struct buffer query; /* decoded: "name=value" and a NUL, for each */
    struct buffer body;
    struct http_response response;
    struct quotas *quotas;
    size_t held_bytes; /* of QUOTA_BODY_BYTES, until the request is freed */
};

void http_request_free(struct http_request *request);

/* Counts memory against the client's address. If it does not fit, the response becomes a refusal.
 */
void http_hold_bytes(struct http_request *request, size_t size);

/* The value of the query's first parameter of this name, or NULL. */
const char *http_query(const struct http_request *request, const char *name);

/* Adds the source's next part to the body. After the last, the response has no source. */
bool http_continue(struct http_response *response, struct error *error);

void http_add_header(struct http_response *response, const char *name, const char *value);

/* Makes the response {"error": {"code", "message"}}. If some of it has gone out already, the
   connection is broken off instead, so that the client cannot take a part for the whole. */
void http_set_error(struct http_response *response, int status, const struct error *error);

/* How a client can tell where the body ends. HTTP/1.0 has no chunks. */
enum http_framing { FRAMED_BY_LENGTH, FRAMED_BY_CHUNKS, FRAMED_BY_CLOSING };

/* Appends the status line and the headers. `closes` says that the connection ends after the body.
 */
void http_put_head(struct buffer *head, const struct http_response *response,
                   enum http_framing framing, bool closes);

/* Appends a whole response with this error, after which the connection ends. */
void http_put_refusal(struct buffer *text, int status, const struct error *error);

/* Makes a chunk of the body: appends to `before` what goes before it, and to it what goes after. */
void http_frame_chunk(struct buffer *before, struct http_response *response);
