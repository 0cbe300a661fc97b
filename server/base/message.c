#include "base/message.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

const char *const stream_modes[] = {
    [STREAM_DELTAS] = "delta", [STREAM_TURNS] = "lockstep", [STREAM_OFF] = "off", NULL};

struct message *message_create(const char *room, const struct message *fields,
                               struct bytes contents)
{
    struct message *message = allocate(1, sizeof *message + contents.size);
    *message = *fields;
    message->next = NULL;
    snprintf(message->room, sizeof message->room, "%s", room);
    message->size = contents.size;
    if (contents.size > 0) {
        memcpy(message->data, contents.data, contents.size);
    }
    return message;
}

void message_list_add(struct message_list *list, struct message *message)
{
    message->next = NULL;
    struct message_list one = {message, message, sizeof *message + message->size};
    message_list_move(list, &one);
}

void message_list_move(struct message_list *list, struct message_list *from)
{
    if (from->first == NULL) {
        return;
    }
    *(list->first == NULL ? &list->first : &list->last->next) = from->first;
    list->last = from->last;
    list->size_bytes += from->size_bytes;
    *from = (struct message_list){0};
}

struct message *message_list_take(struct message_list *list)
{
    struct message *message = list->first;
    if (message != NULL) {
        list->first = message->next;
        list->size_bytes -= sizeof *message + message->size;
    }
    return message;
}

void message_list_free(struct message_list *list)
{
    while (list->first != NULL) {
        free(message_list_take(list));
    }
}
