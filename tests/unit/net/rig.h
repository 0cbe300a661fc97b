/* A network on its own thread and on loopback. A test plays both its clients and its rooms. */
#pragma once

#include <pthread.h>

#include "net/net.h"

struct rig {
    struct net *net;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct message_list messages;
    struct http_request *request;
    _Atomic bool room_is_behind;
};

/* cmocka's set-up and tear-down. The only room is "main". */
int rig_start(void **state);
int rig_stop(void **state);

/* Defines a test that takes a rig. */
#define RIG_TEST(name) static void name(void **state)
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_start, rig_stop)

/* Waits for the next message to a room, which must be of this kind, and gives its connection. With
   `text`, it must also say that. */
uint64_t room_expect(struct rig *rig, enum message_kind kind, const char *text);
void room_send(struct rig *rig, struct message fields, struct bytes contents);
struct http_request *await_request(struct rig *rig);

/* A TCP connection that takes in little unless it is read. */
int peer_connect(const char *url);
void peer_write(int peer, struct bytes bytes);
void peer_read(int peer, uint8_t *data, size_t size);

/* Reads an HTTP response's head, and gives its status. */
int peer_read_head(int peer);

enum opcode { OPCODE_TEXT = 1, OPCODE_BINARY = 2, OPCODE_CLOSE = 8 };

int websocket_open(const struct rig *rig);
void websocket_send(int peer, const char *text);

/* Reads one whole message into `message`. */
enum opcode websocket_read(int peer, struct buffer *message);
void websocket_expect(int peer, enum opcode opcode, const char *contents);
