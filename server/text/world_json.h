/* Descriptions of a world, for clients. The caller owns what these return. */
#pragma once

#include "sim/world.h"
#include "text/json.h"

/* In palette order: [{"id", "name", "color": "#rrggbb", "colors": [...], "texture", "group",
   "description"}], and "variant_of" in those that are a colour of another. `texture` is "grain",
   "smooth", "streak", "flicker" or "shine". */
cJSON *materials_to_json(const struct world *world);

/* Every setting, under the keys that `set` takes. */
cJSON *settings_to_json(const struct world *world);

/* The names of enum texture, and then NULL. */
extern const char *const texture_names[];

/* As "#rrggbb". */
cJSON *color_to_json(uint32_t color);
