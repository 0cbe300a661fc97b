/* Hot matter glows, from dull red to white, and lights what is around it. So do lamps. */
#pragma once

#include "sim/heat/heat_picture.h"
#include "sim/rules/material.h"

struct glow;

/* `materials` holds MATERIAL_IDS materials, by id. */
struct glow *glow_create(const struct material *materials);
void glow_destroy(struct glow *glow);

/* Call it before each picture. */
void glow_begin(struct glow *glow, const struct picture *picture);

/* Call it for each row that has a cell whose texture is TEXTURE_SHINE. Their light is warm white.
 */
void glow_add_lamps(struct glow *glow, const struct picture *picture, int y);

/* Changes `pixels`, which show the picture's materials. With no lamp or red heat, they stay. */
void glow_draw(struct glow *glow, const struct picture *picture, const struct heat_picture *heat,
               uint32_t *pixels);
