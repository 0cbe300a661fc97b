/* The moves of whole cells within one pool, as the files that make them share them. */
#pragma once

#include "sim/waves/network.h"

/* A column or an outlet, with the cells that it is to gain. */
struct site {
    struct column *column;
    struct channel *outlet; /* or NULL */
    float wanted;
    int cells;
    float eastward; /* the speed of its liquid */
    int top_before;
};

struct transfer {
    struct world *world;
    struct site *sites;
    int count;
    uint32_t key;
};

/* rounding.c. Lists the sites, with gains that match the losses. */
void plan_transfer(struct transfer *it, struct pool *pool);

/* jets.c has the rest. The nearest empty cell in front of an outlet, whose rows take turns. */
bool find_spurt(const struct transfer *it, const struct site *site, struct point *place);

/* Whether a jet rises from a column, and the nearest empty cell in or beside that jet. */
bool is_spouting(const struct world *world, const struct column *column);
bool find_gap_in_jet(const struct transfer *it, const struct site *site, struct point *place);

/* Throws a cell that has just come out of an outlet or a spouting column. */
void launch_from_site(const struct transfer *it, const struct site *site, struct point at);

/* Throws the cells that a rising column leaves behind. */
void spray(const struct transfer *it, const struct site *site);
