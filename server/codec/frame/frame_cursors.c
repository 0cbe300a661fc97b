#include "codec/frame/frame_cursors.h"

#include <string.h>

/* The lowest bit beside a player's number. */
enum { HAS_NAME = 1 };

static const struct cursor *find(const struct cursors *cursors, int player)
{
    for (int i = 0; i < cursors->count; i++) {
        if (cursors->list[i].player == player) {
            return &cursors->list[i];
        }
    }
    return NULL;
}

/* Tells whether `before` has it otherwise. */
static bool put_cursor(struct buffer *body, const struct cursors *before, const struct cursor *it)
{
    const struct cursor *old = find(before, it->player);
    const bool has_name = old == NULL || strcmp(old->name, it->name) != 0;
    put_varint(body, (uint64_t)it->player << 1 | (has_name ? HAS_NAME : 0));
    put_varint(body, (uint64_t)it->at.x);
    put_varint(body, (uint64_t)it->at.y);
    if (has_name) {
        put_string(body, it->name);
    }
    return has_name || old->at.x != it->at.x || old->at.y != it->at.y;
}

void frame_put_cursors(struct buffer *body, const struct cursors *before,
                       const struct cursors *after)
{
    const size_t start = body->size;
    const size_t mark = section_begin(body, SECTION_CURSORS);
    bool has_changed = before->count != after->count;
    put_varint(body, (uint64_t)after->count);
    for (int i = 0; i < after->count; i++) {
        has_changed |= put_cursor(body, before, &after->list[i]);
    }
    section_end(body, mark);
    if (!has_changed) {
        body->size = start;
    }
}

static struct cursor get_cursor(struct reader *in, const struct cursors *before,
                                const struct picture *picture)
{
    const uint64_t head = get_varint(in);
    in->failed |= head >> 1 > INT32_MAX;
    struct cursor it = {.player = (int)(head >> 1 & INT32_MAX)};
    it.at.x = (int16_t)get_at_most(in, picture->width - 1);
    it.at.y = (int16_t)get_at_most(in, picture->height - 1);
    const struct cursor *old = find(before, it.player);
    if ((head & HAS_NAME) != 0) {
        get_string(in, it.name, sizeof it.name);
    } else if (old != NULL) {
        memcpy(it.name, old->name, sizeof it.name);
    } else {
        in->failed = true;
    }
    return it;
}

bool frame_apply_cursors(struct cursors *cursors, struct bytes body, const struct picture *picture,
                         struct error *error)
{
    struct reader in = {.rest = frame_section(body, SECTION_CURSORS)};
    if (in.rest.size == 0) {
        return true;
    }
    struct cursors after = {.count = get_at_most(&in, MAX_CURSORS)};
    for (int i = 0; i < after.count; i++) {
        after.list[i] = get_cursor(&in, cursors, picture);
    }
    if (in.failed || in.rest.size > 0) {
        return FAIL(error, "bad_frame", "the frame's cursors are not valid");
    }
    *cursors = after;
    return true;
}
