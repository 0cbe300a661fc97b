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

bool transport_write_message(struct transport *transport, struct lws *wsi, struct message *message,
                             int write_protocol)
{
    _Static_assert(LWS_PRE <= MESSAGE_HEADROOM, "libwebsockets writes a header before the data");
    assert(message->size <= MAX_WRITE_BYTES);
    transport->sent_bytes += message->size;
    return lws_write(wsi, message->data, message->size, (enum lws_write_protocol)write_protocol) >=
           0;
}

bool tell_room(const struct transport *transport, const char *room, const struct message *fields,
               struct bytes contents)
{
    const struct net_handlers *handlers = &transport->handlers;
    return handlers->on_message(handlers->context, message_create(room, fields, contents));
}
