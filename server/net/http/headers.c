#include "net/http/headers.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

bool has_header(struct lws *wsi, enum lws_token_indexes token)
{
    return lws_hdr_total_length(wsi, token) > 0;
}

bool header_is(struct lws *wsi, enum lws_token_indexes token, const char *value)
{
    char text[32];
    return lws_hdr_copy(wsi, text, sizeof text, token) > 0 && strcasecmp(text, value) == 0;
}

static enum http_method method_of(struct lws *wsi)
{
    if (has_header(wsi, WSI_TOKEN_GET_URI) || has_header(wsi, WSI_TOKEN_HEAD_URI)) {
        return HTTP_GET;
    }
    if (has_header(wsi, WSI_TOKEN_POST_URI)) {
        return HTTP_POST;
    }
    if (has_header(wsi, WSI_TOKEN_PUT_URI)) {
        return HTTP_PUT;
    }
    return has_header(wsi, WSI_TOKEN_DELETE_URI) ? HTTP_DELETE : HTTP_OTHER;
}

/* A header too long for a key of ours counts as none: it may be a proxy's. */
static void read_bearer(struct lws *wsi, char bearer[BEARER_SIZE])
{
    static const char scheme[] = "Bearer ";
    char text[sizeof scheme - 1 + BEARER_SIZE];
    if (lws_hdr_copy(wsi, text, sizeof text, WSI_TOKEN_HTTP_AUTHORIZATION) > 0 &&
        strncasecmp(text, scheme, strlen(scheme)) == 0) {
        const char *key = text + strlen(scheme);
        snprintf(bearer, BEARER_SIZE, "%s", key + strspn(key, " "));
    }
}

static bool takes_gzip(struct lws *wsi)
{
    char text[128] = "";
    lws_hdr_copy(wsi, text, sizeof text, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    for (char *rest = text; rest != NULL;) {
        const char *coding = strsep(&rest, ",");
        const char *weight = strchr(coding, '=');
        if (strncasecmp(coding + strspn(coding, " "), "gzip", strlen("gzip")) == 0) {
            return weight == NULL || strtod(weight + 1, NULL) > 0;
        }
    }
    return false;
}

static bool is_safari_15(struct lws *wsi)
{
    char text[512] = "";
    lws_hdr_copy(wsi, text, sizeof text, WSI_TOKEN_HTTP_USER_AGENT);
    return strstr(text, " Version/15.") != NULL || strstr(text, " OS 15_") != NULL;
}

void headers_read(struct lws *wsi, struct http_request *request)
{
    request->method = method_of(wsi);
    read_bearer(wsi, request->bearer);
    request->takes_gzip = takes_gzip(wsi);
    request->is_safari_15 = is_safari_15(wsi);
    lws_hdr_copy(wsi, request->held_tags, sizeof request->held_tags, WSI_TOKEN_HTTP_IF_NONE_MATCH);
}
