/* The compiled rule table: how each material moves, lives and reacts.

   Ids are laid out for the vector kernel. They run empty, gases, liquids, powders, solids, and
   fluids are in order of density, so "sinks into" is one comparison. Materials that share a high
   nibble form a class and move alike, so a class's numbers are one 16-entry shuffle. A standard
   table with too many motions for that has mixed classes, and the kernel looks each id up. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "sim/rules/electrics.h"
#include "sim/rules/habits.h"
#include "sim/rules/material.h"
#include "sim/rules/mechanics.h"
#include "sim/rules/thermal.h"

/* What a table means to the systems, the commands and all else that turns one state into the next.
   A released version never changes: the same commands give the same checksums for ever. */
enum { RULES_CLASSIC = 1, RULES_STANDARD = 2, NEWEST_RULES = RULES_STANDARD };

enum { CLASS_COUNT = 16, CLASS_SIZE = 16, MAX_STALK_HEIGHT = 200 };
enum { MAX_REACTIONS = 8192, MAX_CLASSIC_REACTIONS = 4096 };

/* No material has the id after that of `empty`. */
enum { SPARE_ID = EMPTY + 1 };

/* From the standard rules on, a cell that reacts rarely, as metal rusts, looks at its neighbours in
   only one step of this many, and with so many times the chance. */
enum { RARE_STEPS = 64 };

enum motion { MOTION_NONE, MOTION_GAS, MOTION_LIQUID, MOTION_POWDER, MOTION_SOLID, MOTION_COUNT };

enum side {
    SIDE_BELOW = 1 << 0,
    SIDE_BESIDE = 1 << 1,
    SIDE_ABOVE = 1 << 2,
    SIDE_LOWER_CORNERS = 1 << 3,
    SIDE_UPPER_CORNERS = 1 << 4,
    SIDE_ALL = (1 << 5) - 1,
};

/* The uint8_t chances are in percent. */
struct behaviour {
    enum motion motion;
    uint8_t weight; /* it sinks into every id below this */
    uint8_t pace;   /* the chance to fall, or for a gas to rise, in a step */
    uint8_t slide;  /* powders: the share of places from which a grain slides */
    uint8_t drift;  /* the chance to wander sideways while in the air */
    uint8_t sail;   /* the share of the wind's speed that it takes on while in the air */
    uint8_t flow;   /* liquids: the chance to run sideways in a step */
    uint8_t pour;   /* the density of a brush that names none */
    uint8_t life;
    struct outcome leaves;    /* when its life is over; otherwise it leaves nothing */
    struct outcome gives_off; /* then too, into the nearest air above it */
};

/* What may happen when a cell of `self` finds a cell of `other` on one of its `sides`. */
struct reaction {
    uint8_t self;
    uint8_t other;
    uint8_t sides;
    int chance; /* for each such neighbour and step, in parts of CERTAIN */
    struct outcome self_becomes;
    struct outcome other_becomes;
    uint8_t grows;        /* adds a cell of this on top of the stalk, unless it is EMPTY */
    uint8_t stalk_height; /* the tallest stalk that still grows */
};

/* The numbers of motion, as the vector kernel looks them up. Each table has an entry for every id,
   or, unless the classes are mixed, begins with one for every class. */
struct motion_tables {
    bool has_mixed_classes;
    uint8_t weight_cap[MATERIAL_IDS]; /* a material's weight is its id or this, whichever is less */
    uint8_t pace[MATERIAL_IDS];
    uint8_t slide[MATERIAL_IDS];
    uint8_t drift[MATERIAL_IDS];
    uint8_t sail[MATERIAL_IDS];
    uint8_t motion[MATERIAL_IDS];
};

/* What the systems go by. Rule tables store these numbers: add to the end only. */
enum material_use {
    USE_BODIES_FLOAT_IN, /* lighter liquids lift a node less than this, and heavier ones more */
    USE_BODIES_FRAIL_AS, /* what reacts with it cuts springs */
    USE_BIRDS_FEAR,      /* and they fear whatever turns something else into it */
    USE_BIRDS_SOW,
    USE_FIREBALL, /* it fills a blast, and whatever turns into it explodes */
    USE_COUNT,
};

enum { NO_MATERIAL = -1 };

struct rules {
    int version;
    /* The pack that it was compiled from, if that is kept for people to edit. It decides nothing,
       and is in no checksum. It lives as long as the table. */
    struct bytes source;
    struct material materials[MATERIAL_IDS];
    struct behaviour behaviours[MATERIAL_IDS];
    struct thermal thermals[MATERIAL_IDS];
    struct mechanics mechanics[MATERIAL_IDS];
    struct electrics electrics[MATERIAL_IDS];
    struct habits habits[MATERIAL_IDS];
    struct reaction reactions[MAX_REACTIONS]; /* in order of self, then other */
    int reaction_count;
    int uses[USE_COUNT]; /* the material that has each, or NO_MATERIAL */

    /* rules_link() derives the rest. */
    uint8_t wall;
    uint8_t first_liquid;                                /* ids below this are air: empty or gas */
    uint8_t first_powder;                                /* ids below this are fluid */
    uint8_t first_solid;                                 /* ids below this are loose */
    uint8_t hidden[MATERIAL_IDS];                        /* the hidden byte of a new cell */
    uint8_t pair_sides[MATERIAL_IDS][MATERIAL_IDS];      /* by self and other: where they react */
    uint16_t first_reaction[MATERIAL_IDS][MATERIAL_IDS]; /* by self and other: index + 1, or 0 */
    bool reacts_rarely[MATERIAL_IDS]; /* it has no reaction likelier than one in RARE_STEPS */
    bool bears_load[MATERIAL_IDS];    /* a solid that lasts, or will turn into one; never wall */
    uint8_t part_of[MATERIAL_IDS];    /* the first form of the circuit part that it is, or EMPTY */
    uint8_t follower[MATERIAL_IDS];   /* an enum follower */
    struct motion_tables motions;
};

/* Derives the look-up tables, and checks all that the steppers rely on: a table may come from a
   file. Fails with "bad_rules". */
bool rules_link(struct rules *rules, struct error *error);

/* A copy with this source, all in one block for free(). */
struct rules *rules_copy(const struct rules *rules, struct bytes source);

static inline bool rules_has(const struct rules *rules, int id)
{
    return rules->materials[id].name[0] != '\0';
}

/* The id of the material with this name in any letter case, or NO_MATERIAL. */
int rules_find(const struct rules *rules, const char *name);

static inline bool is_air(const struct rules *rules, uint8_t material)
{
    return material < rules->first_liquid;
}

static inline bool is_liquid(const struct rules *rules, uint8_t material)
{
    return material >= rules->first_liquid && material < rules->first_powder;
}

static inline bool is_solid(const struct rules *rules, uint8_t material)
{
    return material >= rules->first_solid;
}

static inline bool is_creature(const struct rules *rules, uint8_t material)
{
    return rules->habits[material].gait != GAIT_NONE;
}

static inline const struct electrics *electrics_of(const struct rules *rules, uint8_t material)
{
    return &rules->electrics[rules->part_of[material]];
}

/* Whether a cell that changes so stops holding others up. */
static inline bool loses_support(const struct rules *rules, uint8_t before, uint8_t after)
{
    return rules->bears_load[before] && !rules->bears_load[after];
}

/* What a cell weighs. Nothing weighs nothing, so this is safe to divide by. */
static inline int mass_of(const struct rules *rules, uint8_t material)
{
    const int density = rules->mechanics[material].density;
    return density > 0 ? density : 1;
}

/* Whether two materials make one heap or pool, as far as slumping goes. */
static inline bool slump_together(const struct rules *rules, uint8_t material, uint8_t other)
{
    const struct motion_tables *it = &rules->motions;
    return it->has_mixed_classes ? it->motion[material] == it->motion[other]
                                 : material / CLASS_SIZE == other / CLASS_SIZE;
}

/* Whether two materials may share a class. */
bool moves_alike(const struct behaviour *a, const struct behaviour *b);
