/* Draws a picture as RGBA, for the browser and for files alike. Each pixel is one of its material's
   colours, chosen by a hash of the position, so texture costs no bandwidth. */
#pragma once

#include "render/surface.h"
#include "sim/picture.h"
#include "sim/rules/material.h"

struct renderer;

/* `materials` holds MATERIAL_IDS materials, by id. Only their colours and textures are read. */
struct renderer *renderer_create(const struct material *materials);
void renderer_destroy(struct renderer *renderer);

/* Fills `pixels` with one opaque pixel a cell, row by row. `tick` moves whatever flickers. */
void renderer_draw(const struct renderer *renderer, const struct picture *picture, uint64_t tick,
                   uint32_t *pixels);
