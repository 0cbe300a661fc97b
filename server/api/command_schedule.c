#include "command_schedule.h"

#include "base/memory.h"

struct scheduled_command {
    uint64_t tick;
    uint64_t order;
    struct buffer command;
};

void schedule_free(struct command_schedule *schedule)
{
    for (size_t i = 0; i < schedule->count; i++) {
        buffer_free(&schedule->entries[i].command);
    }
    free(schedule->entries);
    *schedule = (struct command_schedule){0};
}

void schedule_add(struct command_schedule *schedule, uint64_t tick, struct bytes command)
{
    struct scheduled_command entry = {.tick = tick, .order = schedule->added++};
    put_bytes(&entry.command, command.data, command.size);
    schedule->entries =
        reserve(schedule->entries, &schedule->capacity, schedule->count + 1, sizeof entry);
    schedule->entries[schedule->count++] = entry;
    schedule->is_sorted = false;
}

static int compare_latest_first(const void *one, const void *other)
{
    const struct scheduled_command *a = one;
    const struct scheduled_command *b = other;
    const bool is_earlier = a->tick != b->tick ? a->tick < b->tick : a->order < b->order;
    return is_earlier ? 1 : -1;
}

bool schedule_take(struct command_schedule *schedule, uint64_t tick, struct buffer *command)
{
    if (schedule->count == 0) {
        return false;
    }
    if (!schedule->is_sorted) {
        qsort(schedule->entries, schedule->count, sizeof *schedule->entries, compare_latest_first);
        schedule->is_sorted = true;
    }
    if (schedule->entries[schedule->count - 1].tick != tick) {
        return false;
    }
    *command = schedule->entries[--schedule->count].command;
    return true;
}
