/* The worlds that fuzzers try their inputs on. They are small, for more tries a second. */
#pragma once

#include "fuzz.h"
#include "sim/chaos.h"

enum { FUZZ_WIDTH = 40, FUZZ_HEIGHT = 24 };

const struct rules *standard_rules(void);
const struct rules *classic_rules(void);

struct world *blank_world(const struct rules *rules);

/* The world of lively.jsonl, in which every system has some state. Actors are the exception, since
   only a scene has them. */
struct world *lively_world(void);

/* Gives `take` every command as JSON, with every optional field, each aimed at the lively world. */
void read_commands(void (*take)(struct bytes command));

/* For a text that is known to be a command of the standard rules. */
struct command command_of_text(struct bytes text);

/* Whatever input has led to a world, it must step, and resume from its own snapshot. */
void exercise(struct world *world);

/* The same for the world after a change of materials, unless that is refused. */
void exercise_under(const struct rules *rules, const struct world *world);
