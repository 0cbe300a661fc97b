/* The seam between rooms and the network: they meet only through these messages, which hold no
   pointers, so that they can cross threads and machines alike. */
#pragma once

#include "base/bytes.h"
#include "base/ownership.h"

enum { ROOM_NAME_SIZE = 41, ADDRESS_SIZE = 48 };

/* What a room publishes. Each frame is encoded once, however many watch. */
enum stream { STREAM_DELTAS, STREAM_TURNS, STREAM_COUNT, STREAM_OFF = STREAM_COUNT };

/* The mode by which a client asks for each, and then NULL. */
extern const char *const stream_modes[];

enum close_code {
    CLOSE_NORMAL = 1000,
    CLOSE_GONE = 1001,
    CLOSE_REFUSED = 1008,
    CLOSE_TOO_BIG = 1009,
    CLOSE_RESTARTING = 1012,
    CLOSE_TRY_LATER = 1013,
};

enum message_kind {
    /* To a room. */
    MESSAGE_HELLO,   /* `connection` sent this text first; the answer is WELCOME or CLOSE */
    MESSAGE_INPUT,   /* `connection` sent this text later, perhaps before that answer */
    MESSAGE_LEAVE,   /* `connection`, which said hello, is gone, whoever closed it */
    MESSAGE_WATCH,   /* publish `stream` from now on, if you do not yet, and a fresh KEYFRAME */
    MESSAGE_UNWATCH, /* nobody watches `stream` any more */

    /* From a room. */
    MESSAGE_WELCOME,  /* send this text to `connection`, which is now in the room, then `stream` */
    MESSAGE_TEXT,     /* send this text to `connection`, or to all in the room if that is 0 */
    MESSAGE_CLOSE,    /* send this text, if any, and close with `code`: `connection`, or all if 0 */
    MESSAGE_FRAME,    /* the next frame of `stream`: it leads from `tick` - `span` to `tick` */
    MESSAGE_KEYFRAME, /* a way into `stream` at `tick`, the tick of one of its frames or of its
                         start. Making one is slow, so the frames after it may arrive first. */

    /* In a cluster only, and never to or from the network. */
    MESSAGE_OPEN,      /* load the room for this hello from `address`, unless another node has */
    MESSAGE_OPENED,    /* the answer: this `ownership`, or if it has no owner, as a CLOSE */
    MESSAGE_OWNERSHIP, /* every earlier epoch is over */
    MESSAGE_HEARTBEAT, /* a channel between nodes is alive */
    MESSAGE_BREAK,     /* it is over */
};

enum { MESSAGE_HEADROOM = 16 };

struct message {
    struct message *next;
    enum message_kind kind;
    char room[ROOM_NAME_SIZE];
    uint64_t connection;        /* never 0, and never used twice */
    char address[ADDRESS_SIZE]; /* where a HELLO comes from */
    enum stream stream;
    enum close_code code;
    uint64_t tick;
    uint64_t span;
    struct ownership ownership;
    size_t size;
    uint8_t headroom[MESSAGE_HEADROOM]; /* for a header, so that `data` is sent where it lies */
    uint8_t data[];
};

/* A copy of `fields`, for `room`, with `contents` after it. Release it with free(). */
struct message *message_create(const char *room, const struct message *fields,
                               struct bytes contents);

static inline struct bytes message_bytes(const struct message *message)
{
    return (struct bytes){message->data, message->size};
}

/* Messages in order. All zeroes is an empty list. */
struct message_list {
    struct message *first;
    struct message *last;
    size_t size_bytes; /* the memory that they take */
};

void message_list_add(struct message_list *list, struct message *message);

/* Moves all of `from` to the end of `list`. */
void message_list_move(struct message_list *list, struct message_list *from);

/* Takes the first message out, or gives NULL. */
struct message *message_list_take(struct message_list *list);

void message_list_free(struct message_list *list);
