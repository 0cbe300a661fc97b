#include "net/connection/transport.h"

#include <assert.h>
#include <string.h>

bool transport_write(struct transport *transport, struct lws *wsi, struct bytes bytes,
                     int write_protocol)
{
    assert(bytes.size <= MAX_WRITE_BYTES);
    uint8_t *start = transport->write_buffer + LWS_PRE;
    memcpy(start, bytes.data, bytes.size);
    transport->sent_bytes += bytes.size;
    return lws_write(wsi, start, bytes.size, (enum lws_write_protocol)write_protocol) >= 0;
}

bool tell_room(const struct transport *transport, const char *room, const struct message *fields,
               struct bytes contents)
{
    const struct net_handlers *handlers = &transport->handlers;
    return handlers->on_message(handlers->context, message_create(room, fields, contents));
}
