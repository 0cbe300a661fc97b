/* A system is one ability of the world, with its own state, its turn in a step and its section of
   a snapshot. systems.c lists them, and docs/adding_a_system.md is the recipe. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

struct material_map;
struct world;

/* Some of a world's state as bytes. A section that writes nothing is left out of the snapshot and
   its checksum. The reader sets `failed` on anything that the world could not have written. */
struct state_section {
    uint8_t tag; /* snapshots store it, so it is never used again for anything else */
    const char *name;
    void (*write)(struct buffer *out, const struct world *world);
    void (*read)(struct reader *in, struct world *world);
};

/* Its state is a member of struct world, and all zeroes in a new one. */
struct system {
    int since_version; /* of the rules: an older world neither steps it nor may hold its section */
    void (*step)(struct world *world);
    void (*finish_loading)(struct world *world); /* derives what snapshots leave out, or is NULL */
    void (*destroy)(struct world *world);        /* NULL if it allocates nothing */
    const struct state_section *section;         /* NULL if it keeps nothing from step to step */

    /* Brings its state into a world under other rules, whose cells are in place. If it is NULL the
       section is copied, which serves for any that holds no material's id. */
    void (*convert)(struct world *world, const struct world *old, const struct material_map *map);
};

void systems_step(struct world *world);
void systems_finish_loading(struct world *world);
void systems_destroy(struct world *world);

/* The section with this tag among the systems that the world's rules have, or NULL. */
const struct state_section *systems_section(const struct world *world, int tag);

/* Gives `world` the state of each system that `old` has too. Fails with "cannot_convert". */
bool systems_convert(struct world *world, const struct world *old, const struct material_map *map,
                     struct error *error);
