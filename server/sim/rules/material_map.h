/* How the materials of one rule table go over to another: by their names. */
#pragma once

#include "sim/rules/rules.h"

/* Both are by the old id. */
struct material_map {
    bool is_kept[MATERIAL_IDS]; /* the new table has its name */
    uint8_t ids[MATERIAL_IDS];  /* the new id, or that of what stands in for it */
};

/* A colour that is not kept goes to its plain material, a solid to the solid that heat makes of it
   (as dirt is of damp dirt), a stage that the palette hides to what it would have turned into, and
   all else to empty. */
struct material_map material_map_between(const struct rules *old, const struct rules *rules);
