/* What a command does, and how a room treats it. format.h has how it is spelt. */
#pragma once

#include <string.h>

#include "sim/commands/footprint.h"
#include "sim/commands/format.h"

/* For the parameters of a spec's functions. */
#define UNUSED __attribute__((unused))

/* A copy of the struct that a command keeps in its `bytes`. */
#define UNPACK(type, command) (*(type *)memcpy(&(type){0}, (command)->bytes, sizeof(type)))

/* Who may send it. A host always may, and is under none of a room's rules. */
enum command_sender {
    SENT_BY_HOSTS,
    SENT_BY_PAINTERS, /* unless the room is frozen */
    SENT_BY_HOLDERS,  /* it only lets go, so no freeze, bar or limit on work stops it */
};

/* What a host bars to keep painters from it, besides any material that its fields name. */
enum command_tool {
    TOOL_UNSTATED, /* always barred */
    TOOL_PAINT,    /* nothing besides */
    TOOL_BIRDS,
    TOOL_BODIES,
    TOOL_HEAT,    /* its bar is on painting at a temperature too */
    TOOL_PUSH,    /* its bar is on painting with a velocity too */
    TOOL_BLAST,   /* the same bar, or one on any explosive */
    TOOL_MEASURE, /* nothing at all: a barred material may be counted */
};

struct command_spec {
    enum command_sender sender;
    enum command_tool tool;
    const char *host_action; /* if SENT_BY_HOSTS: it ends "only a host may ..." */
    bool uses_hand;          /* a room sets the command's `touch.hand` */

    /* Its fields are in range, and command_check() has passed. If it fails, it has
       changed nothing. `tick` is for its dice. */
    bool (*apply)(struct world *world, const struct command *command, uint64_t tick,
                  struct error *error);

    /* Roughly how many cells `apply` visits, at most. */
    int64_t (*cost)(const struct world *world, const struct command *command);

    /* The cells that it touches, as far as the command alone tells. Protected regions, paint
       budgets and "who drew here" go by them. */
    void (*cover)(const struct command *command, struct footprint *footprint);

    /* The rest may be NULL. */

    /* Refuses fields that are each in range, and do not go together. */
    bool (*check)(const struct command *command, struct error *error);

    /* Fails with "unchanged" or "in_the_way", and says why, if `apply` would do nothing that a
       player could see. It may pass when in doubt, and costs no more than `apply`. */
    bool (*check_effect)(struct world *world, const struct command *command, uint64_t tick,
                         struct error *error);

    /* Where `cost` has to assume the worst: what it came to, just after it was applied or refused.
     */
    int64_t (*real_cost)(struct world *world, const struct command *command);

    /* What it takes from a paint budget, if not one for each cell that it touches. */
    int64_t (*price)(const struct command *command);

    /* Both or neither, for a command that spreads as the world lets it. The first takes the place
       of `cover` while the world is at hand. The second guesses, later, whether it reached a cell
       that now holds `material`. */
    void (*cover_in_world)(struct world *world, const struct command *command,
                           struct footprint *footprint);
    bool (*may_have_reached)(const struct command *command, struct point cell, uint8_t material);
};

#define DECLARE_SPEC(type, name) extern const struct command_spec name##_spec;
EACH_COMMAND(DECLARE_SPEC)
#undef DECLARE_SPEC

const struct command_spec *command_spec(const struct command *command);

/* Whether a world under these rules could take the command. Fails with "old_rules",
   "unknown_material", or as the command's `check` does. */
bool command_check(const struct command *command, const struct rules *rules, struct error *error);

/* What throwing so many cells adds to a `cost`. Each takes work for as long as it flies. */
int64_t throwing_cost(int64_t cells);

/* A `may_have_reached`, for a command that leaves no mark to guess by. */
bool leaves_no_mark(const struct command *command, struct point cell, uint8_t material);

/* A `price`, for a command that adds no matter. */
int64_t takes_no_paint(const struct command *command);
