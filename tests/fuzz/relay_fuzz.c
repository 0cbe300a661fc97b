/* What another node sends: fragments, the envelopes in them, and forwarded requests and responses.
   An input is a list of sections, each a fragment. */
#include "base/memory.h"
#include "fuzz.h"
#include "host/cluster/forwarded_http.h"
#include "host/cluster/multiplexer.h"
#include "net/relay/fragments.h"

enum { HERE = 1, THERE, FRAGMENT_BYTES = 100 };

static struct buffer recorded;

static void to_net(void *context, struct message *message)
{
    (void)context;
    assert(message->kind >= MESSAGE_WELCOME && message->kind <= MESSAGE_KEYFRAME);
    free(message);
}

static bool to_room(void *context, struct message *message)
{
    (void)context;
    assert(message->kind <= MESSAGE_UNWATCH || message->kind == MESSAGE_OPEN);
    const bool keeps_up = message->size % 2 == 0;
    free(message);
    return keeps_up;
}

static void to_node(void *context, uint64_t node, struct bytes packet)
{
    (void)context;
    struct splitter splitter = {THERE, recorded.size, packet, FRAGMENT_BYTES, 0};
    struct buffer fragment = {0};
    while (node == HERE && splitter_next(&splitter, &fragment)) {
        const size_t mark = section_begin(&recorded, 1);
        put_bytes(&recorded, fragment.data, fragment.size);
        section_end(&recorded, mark);
    }
    buffer_free(&fragment);
}

static struct ownership ownership_of(void *other, const char *room)
{
    (void)room;
    return (struct ownership){*(const uint64_t *)other, 1};
}

static void give(void (*take)(struct multiplexer *, struct message *),
                 struct multiplexer *multiplexer, struct message fields)
{
    take(multiplexer, message_create("a", &fields, bytes_of_string("{}")));
    multiplexer_flush(multiplexer);
}

/* A node with one client, in a room that it takes for the other's. */
static struct multiplexer *open_multiplexer(uint64_t node, uint64_t *other)
{
    struct multiplexer *multiplexer = multiplexer_create(
        node, &(struct node_ports){other, to_net, to_room, to_node, ownership_of});
    give(multiplexer_from_net, multiplexer,
         (struct message){.kind = MESSAGE_HELLO, .connection = node});
    return multiplexer;
}

static void on_packet(void *multiplexer, uint64_t sender, struct bytes packet)
{
    struct reader reader = {.rest = packet};
    get_u8(&reader);
    multiplexer_from_node(multiplexer, sender, reader.rest);
    give(multiplexer_from_room, multiplexer,
         (struct message){.kind = MESSAGE_OPENED, .ownership = {HERE, 1}});
    give(multiplexer_from_room, multiplexer, (struct message){.kind = MESSAGE_FRAME});
    multiplexer_heartbeat(multiplexer);

    struct http_request *request = allocate(1, sizeof *request);
    if (get_request(&reader, request)) {
        http_query(request, "tick");
    }
    get_response(&reader, &request->response);
    http_request_free(request);
}

/* A change of materials, and its answer. */
static void record_forwarded_request(void)
{
    struct buffer packet = {0};
    put_u8(&packet, 0);
    put_request(&packet,
                &(struct http_request){.method = HTTP_PUT, .path = "/api/rooms/a/materials"});
    put_response(&packet, &(struct http_response){200, .content_type = "application/json"});
    to_node(NULL, HERE, buffer_bytes(&packet));
    buffer_free(&packet);
}

void plant_seeds(void)
{
    uint64_t other = HERE;
    struct multiplexer *multiplexer = open_multiplexer(THERE, &other);
    multiplexer_heartbeat(multiplexer);
    multiplexer_destroy(multiplexer);
    record_forwarded_request();
    plant(buffer_bytes(&recorded));
    buffer_free(&recorded);
}

void try_input(struct bytes input)
{
    uint64_t other = THERE;
    struct multiplexer *multiplexer = open_multiplexer(HERE, &other);
    struct assembler assembler = {0};
    struct reader reader = {.rest = input};
    uint8_t tag = 0;
    for (struct bytes fragment; get_section(&reader, &tag, &fragment);) {
        assembler_take(&assembler, fragment, tag * INT64_C(100), on_packet, multiplexer);
    }
    assembler_free(&assembler);
    multiplexer_destroy(multiplexer);
}
