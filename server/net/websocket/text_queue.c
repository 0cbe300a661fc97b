#include "net/websocket/text_queue.h"

#include "base/memory.h"

struct queued_text {
    struct queued_text *next;
    struct shared_message *text;
};

/* Many short texts take more than their letters. */
static size_t size_of(const struct shared_message *text)
{
    return sizeof *text->message + text->message->size;
}

void text_queue_add(struct text_queue *queue, struct shared_message *text)
{
    struct queued_text *last = allocate(1, sizeof *last);
    last->text = shared_message_hold(text);
    *(queue->first == NULL ? &queue->first : &queue->last->next) = last;
    queue->last = last;
    queue->size_bytes += size_of(text);
}

struct shared_message *text_queue_take(struct text_queue *queue)
{
    struct queued_text *first = queue->first;
    if (first == NULL) {
        return NULL;
    }
    struct shared_message *text = first->text;
    queue->first = first->next;
    queue->size_bytes -= size_of(text);
    free(first);
    return text;
}

void text_queue_clear(struct text_queue *queue)
{
    while (queue->first != NULL) {
        shared_message_release(text_queue_take(queue));
    }
}
