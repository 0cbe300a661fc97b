#include "host/http/picture_cache.h"

#include <assert.h>
#include <string.h>

#include "host/support/threads.h"

enum { ENTRY_COUNT = 512 };

/* A busy room is drawn this often, however many ask. */
static const uint64_t fresh_ns = 5000000000;

static struct entry {
    struct picture_id id;
    bool is_being_drawn;
    uint64_t tick;
    uint64_t made_ns;
    uint64_t used_ns;
    struct buffer png;
} entries[ENTRY_COUNT];

static uv_mutex_t lock;
static uv_cond_t drawn;

static void create_lock(void)
{
    must_succeed(uv_mutex_init(&lock));
    must_succeed(uv_cond_init(&drawn));
}

static void take_lock(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, create_lock);
    uv_mutex_lock(&lock);
}

static bool has_id(const struct entry *entry, const struct picture_id *id)
{
    return memcmp(&entry->id, id, sizeof *id) == 0;
}

/* The entry with this id, or else the idle one that has gone unused for longest. */
static struct entry *entry_for(const struct picture_id *id)
{
    struct entry *oldest = NULL;
    for (struct entry *it = entries; it < entries + ENTRY_COUNT; it++) {
        if (has_id(it, id)) {
            return it;
        }
        if (!it->is_being_drawn && (oldest == NULL || it->used_ns < oldest->used_ns)) {
            oldest = it;
        }
    }
    assert(oldest != NULL); /* there are far fewer threads than entries */
    return oldest;
}

bool picture_cache_get(const struct picture_id *id, uint64_t tick, struct buffer *png)
{
    take_lock();
    struct entry *it = NULL;
    while ((it = entry_for(id))->is_being_drawn) {
        uv_cond_wait(&drawn, &lock);
    }
    const uint64_t now_ns = uv_hrtime();
    const bool is_fresh = has_id(it, id) && (it->tick == tick || now_ns - it->made_ns < fresh_ns);
    if (is_fresh) {
        it->used_ns = now_ns;
        put_bytes(png, it->png.data, it->png.size);
    } else {
        buffer_free(&it->png);
        *it = (struct entry){.id = *id, .is_being_drawn = true};
    }
    uv_mutex_unlock(&lock);
    return is_fresh;
}

void picture_cache_put(const struct picture_id *id, uint64_t tick, const struct buffer *png)
{
    take_lock();
    const uint64_t now_ns = uv_hrtime();
    struct entry *it = entry_for(id);
    *it = (struct entry){0};
    if (png != NULL) {
        *it = (struct entry){.id = *id, .tick = tick, .made_ns = now_ns, .used_ns = now_ns};
        put_bytes(&it->png, png->data, png->size);
    }
    uv_cond_broadcast(&drawn);
    uv_mutex_unlock(&lock);
}
