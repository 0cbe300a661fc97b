/* A pack on its way to a rule table: shared by the pack_*.c files, and those that undo their work.
 */
#pragma once

#include "sim/rules/rules.h"
#include "text/json.h"

/* One material. A colour variant shares its parent's JSON. */
struct entry {
    const cJSON *json;
    struct material material;
    struct behaviour behaviour;
    int density;
    int id;
};

struct draft {
    struct entry entries[MATERIAL_IDS];
    int count;
    struct rules *rules;
};

/* Adds the material that `json` describes, and its variants, but for what names other materials. */
bool draft_add_material(struct draft *draft, const cJSON *json, struct error *error);

/* Gives each entry its id and weight, and its place in the table. */
bool draft_assign_ids(struct draft *draft, struct error *error);

/* Compiles what names other materials: the entry's reactions, and what it leaves behind. */
bool draft_add_reactions(struct draft *draft, const struct entry *entry, struct error *error);

/* Compiles how the entry takes heat. */
bool draft_add_heat(struct draft *draft, const struct entry *entry, struct error *error);

/* Compiles how the entry takes force. */
bool draft_add_mechanics(struct draft *draft, const struct entry *entry, struct error *error);

/* Compiles the entry's place in a circuit. */
bool draft_add_circuit(struct draft *draft, const struct entry *entry, struct error *error);

/* Compiles how the entry lives as a creature. */
bool draft_add_creature(struct draft *draft, const struct entry *entry, struct error *error);

/* Reads a name, a "#tag" or a list of them, if `json` has this key. */
bool material_set_from_json(const struct draft *draft, const cJSON *json, const char *key,
                            struct material_set *set, struct error *error);

/* Fails, with the key and then `reason`, if the entry has one of `keys`, which end in NULL. */
bool entry_lacks(const struct entry *entry, const char *const *keys, const char *reason,
                 struct error *error);

/* Reads a material's name, or {"material", "chance", "life"}, if `json` has this key. */
bool outcome_from_json(const struct rules *rules, const cJSON *json, const char *key,
                       struct outcome *outcome, struct error *error);

/* Whether the entry is the named material, or a colour of it. */
bool entry_is(const struct entry *entry, const char *name);

/* Whether the entry lists the tag, or has it by its motion. `tag` has no '#'. */
bool entry_has_tag(const struct entry *entry, const char *tag);

/* The same reaction, as the other cell sees it. */
struct reaction turned_round(struct reaction it);

enum { SIDE_COUNT = 5 };
extern const char *const side_names[SIDE_COUNT]; /* in the order of the bits of enum side */
extern const char *const motion_names[];         /* by enum motion, and then NULL */

/* What a material of this motion has unless its pack says otherwise. */
const struct entry *usual_entry(enum motion motion);
