#include "net/admission/admission.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/admission/origin.h"
#include "net/http/headers.h"

enum { SITE_SIZE = 300 };

struct admission {
    char peer[ADDRESS_SIZE];
    bool is_proxy;
};

/* A proxy's connections are many people's. */
static const char *payer(const struct admission *admission)
{
    return admission->is_proxy ? NULL : admission->peer;
}

static void end_admission(struct net *net, struct admission *admission)
{
    quota_add(net->quotas, QUOTA_CONNECTIONS, payer(admission), -1);
    free(admission);
}

void gate_admit(struct net *net, int socket)
{
    struct admission *admission = allocate(1, sizeof *admission);
    address_of_peer(socket, admission->peer);
    admission->is_proxy = networks_contain(&net->proxies, admission->peer);
    struct error error;
    if (!quota_take(net->quotas, QUOTA_CONNECTIONS, payer(admission), 1, &error)) {
        listener_turn_away(&net->listener, socket, quota_status(&error), &error);
        free(admission);
        return;
    }
    struct lws *wsi = lws_adopt_socket_vhost(net->vhost, socket); /* which closes it on failure */
    if (wsi == NULL) {
        end_admission(net, admission);
    } else {
        lws_set_opaque_user_data(wsi, admission);
    }
}

void gate_release(struct net *net, struct lws *wsi)
{
    struct admission *admission = lws_get_opaque_user_data(wsi);
    if (admission != NULL) {
        lws_set_opaque_user_data(wsi, NULL);
        end_admission(net, admission);
    }
}

bool gate_is_proxied(struct lws *wsi)
{
    const struct admission *admission = lws_get_opaque_user_data(wsi);
    return admission->is_proxy && has_header(wsi, WSI_TOKEN_X_FORWARDED_FOR);
}

void gate_read_address(const struct net *net, struct lws *wsi, char address[ADDRESS_SIZE])
{
    const struct admission *admission = lws_get_opaque_user_data(wsi);
    memcpy(address, admission->peer, ADDRESS_SIZE);
    if (gate_is_proxied(wsi)) {
        /* Whole, however long: a client could pad it, to pass as the proxy. */
        const int size = lws_hdr_total_length(wsi, WSI_TOKEN_X_FORWARDED_FOR) + 2;
        char *list = allocate((size_t)size, 1);
        lws_hdr_copy(wsi, list, size, WSI_TOKEN_X_FORWARDED_FOR);
        address_follow(address, list, &net->proxies);
        free(list);
    }
}

bool gate_check_origin(const struct net *net, struct lws *wsi, struct error *error)
{
    if (!has_header(wsi, WSI_TOKEN_ORIGIN)) {
        return true;
    }
    char origin[SITE_SIZE] = "";
    char host[SITE_SIZE] = "";
    lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST);
    return origin_is_allowed(origin, host, net->allowed_origins) ||
           FAIL(error, "bad_origin",
                "the request's Origin is another site than its Host: have any proxy pass Host on "
                "with its port, or name that site in the server's --allow-origin");
}
