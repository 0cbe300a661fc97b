/* Material packs: materials and their reactions as JSON. default_pack.json is one. */
#pragma once

#include "text/json.h"

struct rules;

/* Compiles the default pack, with `pack` laid over it unless that is NULL. The caller free()s the
   table. NULL with the code "bad_pack" and the place of the fault otherwise. */
struct rules *pack_compile(const cJSON *pack, struct error *error);

/* The same, over another pack than the default. `base` is JSON text that is known to be sound. */
struct rules *pack_compile_over(struct bytes base, const cJSON *pack, struct error *error);
