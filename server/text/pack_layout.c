/* Assigns ids in the order that sim/rules/rules.h describes. */
#include <string.h>

#include "text/pack_draft.h"

enum { UNPLACED = -1 };

/* Fluids go by density. Powders need no order, so those that move alike go together. */
static int64_t sort_key(const struct entry *entry)
{
    const struct behaviour *it = &entry->behaviour;
    int64_t key = 0;
    if (it->motion == MOTION_POWDER) {
        key = (int64_t)it->weight << 32 | it->pace << 24 | it->slide << 16 | it->drift << 8 |
              it->sail;
    } else if (it->motion != MOTION_SOLID) {
        key = entry->density;
    }
    return key * MATERIAL_IDS + entry->material.order;
}

static struct entry *next_to_place(struct draft *draft, enum motion motion)
{
    struct entry *next = NULL;
    for (struct entry *it = draft->entries; it < draft->entries + draft->count; it++) {
        if (it->id == UNPLACED && it->behaviour.motion == motion &&
            (next == NULL || sort_key(it) < sort_key(next))) {
            next = it;
        }
    }
    return next;
}

/* A powder sinks into air, and into the liquids that are less dense than it. */
static void weigh_powders(struct draft *draft)
{
    const struct entry *end = draft->entries + draft->count;
    for (struct entry *powder = draft->entries; powder < end; powder++) {
        for (const struct entry *fluid = draft->entries; fluid < end; fluid++) {
            const bool gives_way =
                fluid->behaviour.motion != MOTION_LIQUID || fluid->density < powder->density;
            if (powder->behaviour.motion == MOTION_POWDER && gives_way &&
                fluid->id >= powder->behaviour.weight) {
                powder->behaviour.weight = (uint8_t)(fluid->id + 1);
            }
        }
    }
}

/* Places the materials of one motion after `*last`, the highest id so far. It fails when the ids
   run out. */
static bool place_all(struct draft *draft, enum motion motion, bool mixes_classes, int *last)
{
    struct rules *rules = draft->rules;
    for (struct entry *it = NULL; (it = next_to_place(draft, motion)) != NULL;) {
        const bool shares = *last == UNPLACED || mixes_classes ||
                            moves_alike(&it->behaviour, &rules->behaviours[*last]);
        it->id = shares ? *last + 1 : (*last / CLASS_SIZE + 1) * CLASS_SIZE;
        it->id += it->id == SPARE_ID;
        if (it->id >= MATERIAL_IDS) {
            return false;
        }
        if (motion == MOTION_LIQUID) {
            it->behaviour.weight = (uint8_t)it->id;
        }
        rules->materials[it->id] = it->material;
        rules->behaviours[it->id] = it->behaviour;
        *last = it->id;
    }
    return true;
}

static bool lay_out(struct draft *draft, bool mixes_classes)
{
    memset(draft->rules->materials, 0, sizeof draft->rules->materials);
    memset(draft->rules->behaviours, 0, sizeof draft->rules->behaviours);
    for (int i = 0; i < draft->count; i++) {
        draft->entries[i].id = UNPLACED;
        draft->entries[i].behaviour.weight = 0;
    }
    int last = UNPLACED;
    for (enum motion motion = MOTION_NONE; motion < MOTION_COUNT; motion++) {
        if (motion == MOTION_POWDER) {
            weigh_powders(draft);
        }
        if (!place_all(draft, motion, mixes_classes, &last)) {
            return false;
        }
    }
    return true;
}

bool draft_assign_ids(struct draft *draft, struct error *error)
{
    if (lay_out(draft, false)) {
        return true;
    }
    if (draft->rules->version >= RULES_STANDARD) {
        return lay_out(draft, true) ||
               FAIL(error, "bad_pack", "a world holds at most %d materials, colours included",
                    MATERIAL_IDS - 1);
    }
    return FAIL(
        error, "bad_pack",
        "too many different motions: a classic world has %d classes of up to %d materials "
        "that move alike. Say \"base\": \"standard\", or give a new material the \"speed\", "
        "\"slide\", \"drift\", \"sail\" and \"density\" of one that exists",
        CLASS_COUNT, CLASS_SIZE);
}
