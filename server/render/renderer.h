/* Draws a picture as RGBA, for the browser and for files alike. Each pixel is one of its material's
   colours, chosen by a hash of the position, so texture costs no bandwidth. Heat then adds
   its glow. */
#pragma once

#include "render/surface.h"
#include "sim/heat/heat_picture.h"
#include "sim/rules/material.h"

enum view { VIEW_MATERIALS, VIEW_HEAT };

struct render_input {
    const struct picture *picture;
    const struct heat_picture *heat;
    uint64_t tick; /* moves whatever flickers */
    enum view view;
};

struct renderer;

/* `materials` holds MATERIAL_IDS materials, by id. Only their colours and textures are read. */
struct renderer *renderer_create(const struct material *materials);
void renderer_destroy(struct renderer *renderer);

/* Fills `pixels` with one opaque pixel a cell, row by row. */
void renderer_draw(struct renderer *renderer, const struct render_input *input, uint32_t *pixels);
