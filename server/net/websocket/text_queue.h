/* The texts that wait to be sent to one client. */
#pragma once

#include "net/websocket/shared_message.h"

/* All zeroes is an empty queue. */
struct text_queue {
    struct queued_text *first;
    struct queued_text *last;
    size_t size_bytes; /* the memory that they take */
};

/* The queue becomes one more holder of the text. */
void text_queue_add(struct text_queue *queue, struct shared_message *text);

/* The oldest text, which the caller releases, or NULL. */
struct shared_message *text_queue_take(struct text_queue *queue);

void text_queue_clear(struct text_queue *queue);
