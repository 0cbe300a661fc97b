#include "host/http/pictures.h"

#include <qrencode.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "codec/log/playback.h"
#include "host/http/picture_cache.h"
#include "host/support/work_clock.h"
#include "render/png.h"
#include "render/thumbnail.h"
#include "sim/scenes/scene.h"
#include "text/pack.h"

enum { MAX_QR_BYTES = 512, QR_MARGIN = 4, QR_SCALE = 6 };

/* Of processor time: about what an ordinary room needs to recover from a crash. */
enum { MAX_THUMBNAIL_REPLAY_MS = 300 };

static void take_from_room(struct room *room, void *source)
{
    thumbnail_source_take(source, room_world(room));
}

/* A room that a crash has left far past a snapshot is shown a little before its end. */
static bool take_from_store(const struct route_call *call, struct thumbnail_source *source,
                            struct error *error)
{
    struct history *history = open_history(call, error);
    if (history == NULL) {
        return false;
    }
    struct playback *playback = playback_create(history, &(struct playback_options){0});
    bool is_taken = playback_approach(playback, history->last_tick, error);
    while (is_taken && world_tick(playback_world(playback)) < history->last_tick &&
           work_clock_ms() < MAX_THUMBNAIL_REPLAY_MS) {
        is_taken = playback_step(playback, error);
    }
    if (is_taken) {
        thumbnail_source_take(source, playback_world(playback));
    }
    playback_destroy(playback);
    history->close(history);
    return is_taken;
}

static bool answer_png(struct route_call *call, const char *caching)
{
    call->response->content_type = "image/png";
    http_add_header(call->response, "cache-control", caching);
    return answer_unless_held(call, buffer_bytes(&call->response->body));
}

bool get_room_image(struct route_call *call, struct error *error)
{
    struct thumbnail_source *it = allocate(1, sizeof *it);
    const bool is_taken =
        registry_inspect(call->backend->registry, call->subject, take_from_room, it, error);
    const struct render_input input = thumbnail_source_input(it);
    const bool is_drawn =
        is_taken && png_write(&call->response->body, &input, &it->figures, it->materials, error);
    thumbnail_source_destroy(it);
    return is_drawn && answer_png(call, "no-store");
}

/* A room that is not loaded stays so, and one that is loading is not waited for. */
static bool draw_room(struct route_call *call, bool is_running, struct error *error)
{
    struct thumbnail_source *it = allocate(1, sizeof *it);
    const bool is_taken = is_running ? registry_inspect(call->backend->registry, call->subject,
                                                        take_from_room, it, error)
                                     : take_from_store(call, it, error);
    const bool is_drawn = is_taken && thumbnail_write(&call->response->body, it, error);
    thumbnail_source_destroy(it);
    return is_drawn;
}

bool get_room_thumbnail(struct route_call *call, struct error *error)
{
    struct buffer *png = &call->response->body;
    struct room_listing room;
    if (!find_room(call, &room, error)) {
        return false;
    }
    struct picture_id id = {.invite = room.record.invite};
    snprintf(id.name, sizeof id.name, "%s", room.record.name);
    bool is_drawn = picture_cache_get(&id, room.status.tick, png);
    if (!is_drawn) {
        is_drawn = draw_room(call, room.status.is_loaded && !room.status.is_loading, error);
        picture_cache_put(&id, room.status.tick, is_drawn ? png : NULL);
    }
    return is_drawn && answer_png(call, "no-cache");
}

/* When a scene shows best what it is about. */
static uint64_t preview_tick(const char *scene)
{
    static const struct {
        const char *scene;
        uint64_t tick;
    } moments[] = {{"fall", 260},      {"slope", 1500}, {"flow", 1200},     {"fire", 270},
                   {"acid", 400},      {"brush", 2400}, {"hourglass", 400}, {"garden", 800},
                   {"pits", 1000},     {"flock", 900},  {"kitchen", 600},   {"volcano", 1000},
                   {"waves", 130},     {"cannon", 190}, {"aquarium", 1500}, {"harbour", 1200},
                   {"demolition", 330}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        if (strcmp(scene, moments[i].scene) == 0) {
            return moments[i].tick;
        }
    }
    return 500;
}

static bool draw_scene(struct buffer *png, const char *scene, struct error *error)
{
    struct rules *rules = pack_compile(NULL, error);
    const struct world_options options = {.width = THUMBNAIL_WIDTH,
                                          .height = THUMBNAIL_HEIGHT,
                                          .seed = DEFAULT_SEED,
                                          .scene = scene,
                                          .rules = rules};
    struct world *world = rules != NULL ? world_create(&options, error) : NULL;
    free(rules);
    if (world == NULL) {
        return false;
    }
    for (uint64_t ticks = preview_tick(scene); ticks > 0; ticks--) {
        world_step(world);
    }
    struct thumbnail_source *source = allocate(1, sizeof *source);
    thumbnail_source_take(source, world);
    const bool is_drawn = thumbnail_write(png, source, error);
    thumbnail_source_destroy(source);
    world_destroy(world);
    return is_drawn;
}

bool get_scene_preview(struct route_call *call, struct error *error)
{
    struct buffer *png = &call->response->body;
    const struct scene *scene = scene_find(call->subject);
    if (scene == NULL) {
        return FAIL(error, "not_found", "there is no such scene: /api/scenes lists them");
    }
    struct picture_id id = {.is_scene = true};
    snprintf(id.name, sizeof id.name, "%s", scene->name);
    bool is_drawn = picture_cache_get(&id, 0, png);
    if (!is_drawn) {
        is_drawn = draw_scene(png, scene->name, error);
        picture_cache_put(&id, 0, is_drawn ? png : NULL);
    }
    return is_drawn && answer_png(call, "max-age=3600");
}

static bool draw_qr_code(struct buffer *png, const QRcode *code, struct error *error)
{
    const int side = (code->width + 2 * QR_MARGIN) * QR_SCALE;
    const struct surface surface = {side, side, allocate((size_t)side * side, PIXEL_SIZE)};
    for (int i = 0; i < side * side; i++) {
        const int x = i % side / QR_SCALE - QR_MARGIN;
        const int y = i / side / QR_SCALE - QR_MARGIN;
        const bool is_dark = x >= 0 && y >= 0 && x < code->width && y < code->width &&
                             (code->data[y * code->width + x] & 1) != 0;
        surface.pixels[i] = pixel_of(is_dark ? 0x000000 : 0xffffff);
    }
    const bool is_drawn = png_encode(png, &surface, error);
    free(surface.pixels);
    return is_drawn;
}

static bool answer_qr_code(struct route_call *call, struct bytes text, const char *caching,
                           struct error *error)
{
    if (text.size == 0 || text.size > MAX_QR_BYTES) {
        return FAIL(error, "out_of_range", "\"text\" must be 1 to %d bytes", MAX_QR_BYTES);
    }
    QRcode *code = QRcode_encodeData((int)text.size, text.data, 0, QR_ECLEVEL_M);
    if (code == NULL) {
        return FAIL(error, "server_fault", "the QR code could not be made");
    }
    const bool is_drawn = draw_qr_code(&call->response->body, code, error);
    QRcode_free(code);
    return is_drawn && answer_png(call, caching);
}

/* The page names the link, since only it knows the address at which people reach this server. */
bool get_qr_code(struct route_call *call, struct error *error)
{
    const char *text = http_query(call->request, "text");
    return answer_qr_code(call, bytes_of_string(text != NULL ? text : ""), "max-age=86400", error);
}

/* For a link that holds a key: a query would end up in a proxy's log. */
bool post_qr_code(struct route_call *call, struct error *error)
{
    return answer_qr_code(call, buffer_bytes(&call->request->body), "no-store", error);
}
