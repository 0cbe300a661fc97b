/* A network on its own thread and on loopback. A test plays both its clients and its rooms. */
#pragma once

#include <uv.h>

#include "net/loop/net.h"

struct test_server {
    struct net *net;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    struct message_list messages;
    struct http_request *request;
    _Atomic bool room_is_behind;
};

/* cmocka's set-up and tear-down. The only room is "main". */
int test_server_start(void **state);
int test_server_stop(void **state);

/* Defines a test that takes a server. */
#define SERVER_TEST(name) static void name(void **state)
#define server_test(name) cmocka_unit_test_setup_teardown(name, test_server_start, test_server_stop)

/* Waits for the next message to a room, which must be of this kind, and gives its connection. With
   `text`, it must also say that. */
uint64_t room_expect(struct test_server *server, enum message_kind kind, const char *text);
void room_send(struct test_server *server, struct message fields, struct bytes contents);
struct http_request *await_request(struct test_server *server);

/* A TCP connection that takes in little unless it is read. */
int peer_connect(const char *url);
void peer_write(int peer, struct bytes bytes);
void peer_read(int peer, uint8_t *data, size_t size);

/* Reads an HTTP response's head, and gives its status. */
int peer_read_head(int peer);

enum opcode { OPCODE_TEXT = 1, OPCODE_BINARY = 2, OPCODE_CLOSE = 8 };

int websocket_open(const struct test_server *server);
void websocket_send(int peer, const char *text);

/* Reads one whole message into `message`. */
enum opcode websocket_read(int peer, struct buffer *message);
void websocket_expect(int peer, enum opcode opcode, const char *contents);
