/* What the fuzzers share. Each defines the first two functions. */
#pragma once

#include <assert.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "sim/chaos.h"

/* Makes valid inputs to start from. They are made afresh each run, so none can fall out of date. */
void plant_seeds(void);

/* It fails by a sanitizer's report, an assertion, or taking too long. */
void try_input(struct bytes input);

void plant(struct bytes seed);

/* Gives `take` every JSON object that a page of docs/ shows. */
void read_examples(const char *page, void (*take)(struct bytes example));

/* Worlds are small, for the sake of more tries a second. */
enum { FUZZ_WIDTH = 24, FUZZ_HEIGHT = 16 };

const struct rules *default_rules(void);
struct world *blank_world(const struct rules *rules);

/* One with cells, bodies and birds. */
struct world *lively_world(uint32_t seed);

/* Whatever input has led to a world, it must step, and survive its own snapshot. */
void exercise(struct world *world);
