#include "net/admission/admission.h"

#include <string.h>

#include "base/memory.h"
#include "net/admission/origin.h"

enum { SITE_SIZE = 300 };

/* The other end of a connection. libwebsockets keeps it for us. */
struct peer {
    char address[ADDRESS_SIZE];
    bool is_proxy;
};

/* A proxy's connections are many people's. */
static const char *counted_address(const struct peer *peer)
{
    return peer->is_proxy ? NULL : peer->address;
}

static void release_peer(const struct admission *admission, struct peer *peer)
{
    quota_add(admission->quotas, QUOTA_CONNECTIONS, counted_address(peer), -1);
    free(peer);
}

bool admission_accept(const struct admission *admission, struct lws_vhost *vhost, int socket,
                      struct error *error)
{
    struct peer *peer = allocate(1, sizeof *peer);
    address_of_peer(socket, peer->address);
    peer->is_proxy = networks_contain(&admission->proxies, peer->address);
    if (!quota_take(admission->quotas, QUOTA_CONNECTIONS, counted_address(peer), 1, error)) {
        free(peer);
        return false;
    }
    struct lws *wsi = lws_adopt_socket_vhost(vhost, socket); /* which closes it on failure */
    if (wsi == NULL) {
        release_peer(admission, peer);
    } else {
        lws_set_opaque_user_data(wsi, peer);
    }
    return true;
}

void admission_release(const struct admission *admission, struct lws *wsi)
{
    struct peer *peer = lws_get_opaque_user_data(wsi);
    if (peer != NULL) {
        lws_set_opaque_user_data(wsi, NULL);
        release_peer(admission, peer);
    }
}

bool admission_is_proxied(struct lws *wsi)
{
    const struct peer *peer = lws_get_opaque_user_data(wsi);
    return peer->is_proxy && lws_hdr_total_length(wsi, WSI_TOKEN_X_FORWARDED_FOR) > 0;
}

void admission_read_address(const struct admission *admission, struct lws *wsi,
                            char address[ADDRESS_SIZE])
{
    const struct peer *peer = lws_get_opaque_user_data(wsi);
    memcpy(address, peer->address, ADDRESS_SIZE);
    if (admission_is_proxied(wsi)) {
        /* Whole, however long: a client could pad it, to pass as the proxy. */
        const int size = lws_hdr_total_length(wsi, WSI_TOKEN_X_FORWARDED_FOR) + 2;
        char *list = allocate((size_t)size, 1);
        lws_hdr_copy(wsi, list, size, WSI_TOKEN_X_FORWARDED_FOR);
        address_follow(address, list, &admission->proxies);
        free(list);
    }
}

bool admission_check_origin(const struct admission *admission, struct lws *wsi, struct error *error)
{
    if (lws_hdr_total_length(wsi, WSI_TOKEN_ORIGIN) <= 0) {
        return true;
    }
    char origin[SITE_SIZE] = "";
    char host[SITE_SIZE] = "";
    lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST);
    return origin_is_allowed(origin, host, admission->allowed_origins) ||
           FAIL(error, "bad_origin",
                "the request's Origin is another site than its Host: have any proxy pass Host on "
                "with its port, or name that site in the server's --allow-origin");
}
