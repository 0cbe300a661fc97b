/* Creatures: fish, ants and whatever else a pack gives habits to.

   A creature is a few cells of its material, which burn, freeze and react as any do. It moves by
   changing places with what it moves through, and dies if it loses a cell. A cell of such a
   material that belongs to no creature hatches into one. */
#pragma once

#include "sim/commands/command.h"
#include "sim/rules/habits.h"
#include "sim/systems.h"

enum { MAX_CREATURES = 1024 }; /* past this, no more hatch */

struct creature {
    uint8_t material;
    uint8_t load_material;
    bool has_goal;
    int cell_count; /* a chain hatches as one cell, and grows as it moves */
    struct point cells[MAX_CREATURE_CELLS];
    struct point at; /* a chain's head, or the middle of a pose */
    int heading;     /* in 64ths of a turn, clockwise from the right */
    int vigour;      /* its speed, in percent of its kind's */
    int effort;      /* towards its next move */
    int moves;       /* counts round, and so picks its pose */
    int stranded;    /* steps that it has been outside its medium */
    int rest;        /* steps until it moves again */
    int spell;       /* moves left of a hop, or of a tunnel */
    struct point goal;
    int load; /* cells that it has dug and not yet put down */
};

/* All zeroes is a world without creatures. */
struct creatures {
    struct creature *all; /* oldest first */
    int count;
    size_t capacity;
};

int creatures_count(const struct creatures *creatures, uint8_t material);

extern const struct system creatures_system;
extern const struct state_section creatures_section;
