#include "net/websocket/handshake.h"

#include <stdio.h>
#include <string.h>

bool is_websocket_path(const char *path, char room[ROOM_NAME_SIZE])
{
    if (strncmp(path, "/r/", strlen("/r/")) != 0) {
        return false;
    }
    const char *name = path + strlen("/r/");
    size_t size = strcspn(name, "/");
    snprintf(room, ROOM_NAME_SIZE, "%.*s", size < ROOM_NAME_SIZE ? (int)size : 0, name);
    return strcmp(name + size, "/ws") == 0;
}

int handshake_refusal(const struct transport *transport, struct lws *wsi, const char *room,
                      struct error *error)
{
    const struct admission *admission = &transport->admission;
    if (transport->stopping) {
        error_set(error, "stopping", "the server is stopping");
        return 503;
    }
    if (!admission_check_origin(admission, wsi, error)) {
        return 403;
    }
    if (!transport->handlers.has_room(transport->handlers.context, room)) {
        error_set(error, "unknown_room", "there is no room of that name");
        return 404;
    }
    /* libwebsockets would hang up on one without a word. */
    if (lws_hdr_total_length(wsi, WSI_TOKEN_PROTOCOL) > 0) {
        error_set(error, "bad_request", "this WebSocket has no subprotocol, so ask for none");
        return 400;
    }
    char address[ADDRESS_SIZE];
    admission_read_address(admission, wsi, address);
    const bool fits = quota_check(admission->quotas, QUOTA_SOCKETS, address, 1, error) &&
                      quota_check(admission->quotas, QUOTA_REQUESTS, address, 1, error);
    return fits ? 0 : quota_status(error);
}
