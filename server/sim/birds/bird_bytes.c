/* The birds' section of a snapshot. docs/formats.md has the layout. */
#include <string.h>

#include "sim/state.h"

enum { COLUMN_COUNT = 5, FIELD_SIZE = 4 };

/* A large flock is hashed for every state checksum, so a column is written at once. */
static void put_column(struct buffer *out, const void *column, int count)
{
    uint8_t *bytes = buffer_extend(out, (size_t)count * FIELD_SIZE);
    for (size_t at = 0; at < (size_t)count * FIELD_SIZE; at += FIELD_SIZE) {
        uint32_t bits = 0;
        memcpy(&bits, (const uint8_t *)column + at, FIELD_SIZE);
        const uint8_t field[] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                 (uint8_t)(bits >> 24)};
        memcpy(&bytes[at], field, FIELD_SIZE);
    }
}

static void get_column(struct reader *in, void *column, int count)
{
    for (size_t at = 0; at < (size_t)count * FIELD_SIZE; at += FIELD_SIZE) {
        const uint32_t bits = get_u32(in);
        memcpy((uint8_t *)column + at, &bits, FIELD_SIZE);
    }
}

static void write_birds(struct buffer *out, const struct world *world)
{
    const struct bird_columns *all = &world->birds.all;
    const void *columns[COLUMN_COUNT] = {all->x, all->y, all->vx, all->vy, all->number};
    if (world->birds.count > 0) {
        put_varint(out, (uint64_t)world->birds.count);
        for (int i = 0; i < COLUMN_COUNT; i++) {
            put_column(out, columns[i], world->birds.count);
        }
    }
}

static void read_birds(struct reader *in, struct world *world)
{
    const int count = get_at_most(in, MAX_BIRDS);
    birds_reserve(&world->birds, count);
    world->birds.count = count;
    const struct bird_columns *all = &world->birds.all;
    void *columns[COLUMN_COUNT] = {all->x, all->y, all->vx, all->vy, all->number};
    for (int i = 0; i < COLUMN_COUNT; i++) {
        get_column(in, columns[i], count);
    }
    in->failed |= count == 0 || !birds_are_valid(world);
}

const struct state_section birds_section = {4, "birds", write_birds, read_birds};
