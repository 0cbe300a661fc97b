/* Material packs: materials and their reactions as JSON. packs/ has those that others lie over. */
#pragma once

#include "text/json.h"

struct rules;

/* Compiles `pack` over the one that its "base" names, which is classic if it names none. NULL
   stands for the standard pack. The caller free()s the table. NULL with the code "bad_pack" and the
   place of the fault otherwise. */
struct rules *pack_compile(const cJSON *pack, struct error *error);

struct base_pack {
    const struct bytes *text; /* JSON that is known to be sound */
    int rules_version;
};

/* The same over a base of the caller's, for a pack whose keys are in lower case. */
struct rules *pack_compile_over(const struct base_pack *base, const cJSON *pack,
                                struct error *error);

/* A built-in pack by its name in any letter case, or NULL. */
const struct base_pack *base_pack_named(const char *name);

/* Takes a table, and gives one whose source is `pack`, which is left out if it adds nothing. */
struct rules *rules_with_source(struct rules *rules, const cJSON *pack);
