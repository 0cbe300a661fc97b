/* A material as people meet it: its name, its place in the palette and its looks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    EMPTY = 0, /* the id of `empty` in every table */
    MATERIAL_IDS = 256,
    MAX_COLORS = 4,
    MATERIAL_NAME_SIZE = 32,
    MATERIAL_DESCRIPTION_SIZE = 160,
};

/* How the renderer spreads a material's colours over its cells. */
enum texture {
    TEXTURE_GRAIN,   /* a speckle: powders and stone */
    TEXTURE_SMOOTH,  /* soft and nearly even: liquids, gases and glass */
    TEXTURE_STREAK,  /* short streaks: wood and metal */
    TEXTURE_FLICKER, /* a speckle that changes with the tick: whatever glows */
    TEXTURE_SHINE,   /* smooth, and it lights what is around it: lamps */
    TEXTURE_COUNT,
};

struct material {
    char name[MATERIAL_NAME_SIZE];       /* empty for an id that is not in use */
    char group[MATERIAL_NAME_SIZE];      /* its heading in the palette; empty to leave it out */
    char variant_of[MATERIAL_NAME_SIZE]; /* the material that this is a colour of, or empty */
    char description[MATERIAL_DESCRIPTION_SIZE];
    uint32_t colors[MAX_COLORS]; /* 0xRRGGBB; the first stands for the material */
    int color_count;
    enum texture texture;
    int order; /* its place in the pack, and so in the palette */
};
