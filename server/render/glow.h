/* Hot matter glows, from dull red to white, and lights what is around it. So do lamps. */
#pragma once

#include "sim/heat/heat_picture.h"
#include "sim/rules/material.h"

struct glow;

/* `materials` holds MATERIAL_IDS materials, by id. */
struct glow *glow_create(const struct material *materials);
void glow_destroy(struct glow *glow);

/* Adds the warm white light of the cells whose texture is TEXTURE_SHINE. */
void glow_draw_lamps(struct glow *glow, const struct picture *picture, uint32_t *pixels);

/* Changes `pixels`, which show the picture's materials. With nothing red-hot, they stay. */
void glow_draw(struct glow *glow, const struct picture *picture, const struct heat_picture *heat,
               uint32_t *pixels);
