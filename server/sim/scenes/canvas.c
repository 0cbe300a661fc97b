#include "sim/scenes/canvas.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/cells/paint.h"
#include "sim/pieces/handling.h"

enum { LINE_RADIUS = 6, SPOUT_WIDTH = 22, SPOUT_HEIGHT = 14 };

struct canvas canvas_of(struct world *world)
{
    const struct grid *grid = &world->grid;
    return (struct canvas){.world = world,
                           .width = grid->width,
                           .height = grid->height,
                           .scale = min_int(grid->height, grid->width * 9 / 16)};
}

int canvas_x(const struct canvas *canvas, int x)
{
    return canvas->width * x / WHOLE;
}

int canvas_y(const struct canvas *canvas, int y)
{
    return canvas->height * y / WHOLE;
}

int canvas_length(const struct canvas *canvas, int length)
{
    return max_int(canvas->scale * length / WHOLE, 1);
}

struct area canvas_area(const struct canvas *canvas, int left, int top, int right, int bottom)
{
    const int x = canvas_x(canvas, left);
    const int y = canvas_y(canvas, top);
    return (struct area){x, y, max_int(canvas_x(canvas, right) - x, 1),
                         max_int(canvas_y(canvas, bottom) - y, 1)};
}

int canvas_roll(struct canvas *canvas, int low, int high)
{
    const uint32_t key = dice_key(canvas->world->seed, 1, PURPOSE_SCENE);
    return low + dice_below(dice_mix(key, canvas->rolls++), high - low + 1);
}

uint8_t canvas_material(struct canvas *canvas, const char *name)
{
    const int id = rules_find(&canvas->world->rules, name);
    if (id < 0) {
        canvas->missing = name;
    }
    return (uint8_t)max_int(id, EMPTY);
}

const char *canvas_heatproof(const struct canvas *canvas)
{
    return world_has_heat(canvas->world) ? "wall" : "stone";
}

static struct paint covering(struct canvas *canvas, const char *material)
{
    return (struct paint){canvas_material(canvas, material), .density = 100, .replace = true};
}

void draw_cell(struct canvas *canvas, uint8_t material, int x, int y)
{
    if (grid_contains(&canvas->world->grid, x, y)) {
        world_put(canvas->world, x, y, material);
    }
}

void draw_area(struct canvas *canvas, const char *material, struct area area)
{
    const struct rect_command rect = {
        .paint = covering(canvas, material),
        .corner = {(int16_t)area.x, (int16_t)area.y},
        .width = area.width,
        .height = area.height,
    };
    paint_rect(canvas->world, &rect, 0);
}

void draw_oval(struct canvas *canvas, const char *material, struct area area)
{
    const uint8_t id = canvas_material(canvas, material);
    const int64_t size = area_size(area);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const int64_t across = (int64_t)(2 * x + 1 - area.width) * area.height;
            const int64_t down = (int64_t)(2 * y + 1 - area.height) * area.width;
            if (across * across + down * down <= size * size) {
                draw_cell(canvas, id, area.x + x, area.y + y);
            }
        }
    }
}

void draw_stroke(struct canvas *canvas, const char *material, int radius, struct area diagonal)
{
    const struct brush_command brush = {
        .paint = covering(canvas, material),
        .radius = min_int(radius, MAX_BRUSH_RADIUS),
        .point_count = 2,
        .points = {{(int16_t)diagonal.x, (int16_t)diagonal.y},
                   {(int16_t)(diagonal.x + diagonal.width),
                    (int16_t)(diagonal.y + diagonal.height)}},
    };
    paint_brush(canvas->world, &brush, 0);
}

void draw_box(struct canvas *canvas, const char *material, int left, int top, int right, int bottom)
{
    draw_area(canvas, material, canvas_area(canvas, left, top, right, bottom));
}

void draw_line(struct canvas *canvas, const char *material, int from_x, int from_y, int to_x,
               int to_y)
{
    const int x = canvas_x(canvas, from_x);
    const int y = canvas_y(canvas, from_y);
    draw_stroke(canvas, material, canvas_length(canvas, LINE_RADIUS),
                (struct area){x, y, canvas_x(canvas, to_x) - x, canvas_y(canvas, to_y) - y});
}

void draw_spout(struct canvas *canvas, const char *spout, int x, int y)
{
    const int width = max_int(canvas_length(canvas, SPOUT_WIDTH), 2);
    const struct area mouth = {canvas_x(canvas, x) - width / 2, canvas_y(canvas, y), width,
                               canvas_length(canvas, SPOUT_HEIGHT)};
    const int rim = canvas_length(canvas, LINE_RADIUS);
    draw_area(canvas, "wall",
              (struct area){mouth.x - rim, mouth.y - rim, width + 2 * rim, mouth.height + rim});
    draw_area(canvas, spout, mouth);
}

void draw_basin(struct canvas *canvas, const char *material, struct area area, const char *contents,
                int depth)
{
    const int rim = canvas_length(canvas, 2 * LINE_RADIUS);
    struct area inside = {area.x + rim, area.y, area.width - 2 * rim, area.height - rim};
    draw_area(canvas, material, area);
    draw_area(canvas, "empty", inside);
    const int headroom = inside.height * (WHOLE - depth) / WHOLE;
    inside.y += headroom;
    inside.height -= headroom;
    draw_area(canvas, contents, inside);
}

void canvas_birds(struct canvas *canvas, int x, int y, int radius, int count)
{
    const struct birds_command command = {
        .at = {(int16_t)canvas_x(canvas, x), (int16_t)canvas_y(canvas, y)},
        .radius = canvas_length(canvas, radius),
        .count = count,
    };
    struct error error;
    const bool is_released = birds_release(canvas->world, &command, 0, &error);
    assert(is_released);
}

struct actor *canvas_add(struct canvas *canvas, struct actor actor)
{
    const struct area asked = actor.area;
    struct area *area = &actor.area;
    area->x = clamp_int(asked.x, 0, canvas->width - 1);
    area->y = clamp_int(asked.y, 0, canvas->height - 1);
    area->width = clamp_int(asked.x + asked.width - area->x, 1, canvas->width - area->x);
    area->height = clamp_int(asked.y + asked.height - area->y, 1, canvas->height - area->y);

    struct actors *actors = &canvas->world->actors;
    assert(actors->count < MAX_ACTORS);
    actors->all[actors->count] = actor;
    return &actors->all[actors->count++];
}

struct actor *canvas_add_with_pattern(struct canvas *canvas, struct actor actor)
{
    const struct grid *grid = &canvas->world->grid;
    struct actor *added = canvas_add(canvas, actor);
    const struct area area = added->area;
    added->pattern = allocate((size_t)area_size(area), 1);
    for (int row = 0; row < area.height; row++) {
        memcpy(&added->pattern[(size_t)row * area.width],
               &grid->materials[grid_index(grid, area.x, area.y + row)], (size_t)area.width);
    }
    return added;
}

void canvas_repeat(struct canvas *canvas, struct area area, int litter)
{
    canvas_add_with_pattern(canvas, (struct actor){.kind = ACTOR_REFILL,
                                                   .area = area,
                                                   .target = litter,
                                                   .wait = REFILL_CYCLE_STEPS + 1});
}

void canvas_loosen(struct canvas *canvas, int x, int y)
{
    struct error error;
    pieces_loosen(canvas->world, (struct point){(int16_t)x, (int16_t)y}, &error);
}

void canvas_release(struct canvas *canvas, struct area area, const char *material, int most,
                    struct duty duty)
{
    canvas_add(canvas, (struct actor){.kind = ACTOR_LOOSEN,
                                      .area = area,
                                      .duty = duty,
                                      .target = canvas_material(canvas, material),
                                      .size = most});
}

void canvas_drain(struct canvas *canvas, struct area area, const char *ground, int steps)
{
    canvas_add(canvas, (struct actor){.kind = ACTOR_SOAK,
                                      .area = area,
                                      .material = canvas_material(canvas, ground),
                                      .target = canvas_material(canvas, "water"),
                                      .chance = CERTAIN / steps});
}

void canvas_turn(struct canvas *canvas, struct area area, const char *from, const char *to,
                 int steps, struct duty duty)
{
    canvas_add(canvas, (struct actor){.kind = ACTOR_SPRINKLE,
                                      .area = area,
                                      .duty = duty,
                                      .material = canvas_material(canvas, to),
                                      .target = canvas_material(canvas, from),
                                      .chance = CERTAIN / steps});
}

void canvas_weather(struct canvas *canvas, struct area area, const char *material, int steps)
{
    canvas_turn(canvas, area, material, "empty", steps, ALWAYS);
}
