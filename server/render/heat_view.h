/* The view in which colour is temperature. */
#pragma once

#include "render/surface.h"
#include "sim/heat/heat_picture.h"
#include "sim/rules/thermal.h"

struct color_stop {
    int degrees;
    uint32_t color; /* 0xRRGGBB */
};

/* Each stop is lighter than the last, so the scale reads without colour vision. A legend spaces
   them evenly, which gives half of it to everyday temperatures. */
enum { HEAT_STOPS = 11 };
extern const struct color_stop heat_scale[HEAT_STOPS];

/* The pixel for a temperature, between stops that rise, and level beyond their ends. */
uint32_t pixel_on_scale(const struct color_stop *stops, int count, int degrees);

struct heat_palette {
    uint32_t pixels[MAX_TEMPERATURE - MIN_TEMPERATURE + 1];
};

void heat_palette_fill(struct heat_palette *palette);

/* Empty space is black, and a darker line parts one material from another. */
void draw_heat_view(const struct heat_palette *palette, const struct picture *picture,
                    const struct heat_picture *heat, uint32_t *pixels);

/* For pictures that leave the page: at the top left, and as large as suits the surface. One too
   small to spare the room gets none. */
void draw_heat_legend(const struct surface *surface);
