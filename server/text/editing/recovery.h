/* A pack on its way back from a rule table: shared by the recovered_*.c files. */
#pragma once

#include "text/editing/pack_json.h"
#include "text/pack_draft.h"

struct recovery {
    const struct rules *rules; /* the table */
    const cJSON *base;         /* the classic pack */
    cJSON *pack;               /* so far; it has an entry for each material but the variants */
    int densities[MATERIAL_IDS];
};

static inline bool is_plain(const struct rules *rules, int id)
{
    return rules_has(rules, id) && rules->materials[id].variant_of[0] == '\0';
}

/* The material's entry in the base, or NULL. */
static inline const cJSON *base_entry(const struct recovery *it, int id)
{
    return pack_material(it->base, it->rules->materials[id].name);
}

static inline cJSON *own_entry(const struct recovery *it, int id)
{
    return pack_material(it->pack, it->rules->materials[id].name);
}

/* The table keeps only which sinks in which. This finds densities that agree. */
void recover_densities(struct recovery *it);

/* The material's density if its entry gives none. */
int usual_density_of(const struct recovery *it, int id);

/* Adds the keys in which the material differs from its namesake in `usuals`. */
void recover_keys(struct recovery *it, int id, const struct rules *usuals);
void recover_variants(struct recovery *it, int id);

/* Adds tags, and reactions for all that those do not explain. */
void recover_reactions(struct recovery *it);

/* Null for one that never happens. */
cJSON *outcome_to_json(const struct rules *rules, struct outcome outcome);
cJSON *chance_to_json(int chance);

/* Whether outcomes of two tables say the same. */
bool outcomes_match(const struct rules *rules, struct outcome outcome, const struct rules *others,
                    struct outcome other);
