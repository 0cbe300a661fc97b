#include "sim/scenes/landscape.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/sine.h"

int ripple(const struct canvas *canvas, int layer, int x, int length, int amplitude)
{
    const uint32_t key = dice_key(canvas->world->seed, 2 + (uint64_t)layer, PURPOSE_SCENE);
    const int span = max_int(canvas_length(canvas, length), 2);
    const int from = dice_below(dice_at(key, x / span, 0), 2 * WHOLE) - WHOLE;
    const int to = dice_below(dice_at(key, x / span + 1, 0), 2 * WHOLE) - WHOLE;
    const int ease = WHOLE - sine(FULL_TURN / 4 + x % span * (FULL_TURN / 2) / span, WHOLE);
    return (from + (to - from) * ease / (2 * WHOLE)) * (canvas->scale * amplitude / WHOLE) / WHOLE;
}

void draw_column(struct canvas *canvas, uint8_t material, int x, int top, int end)
{
    for (int y = top; y < end; y++) {
        draw_cell(canvas, material, x, y);
    }
}

void add_regrowth(struct canvas *canvas, struct area area)
{
    const uint8_t leaf = canvas_material(canvas, "leaf");
    const uint8_t wood = canvas_material(canvas, "wood");
    const uint8_t plant = canvas_material(canvas, "plant");
    const struct actor *regrowth =
        canvas_add_with_pattern(canvas, (struct actor){.kind = ACTOR_REGROW,
                                                       .area = area,
                                                       .material = canvas_material(canvas, "dirt"),
                                                       .target = canvas_material(canvas, "fire"),
                                                       .chance = CERTAIN / 32,
                                                       .size = 4 * SECOND});
    for (int i = 0; i < area_size(regrowth->area); i++) {
        uint8_t *cell = &regrowth->pattern[i];
        *cell = *cell == leaf || *cell == wood || *cell == plant ? *cell : EMPTY;
    }
    /* What has fallen rots, or it would stand in the way. */
    const uint8_t fallen[] = {leaf, wood, plant};
    for (size_t i = 0; i < COUNT_OF(fallen) && world_has_heat(canvas->world); i++) {
        canvas_add(canvas, (struct actor){.kind = ACTOR_ROT,
                                          .area = area_grown(area, area.height / 2),
                                          .target = fallen[i],
                                          .chance = CERTAIN / (10 * SECOND)});
    }
}

void canvas_stock(struct canvas *canvas, struct area area, const char *creature, const char *medium,
                  int count)
{
    enum { STEPS_APART = 5 * SECOND, TRIES_EACH = 8 };
    const struct actor *stock =
        canvas_add(canvas, (struct actor){.kind = ACTOR_STOCK,
                                          .area = area,
                                          .duty = {STEPS_APART, STEPS_APART - 1, 1},
                                          .material = canvas_material(canvas, creature),
                                          .target = canvas_material(canvas, medium),
                                          .chance = CERTAIN / max_int(area_size(area), 1),
                                          .size = count});
    area = stock->area;
    for (int tries = TRIES_EACH * count; tries > 0 && count > 0; tries--) {
        const int x = canvas_roll(canvas, area.x, area.x + area.width - 1);
        const int y = canvas_roll(canvas, area.y, area.y + area.height - 1);
        if (grid_material(&canvas->world->grid, x, y) == stock->target) {
            draw_cell(canvas, stock->material, x, y);
            count--;
        }
    }
}

void drain_dirt(struct canvas *canvas, struct area area, int steps)
{
    canvas_drain(canvas, area, "dirt", steps);
    if (world_has_heat(canvas->world)) {
        canvas_drain(canvas, area, "sodden_dirt", steps);
    }
}

void draw_night_sky(struct canvas *canvas, int moon_x)
{
    const uint8_t star = canvas_material(canvas, "white_wall");
    for (int x = 0; x < canvas->width; x += canvas_roll(canvas, 6, 40)) {
        draw_cell(canvas, star, x, canvas_y(canvas, canvas_roll(canvas, 5, 100)));
    }
    const int size = canvas_length(canvas, 80);
    const int x = canvas_x(canvas, canvas_roll(canvas, moon_x - 80, moon_x + 80));
    const struct area moon = {x, size / 6, size, size};
    draw_oval(canvas, "white_wall", moon);
    draw_oval(canvas, "empty",
              (struct area){moon.x + size * 3 / 10, moon.y - size / 8, size, size});
}
