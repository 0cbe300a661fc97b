/* Who is let in: a connection as it is accepted, and a request by its headers. */
#pragma once

#include <libwebsockets.h>

#include "net/admission/address.h"
#include "net/admission/quotas.h"

struct admission {
    struct quotas *quotas;
    struct networks proxies;
    const char *allowed_origins;
};

/* Hands a socket that was just accepted to `vhost`. If it fails, as quota_take() does, the socket
   is still the caller's. */
bool admission_accept(const struct admission *admission, struct lws_vhost *vhost, int socket,
                      struct error *error);

/* Hears that libwebsockets is done with a connection. */
void admission_release(const struct admission *admission, struct lws *wsi);

/* These need the request's headers. */

void admission_read_address(const struct admission *admission, struct lws *wsi,
                            char address[ADDRESS_SIZE]);

/* Whether a trusted proxy passes it on for a visitor. */
bool admission_is_proxied(struct lws *wsi);

/* Fails with "bad_origin" if a page of another site sent the request. */
bool admission_check_origin(const struct admission *admission, struct lws *wsi,
                            struct error *error);
