/* What the fuzzers share. Each defines the first two functions. */
#pragma once

#include <assert.h>
#include <stdlib.h>

#include "base/bytes.h"

/* Makes valid inputs to start from. They are made afresh each run, so none can fall out of date. */
void plant_seeds(void);

/* It fails by a sanitizer's report, an assertion, or taking too long. */
void try_input(struct bytes input);

void plant(struct bytes seed);

/* Gives `take` every JSON object in a file of the repository, such as a page of docs/. */
void read_examples(const char *path, void (*take)(struct bytes example));
