#include "cli/export/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "cli/io/files.h"
#include "codec/readings/readings.h"
#include "codec/snapshot/snapshot.h"
#include "net/cpu_clock.h"
#include "render/png.h"
#include "render/world_renderer.h"
#include "text/bodies_json.h"

const char *const view_names[] = {[VIEW_MATERIALS] = "materials", [VIEW_HEAT] = "heat", NULL};

double cpu_seconds(void)
{
    return (double)thread_cpu_ns() / 1e9;
}

static void add_materials(cJSON *summary, struct world *world)
{
    const struct picture *picture = world_picture(world);
    int64_t cells[MATERIAL_IDS] = {0};
    for (size_t i = 0; i < picture_size(picture); i++) {
        cells[picture->cells[i]]++;
    }
    cJSON *ids = cJSON_AddObjectToObject(summary, "materials");
    cJSON *counts = cJSON_AddObjectToObject(summary, "counts");
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const char *name = world_materials(world)[id].name;
        if (name[0] != '\0') {
            json_add_integer(ids, name, id);
        }
        if (cells[id] > 0) {
            json_add_integer(counts, name, cells[id]);
        }
    }
}

static bool print_summary(struct world *world, double step_seconds, struct error *error)
{
    const struct picture *picture = world_picture(world);
    cJSON *summary = cJSON_CreateObject();
    json_add_integer(summary, "tick", (int64_t)world_tick(world));
    json_add_integer(summary, "width", picture->width);
    json_add_integer(summary, "height", picture->height);
    json_add_checksum(summary, "checksum", picture_checksum(picture));
    json_add_checksum(summary, "state_checksum", state_checksum(world));
    add_materials(summary, world);
    cJSON_AddNumberToObject(summary, "step_seconds", (double)(int64_t)(step_seconds * 1e9) / 1e9);

    struct buffer line = {0};
    json_put(&line, summary);
    put_u8(&line, '\n');
    const bool is_printed =
        fwrite(line.data, 1, line.size, stdout) == line.size && fflush(stdout) == 0;
    buffer_free(&line);
    return is_printed || FAIL(error, "io", "standard output: %s", strerror(errno));
}

static bool write_png(const struct outputs *outputs, struct world *world, struct error *error)
{
    struct buffer png = {0};
    struct world_renderer *renderer =
        world_renderer_create(world, max_int(outputs->scale, 1), (enum view)outputs->view);
    const bool is_written = png_encode(&png, world_renderer_draw(renderer, world), error) &&
                            file_write(outputs->png, buffer_bytes(&png), error);
    world_renderer_destroy(renderer);
    buffer_free(&png);
    return is_written;
}

static bool write_bodies(const char *path, const struct world *world, struct error *error)
{
    struct buffer text = {0};
    json_put(&text, bodies_to_json(world));
    put_u8(&text, '\n');
    const bool is_written = file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return is_written;
}

static bool write_csv(const char *path, const struct world *world, struct error *error)
{
    struct buffer text = {0};
    readings_write_csv(&text, world);
    const bool is_written = file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return is_written;
}

static bool write_heat(const char *path, struct world *world, struct error *error)
{
    const struct picture *picture = world_picture(world);
    struct buffer file = {0};
    for (int y = 0; y < picture->height; y++) {
        int16_t tenths[MAX_SIDE];
        world_temperatures(world, 0, y, picture->width, tenths);
        for (int x = 0; x < picture->width; x++) {
            put_u8(&file, (uint8_t)tenths[x]);
            put_u8(&file, (uint8_t)((uint16_t)tenths[x] >> 8));
        }
    }
    const bool is_written = file_write(path, buffer_bytes(&file), error);
    buffer_free(&file);
    return is_written;
}

bool outputs_write(const struct outputs *outputs, struct world *world, double step_seconds,
                   struct error *error)
{
    const struct picture *picture = world_picture(world);
    const struct bytes cells = {picture->cells, picture_size(picture)};
    return (outputs->png == NULL || write_png(outputs, world, error)) &&
           (outputs->cells == NULL || file_write(outputs->cells, cells, error)) &&
           (outputs->bodies == NULL || write_bodies(outputs->bodies, world, error)) &&
           (outputs->heat == NULL || write_heat(outputs->heat, world, error)) &&
           (outputs->csv == NULL || write_csv(outputs->csv, world, error)) &&
           print_summary(world, step_seconds, error);
}
