/* What the two ends of a line share, for the switchboard's own files. */
#pragma once

#include "host/cluster/multiplexer.h"
#include "net/map.h"

enum { SILENT_BEATS = SILENCE_MS / BEAT_MS };

/* One end of a line. */
struct line {
    char room[ROOM_NAME_SIZE];
    uint64_t peer;
    uint64_t number; /* chosen by the clients' end; each of its lines has a higher one */
    bool is_owners_end;
    bool is_open;
    uint64_t epoch; /* of the ownership under which it opened */
    uint64_t sent;  /* these two count what must not be lost */
    uint64_t received;
    int silent_beats;

    uint64_t *connections; /* in order */
    size_t connection_count;
    size_t connection_capacity;
};

/* A message on its way along a line. */
struct letter {
    uint64_t sender;
    uint64_t number;
    bool is_for_owner;
    uint64_t sent_before; /* the sender's count */
    struct message *message;
};

struct outbox {
    uint64_t node;
    struct buffer packet;
};

struct switchboard {
    uint64_t node;
    struct switchboard_ports ports;
    uint64_t last_line_number;
    struct outbox *outboxes;
    size_t outbox_count;
    size_t outbox_capacity;

    struct map tether_table; /* these two by room */
    struct map hub_table;
    struct tether *tethers;
    struct hub *hubs;
};

/* line.c */

void line_send(struct switchboard *board, struct line *line, const struct message *message);

/* Sends a message that has only these fields. */
void line_signal(struct switchboard *board, struct line *line, struct message fields);

/* False at the end of the packet, and if it is malformed. The caller frees the message. */
bool letter_read(struct reader *reader, struct letter *letter);

/* Counts a letter in. False if one has been lost before it. */
bool line_receive(struct line *line, const struct letter *letter);

/* Counts a beat. Whether the other end has been silent for more than `most_beats`. */
bool line_is_silent(const struct switchboard *board, struct line *line, int most_beats);

bool line_has(const struct line *line, uint64_t connection);
void line_add(struct line *line, uint64_t connection);
void line_remove(struct line *line, uint64_t connection);

/* Answers a letter that belongs to no line here. */
void letter_refuse(struct switchboard *board, const struct letter *letter);

/* tether.c: the clients' end. */
void tether_from_net(struct switchboard *board, struct message *message);
void tether_from_node(struct switchboard *board, struct letter *letter);
void tether_learn(struct switchboard *board, const char *room, struct ownership ownership);
void tethers_beat(struct switchboard *board);
void tethers_close(struct switchboard *board);

/* hub.c: the owner's ends. */
void hub_from_room(struct switchboard *board, const struct message *message);
void hub_from_node(struct switchboard *board, struct letter *letter);
void hub_learn(struct switchboard *board, const char *room, struct ownership ownership);
void hubs_beat(struct switchboard *board);
void hubs_close(struct switchboard *board);
