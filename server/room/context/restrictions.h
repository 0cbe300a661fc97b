/* What a room's hosts ask of everyone else. All zeroes is a new room's. */
#pragma once

#include "sim/area.h"
#include "sim/world.h"
#include "text/json.h"

enum { MAX_REGIONS = 32, MAX_BUDGET_CELLS = 1000000000, MAX_REFILL_CELLS = 1000000 };

struct restrictions {
    bool is_frozen;
    bool do_newcomers_watch;
    bool are_bodies_barred;
    bool are_birds_barred;
    bool is_heat_barred;
    bool is_force_barred;
    bool has_chat;
    bool has_controls; /* painters may pause, step and slow the world */
    bool is_barred[MATERIAL_IDS];
    struct area regions[MAX_REGIONS];
    int region_count;
    int budget_cells; /* 0 for no budget */
    int refill_cells; /* each second */
};

/* In both, materials go by their names in `rules`. If that is NULL they go by their ids, as in a
   room's record, which is read without its world. */
void restrictions_add_to_json(cJSON *json, const struct restrictions *restrictions,
                              const struct rules *rules);

/* Changes those that `json` has keys for. After a failure, some may have changed. */
bool restrictions_from_json(const cJSON *json, const struct rules *rules,
                            struct restrictions *restrictions, struct error *error);

/* Keeps the bars on the materials of the same names, under other rules. */
void restrictions_convert(struct restrictions *restrictions, const struct rules *old,
                          const struct rules *rules);
