#include "agenda.h"

#include "base/memory.h"

struct agenda_entry {
    uint64_t tick;
    uint64_t order;
    struct buffer command;
};

void agenda_free(struct agenda *agenda)
{
    for (size_t i = 0; i < agenda->count; i++) {
        buffer_free(&agenda->entries[i].command);
    }
    free(agenda->entries);
    *agenda = (struct agenda){0};
}

void agenda_add(struct agenda *agenda, uint64_t tick, struct bytes command)
{
    struct agenda_entry entry = {.tick = tick, .order = agenda->added++};
    put_bytes(&entry.command, command.data, command.size);
    agenda->entries = reserve(agenda->entries, &agenda->capacity, agenda->count + 1, sizeof entry);
    agenda->entries[agenda->count++] = entry;
    agenda->is_sorted = false;
}

static int compare_latest_first(const void *one, const void *other)
{
    const struct agenda_entry *a = one;
    const struct agenda_entry *b = other;
    const bool is_earlier = a->tick != b->tick ? a->tick < b->tick : a->order < b->order;
    return is_earlier ? 1 : -1;
}

bool agenda_take(struct agenda *agenda, uint64_t tick, struct buffer *command)
{
    if (agenda->count == 0) {
        return false;
    }
    if (!agenda->is_sorted) {
        qsort(agenda->entries, agenda->count, sizeof *agenda->entries, compare_latest_first);
        agenda->is_sorted = true;
    }
    if (agenda->entries[agenda->count - 1].tick != tick) {
        return false;
    }
    *command = agenda->entries[--agenda->count].command;
    return true;
}
