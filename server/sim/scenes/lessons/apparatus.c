#include "sim/scenes/lessons/apparatus.h"

#include <assert.h>
#include <string.h>

#include "sim/cells/paint.h"

enum { FRAME_WIDTH = 640, FRAME_HEIGHT = 360, WALL = 6 };

/* Past twice the frame's size an experiment would take too long, and its areas be too large. */
static int scale_of(const struct canvas *canvas)
{
    return min_int(canvas->scale, 2 * FRAME_HEIGHT);
}

static int scaled(const struct canvas *canvas, int length)
{
    return length * scale_of(canvas) / FRAME_HEIGHT;
}

struct area apparatus_area(const struct canvas *canvas, struct area part)
{
    const int x = scaled(canvas, part.x);
    const int y = scaled(canvas, part.y);
    return (struct area){(canvas->width - scaled(canvas, FRAME_WIDTH)) / 2 + x,
                         canvas->height - scale_of(canvas) + y,
                         max_int(scaled(canvas, part.x + part.width) - x, 1),
                         max_int(scaled(canvas, part.y + part.height) - y, 1)};
}

void draw_part(struct canvas *canvas, const char *material, struct area part)
{
    draw_area(canvas, material, apparatus_area(canvas, part));
}

void draw_area_at(struct canvas *canvas, const char *material, struct area area, int degrees)
{
    const struct rect_command rect = {
        .paint = {canvas_material(canvas, material), .density = 100, .replace = true},
        .corner = {(int16_t)area.x, (int16_t)area.y},
        .width = area.width,
        .height = area.height,
        .temperature = {true, (int16_t)degrees},
    };
    paint_rect(canvas->world, &rect, 0);
}

void draw_vessel(struct canvas *canvas, const char *material, struct area inside)
{
    const int wall = max_int(scaled(canvas, WALL), 1);
    const struct area area = apparatus_area(canvas, inside);
    draw_area(canvas, material,
              (struct area){area.x - wall, area.y, area.width + 2 * wall, area.height + wall});
    draw_area(canvas, "empty", area);
}

static void place(struct canvas *canvas, const char *name, struct instrument instrument)
{
    memcpy(instrument.name, name, strlen(name) + 1);
    struct error error;
    const bool is_placed = instruments_add(canvas->world, instrument, &error);
    assert(is_placed);
}

void place_thermometer(struct canvas *canvas, const char *name, int x, int y)
{
    place(canvas, name, (struct instrument){INSTRUMENT_THERMOMETER, .area = {x, y, 1, 1}});
}

void place_counter(struct canvas *canvas, const char *name, const char *material, struct area area)
{
    place(canvas, name,
          (struct instrument){INSTRUMENT_COUNTER, area,
                              .material = canvas_material(canvas, material)});
}
