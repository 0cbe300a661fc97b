/* The coarse heat that the delta stream carries, as docs/protocol.md defines it. Each block of
   cells tells the temperature of one material, so that a flame does not lend its heat to the pot.
 */
#pragma once

#include "sim/heat/heat_picture.h"
#include "sim/rules/material.h"

/* A level is a temperature in one byte. Level 0 is the ambient, whatever that is. */
enum { HEAT_BLOCK_SIDE = 4 };

struct heat_layer {
    int ambient;                   /* in °C */
    uint8_t mildest[MATERIAL_IDS]; /* the level of each material's cell nearest to the ambient */
    struct picture blocks;         /* each block's material, and below all those its level */
};

/* A cold layer, at the usual ambient, for a picture of this size. */
struct heat_layer heat_layer_create(int width, int height);
void heat_layer_free(struct heat_layer *layer);
void heat_layer_clear(struct heat_layer *layer);

/* Both are of one size. */
void heat_layer_copy(struct heat_layer *copy, const struct heat_layer *layer);

/* Replaces the layer with a summary of `heat`. */
void heat_layer_sample(struct heat_layer *layer, const struct picture *picture,
                       const struct heat_picture *heat);

/* The likely temperature of a cell, in tenths of a degree. The picture may be a little newer than
   the layer. */
int heat_layer_estimate(const struct heat_layer *layer, const struct picture *picture, int x,
                        int y);

/* Replaces `heat` with the estimate for every cell. */
void heat_layer_expand(const struct heat_layer *layer, const struct picture *picture,
                       struct heat_picture *heat);
