#include "websocket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum opcode { CONTINUATION = 0, TEXT = 1, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10 };
enum { FINAL = 0x80, MASKED = 0x80, TWO_BYTE_SIZE = 126, EIGHT_BYTE_SIZE = 127 };

static bool send_all(const struct websocket *websocket, const void *data, size_t size)
{
    return send(websocket->socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL) == (ssize_t)size;
}

bool websocket_open(struct websocket *websocket, int port, const char *room)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    char request[512];
    snprintf(request, sizeof request,
             "GET /r/%s/ws HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nConnection: Upgrade\r\n"
             "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: c2FuZHRhYmxlLWxvYWQtMQ==\r\n\r\n",
             room, port);
    *websocket = (struct websocket){.socket = socket(AF_INET, SOCK_STREAM, 0)};
    return websocket->socket >= 0 &&
           setsockopt(websocket->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
           connect(websocket->socket, (const struct sockaddr *)&address, sizeof address) == 0 &&
           send_all(websocket, request, strlen(request));
}

void websocket_close(struct websocket *websocket)
{
    close(websocket->socket);
    buffer_free(&websocket->unread);
    buffer_free(&websocket->fragments);
    websocket->socket = -1;
}

static bool send_message(const struct websocket *websocket, enum opcode opcode,
                         struct bytes contents)
{
    struct buffer frame = {0};
    put_u8(&frame, FINAL | opcode);
    put_u8(&frame, MASKED | (contents.size < TWO_BYTE_SIZE ? contents.size : TWO_BYTE_SIZE));
    if (contents.size >= TWO_BYTE_SIZE) {
        put_u8(&frame, (uint8_t)(contents.size >> 8));
        put_u8(&frame, (uint8_t)contents.size);
    }
    put_u32(&frame, 0); /* a mask that changes nothing */
    put_bytes(&frame, contents.data, contents.size);
    const bool is_sent = send_all(websocket, frame.data, frame.size);
    buffer_free(&frame);
    return is_sent;
}

bool websocket_send(struct websocket *websocket, const char *text)
{
    return send_message(websocket, TEXT, bytes_of_string(text));
}

static uint64_t get_size(struct reader *reader)
{
    const uint8_t first = get_u8(reader);
    if (first < TWO_BYTE_SIZE) {
        return first;
    }
    uint64_t size = 0;
    for (int left = first == EIGHT_BYTE_SIZE ? 8 : 2; left > 0; left--) {
        size = size << 8 | get_u8(reader);
    }
    return size;
}

static bool take_fragment(struct websocket *websocket, uint8_t head, struct bytes fragment,
                          const struct websocket_handlers *handlers)
{
    const enum opcode opcode = head & ~FINAL;
    if (opcode >= CLOSE) {
        return opcode == PING ? send_message(websocket, PONG, fragment) : opcode == PONG;
    }
    if (opcode != CONTINUATION) {
        websocket->is_text = opcode == TEXT;
    }
    if (opcode == CONTINUATION || !(head & FINAL)) {
        put_bytes(&websocket->fragments, fragment.data, fragment.size);
        fragment = buffer_bytes(&websocket->fragments);
    }
    if (head & FINAL) {
        (websocket->is_text ? handlers->on_text : handlers->on_frame)(websocket, fragment);
        buffer_free(&websocket->fragments);
    }
    return true;
}

/* Takes all that is whole from the start of `input`. */
static bool take_input(struct websocket *websocket, struct bytes *input,
                       const struct websocket_handlers *handlers)
{
    if (!websocket->is_upgraded) {
        const uint8_t *end = memmem(input->data, input->size, "\r\n\r\n", 4);
        if (end == NULL) {
            return true;
        }
        if (strncmp((const char *)input->data, "HTTP/1.1 101", strlen("HTTP/1.1 101")) != 0) {
            return false;
        }
        *input = (struct bytes){end + 4, input->size - (size_t)(end + 4 - input->data)};
        websocket->is_upgraded = true;
        handlers->on_open(websocket);
    }
    for (struct reader reader = {.rest = *input};; *input = reader.rest) {
        const uint8_t head = get_u8(&reader);
        const struct bytes fragment = get_bytes(&reader, get_size(&reader));
        if (reader.failed || !take_fragment(websocket, head, fragment, handlers)) {
            return reader.failed;
        }
    }
}

bool websocket_read(struct websocket *websocket, const struct websocket_handlers *handlers)
{
    static uint8_t space[256 << 10];
    const ssize_t size = recv(websocket->socket, space, sizeof space, 0);
    if (size <= 0) {
        return false;
    }
    struct bytes input = {space, (size_t)size};
    struct buffer earlier = websocket->unread;
    if (earlier.size > 0) {
        put_bytes(&earlier, input.data, input.size);
        input = buffer_bytes(&earlier);
    }
    const bool is_open = take_input(websocket, &input, handlers);
    websocket->unread = (struct buffer){0};
    if (input.size > 0) {
        put_bytes(&websocket->unread, input.data, input.size);
    }
    buffer_free(&earlier);
    return is_open;
}
