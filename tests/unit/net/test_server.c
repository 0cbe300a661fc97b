#include "test_server.h"

#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "unit.h"

enum { TIMEOUT_SECONDS = 20, FINAL = 0x80, MASKED = 0x80, LENGTH_16 = 126, LENGTH_64 = 127 };

static bool has_room(void *context, const char *room)
{
    (void)context;
    return strcmp(room, "main") == 0;
}

static bool on_message(void *context, struct message *message)
{
    struct test_server *server = context;
    bool keeps_up = !server->room_is_behind;
    uv_mutex_lock(&server->lock);
    message_list_add(&server->messages, message);
    uv_cond_signal(&server->changed);
    uv_mutex_unlock(&server->lock);
    return keeps_up;
}

static void on_request(void *context, struct http_request *request)
{
    struct test_server *server = context;
    uv_mutex_lock(&server->lock);
    http_request_free(server->request); /* a pipelined one, which no test waited for */
    server->request = request;
    uv_cond_signal(&server->changed);
    uv_mutex_unlock(&server->lock);
}

static void serve(void *net)
{
    net_run(net);
}

int test_server_start(void **state)
{
    struct test_server *server = allocate(1, sizeof *server);
    *state = server;
    uv_mutex_init(&server->lock);
    uv_cond_init(&server->changed);
    struct net_options options = {.listen = "127.0.0.1:0",
                                  .handlers = {server, has_room, on_message, on_request, NULL}};
    struct error error;
    server->net = net_create(&options, &error);
    return server->net == NULL ? -1 : uv_thread_create(&server->thread, serve, server->net);
}

int test_server_stop(void **state)
{
    struct test_server *server = *state;
    net_stop(server->net);
    uv_thread_join(&server->thread);
    http_request_free(server->request);
    net_destroy(server->net);
    message_list_free(&server->messages);
    uv_cond_destroy(&server->changed);
    uv_mutex_destroy(&server->lock);
    free(server);
    return 0;
}

static bool await_change(struct test_server *server)
{
    return uv_cond_timedwait(&server->changed, &server->lock,
                             TIMEOUT_SECONDS * UINT64_C(1000000000)) == 0;
}

uint64_t room_expect(struct test_server *server, enum message_kind kind, const char *text)
{
    uv_mutex_lock(&server->lock);
    while (server->messages.first == NULL && await_change(server)) {
    }
    struct message *message = message_list_take(&server->messages);
    uv_mutex_unlock(&server->lock);
    if (message == NULL) {
        fail_msg("no message came");
        return 0;
    }
    assert_int_equal(message->kind, kind);
    if (text != NULL) {
        assert_int_equal(message->size, strlen(text));
        assert_memory_equal(message->data, text, message->size);
    }
    uint64_t connection = message->connection;
    free(message);
    return connection;
}

void room_send(struct test_server *server, struct message fields, struct bytes contents)
{
    struct message_list list = {0};
    message_list_add(&list, message_create("main", &fields, contents));
    net_send(server->net, &list);
}

struct http_request *await_request(struct test_server *server)
{
    uv_mutex_lock(&server->lock);
    while (server->request == NULL && await_change(server)) {
    }
    struct http_request *request = server->request;
    server->request = NULL;
    uv_mutex_unlock(&server->lock);
    assert_non_null(request);
    return request;
}

int peer_connect(const char *url)
{
    long port = strtol(strrchr(url, ':') + 1, NULL, 10);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int peer = socket(AF_INET, SOCK_STREAM, 0);
    int buffer_bytes = 64 << 10;
    struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    setsockopt(peer, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
    setsockopt(peer, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    assert_int_equal(connect(peer, (struct sockaddr *)&address, sizeof address), 0);
    return peer;
}

void peer_write(int peer, struct bytes bytes)
{
    assert_int_equal(send(peer, bytes.data, bytes.size, MSG_NOSIGNAL), bytes.size);
}

void peer_read(int peer, uint8_t *data, size_t size)
{
    if (size > 0) {
        assert_int_equal(recv(peer, data, size, MSG_WAITALL), size);
    }
}

int peer_read_head(int peer)
{
    char head[1024] = "";
    for (size_t size = 0; size < sizeof head - 1 && strstr(head, "\r\n\r\n") == NULL; size++) {
        peer_read(peer, (uint8_t *)head + size, 1);
    }
    return (int)strtol(head + strlen("HTTP/1.1"), NULL, 10);
}

int websocket_open(const struct test_server *server)
{
    int peer = peer_connect(net_url(server->net));
    peer_write(peer, bytes_of_string("GET /r/main/ws HTTP/1.1\r\nHost: test\r\n"
                                     "Connection: Upgrade\r\nUpgrade: websocket\r\n"
                                     "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                                     "Sec-WebSocket-Version: 13\r\n\r\n"));
    assert_int_equal(peer_read_head(peer), 101);
    return peer;
}

void websocket_send(int peer, const char *text)
{
    size_t size = strlen(text);
    struct buffer frame = {0};
    put_u8(&frame, FINAL | OPCODE_TEXT);
    put_u8(&frame, (uint8_t)(MASKED | (size < LENGTH_16 ? size : LENGTH_16)));
    if (size >= LENGTH_16) {
        put_u8(&frame, (uint8_t)(size >> 8));
        put_u8(&frame, (uint8_t)size);
    }
    put_u32(&frame, 0); /* a mask that changes nothing */
    put_bytes(&frame, text, size);
    peer_write(peer, buffer_bytes(&frame));
    buffer_free(&frame);
}

enum opcode websocket_read(int peer, struct buffer *message)
{
    int opcode = 0;
    uint8_t head[2] = {0};
    message->size = 0;
    while ((head[0] & FINAL) == 0) {
        peer_read(peer, head, sizeof head);
        opcode |= head[0] & ~FINAL;
        size_t size = head[1];
        assert_int_not_equal(size, LENGTH_64); /* fragments are shorter than that */
        if (size == LENGTH_16) {
            uint8_t length[2] = {0};
            peer_read(peer, length, sizeof length);
            size = (size_t)length[0] << 8 | length[1];
        }
        peer_read(peer, buffer_extend(message, size), size);
    }
    return (enum opcode)opcode;
}

void websocket_expect(int peer, enum opcode opcode, const char *contents)
{
    struct buffer message = {0};
    assert_int_equal(websocket_read(peer, &message), opcode);
    put_u8(&message, 0);
    assert_string_equal((const char *)message.data, contents);
    buffer_free(&message);
}
