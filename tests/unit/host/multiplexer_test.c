/* Three multiplexers, a network that loses packets, and a stand-in for one room and its store. */
#include <stdlib.h>

#include "host/cluster/multiplexer.h"
#include "unit.h"

enum { NODES = 3, CLIENTS = 12, MAX_CONNECTIONS = 4096 };

/* As its client and as the room see it. */
struct connection {
    uint64_t node;
    bool is_open;
    bool is_seated;
    uint64_t sent, taken, acked;
};

static struct trial {
    struct multiplexer *multiplexers[NODES + 1];
    uint64_t names[NODES + 1];
    struct message_list packets; /* from `connection`, to `span` */
    struct message_list for_nets;
    struct message_list from_rooms; /* from `span` */
    struct ownership ownership;
    struct connection connections[MAX_CONNECTIONS];
    uint64_t connection_count;
    uint64_t clients[CLIENTS];
    int packets_sent[NODES + 1];
    int frames_shown[NODES + 1];
    bool is_watched;
    uint32_t dice;
    uint32_t loss_percent;
} trial;

static uint32_t roll(uint32_t sides)
{
    trial.dice = trial.dice * 1664525 + 1013904223;
    return (trial.dice >> 8) % sides;
}

static struct message *message_of(struct message fields)
{
    return message_create("room", &fields, (struct bytes){0});
}

static void say(uint64_t node, struct message fields)
{
    fields.span = node;
    message_list_add(&trial.from_rooms, message_of(fields));
}

static void to_net(void *node, struct message *message)
{
    trial.frames_shown[*(uint64_t *)node] += message->kind == MESSAGE_FRAME;
    message_list_add(&trial.for_nets, message);
}

/* A command's number travels as its tick. */
static bool to_room(void *context, struct message *message)
{
    const uint64_t node = *(uint64_t *)context;
    struct connection *it = &trial.connections[message->connection];
    if (message->kind == MESSAGE_OPEN) {
        if (trial.ownership.owner == 0) {
            trial.ownership = (struct ownership){node, trial.ownership.epoch + 1};
        }
        say(node, (struct message){.kind = MESSAGE_OPENED, .ownership = trial.ownership});
    } else if (message->kind == MESSAGE_HELLO) {
        assert_true(!it->is_seated && it->taken == 0);
        it->is_seated = true;
    } else if (message->kind == MESSAGE_INPUT) {
        assert_true(it->is_seated);
        assert_int_equal(message->tick, ++it->taken);
        say(node, (struct message){
                      .kind = MESSAGE_TEXT, .connection = message->connection, .tick = it->taken});
    } else if (message->kind == MESSAGE_LEAVE) {
        assert_true(it->is_seated);
        it->is_seated = false;
    } else {
        trial.is_watched = message->kind == MESSAGE_WATCH;
    }
    free(message);
    return true;
}

static void to_node(void *sender, uint64_t node, struct bytes packet)
{
    const struct message fields = {.connection = *(uint64_t *)sender, .span = node};
    trial.packets_sent[node]++;
    if (roll(100) >= trial.loss_percent) {
        message_list_add(
            &trial.packets,
            message_create("", &fields, (struct bytes){packet.data + 1, packet.size - 1}));
    }
}

/* As if the store had not been read for a long time. */
static struct ownership ownership_of(void *context, const char *room)
{
    (void)context;
    (void)room;
    return (struct ownership){0};
}

static void tell(uint64_t connection, enum message_kind kind)
{
    struct connection *it = &trial.connections[connection];
    it->is_open = kind != MESSAGE_LEAVE;
    it->sent += kind == MESSAGE_INPUT;
    multiplexer_from_net(
        trial.multiplexers[it->node],
        message_of((struct message){.kind = kind, .connection = connection, .tick = it->sent}));
}

static uint64_t arrive(uint64_t node)
{
    assert_true(++trial.connection_count < MAX_CONNECTIONS);
    trial.connections[trial.connection_count].node = node;
    tell(trial.connection_count, MESSAGE_HELLO);
    return trial.connection_count;
}

static void hear(const struct message *message)
{
    struct connection *it = &trial.connections[message->connection];
    if (it->is_open && message->kind == MESSAGE_CLOSE) {
        assert_true(message->size > 0 && message->code == CLOSE_RESTARTING);
        tell(message->connection, MESSAGE_LEAVE);
    } else if (it->is_open) {
        assert_int_equal(message->tick, ++it->acked);
    }
}

/* Everything on its way makes one hop. */
static void step(void)
{
    struct message *it = NULL;
    struct message_list packets = {0};
    message_list_move(&packets, &trial.packets);
    for (; (it = message_list_take(&packets)) != NULL; free(it)) {
        multiplexer_from_node(trial.multiplexers[it->span], it->connection, message_bytes(it));
    }
    while ((it = message_list_take(&trial.from_rooms)) != NULL) {
        multiplexer_from_room(trial.multiplexers[it->span], it);
    }
    for (; (it = message_list_take(&trial.for_nets)) != NULL; free(it)) {
        hear(it);
    }
    for (int node = 1; node <= NODES; node++) {
        multiplexer_flush(trial.multiplexers[node]);
    }
}

static void pass_heartbeats(int count)
{
    for (int i = 0; i < count * 10; i++) {
        for (int node = 1; i % 10 == 0 && node <= NODES; node++) {
            multiplexer_heartbeat(trial.multiplexers[node]);
        }
        step();
    }
}

static void begin(uint32_t seed)
{
    trial = (struct trial){.dice = seed};
    for (uint64_t node = 1; node <= NODES; node++) {
        trial.names[node] = node;
        trial.multiplexers[node] = multiplexer_create(
            node, &(struct node_ports){&trial.names[node], to_net, to_room, to_node, ownership_of});
    }
}

static void end(void)
{
    for (int node = 1; node <= NODES; node++) {
        multiplexer_destroy(trial.multiplexers[node]);
    }
    message_list_free(&trial.packets);
    message_list_free(&trial.for_nets);
    message_list_free(&trial.from_rooms);
}

static void end_ownership(void)
{
    trial.ownership = (struct ownership){0, trial.ownership.epoch + 1};
    for (uint64_t node = 1; node <= NODES; node++) {
        say(node, (struct message){.kind = MESSAGE_OWNERSHIP, .ownership = trial.ownership});
    }
}

static void play_a_moment(int moment)
{
    uint64_t *client = &trial.clients[roll(CLIENTS)];
    if (!trial.connections[*client].is_open) {
        *client = arrive(1 + roll(NODES));
    } else {
        tell(*client, roll(30) == 0 ? MESSAGE_LEAVE : MESSAGE_INPUT);
    }
    if (roll(300) == 0) {
        end_ownership();
    }
    if (moment % 20 == 0) {
        pass_heartbeats(1);
    }
    step();
}

TEST(whatever_is_lost_a_command_is_acked_once_or_its_client_is_closed)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        begin(seed);
        trial.loss_percent = seed % 4 * 5;
        for (int moment = 0; moment < 2000; moment++) {
            play_a_moment(moment);
        }
        trial.loss_percent = 0;
        pass_heartbeats(2 * SILENCE_MS / HEARTBEAT_MS);
        uint64_t acked = 0;
        for (const struct connection *it = trial.connections;
             it <= &trial.connections[trial.connection_count]; it++) {
            assert_int_equal(it->is_seated, it->is_open);
            assert_true(!it->is_open || it->acked == it->sent);
            acked += it->acked;
        }
        assert_true(acked > 500);
        end();
    }
}

static void watch(uint64_t node, enum message_kind kind)
{
    multiplexer_from_net(trial.multiplexers[node], message_of((struct message){.kind = kind}));
    pass_heartbeats(1);
}

TEST(a_frame_goes_once_to_each_node_that_watches_however_many_clients_it_has)
{
    begin(1);
    arrive(1);
    pass_heartbeats(1);
    for (int i = 0; i < 1000; i++) {
        arrive(2 + i % 2);
    }
    watch(1, MESSAGE_WATCH);
    watch(2, MESSAGE_WATCH);
    watch(1, MESSAGE_UNWATCH);
    assert_true(trial.is_watched);
    trial.packets_sent[2] = trial.packets_sent[3] = 0;
    say(1, (struct message){.kind = MESSAGE_FRAME});
    step();
    step();
    assert_true(trial.packets_sent[2] == 1 && trial.packets_sent[3] == 0);
    assert_true(trial.frames_shown[1] == 0 && trial.frames_shown[2] == 1);
    watch(2, MESSAGE_UNWATCH);
    assert_false(trial.is_watched);
    end();
}

TEST(silence_closes_the_far_clients_and_unseats_them_but_spares_the_owners_own)
{
    begin(1);
    const struct connection *near = &trial.connections[arrive(1)];
    pass_heartbeats(1);
    const struct connection *far = &trial.connections[arrive(2)];
    pass_heartbeats(1);
    trial.loss_percent = 100;
    pass_heartbeats(SILENCE_MS / HEARTBEAT_MS);
    assert_true(far->is_open && far->is_seated);
    pass_heartbeats(1);
    assert_true(!far->is_open && !far->is_seated && near->is_open && near->is_seated);
    end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_lost_a_command_is_acked_once_or_its_client_is_closed),
        cmocka_unit_test(a_frame_goes_once_to_each_node_that_watches_however_many_clients_it_has),
        cmocka_unit_test(silence_closes_the_far_clients_and_unseats_them_but_spares_the_owners_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
