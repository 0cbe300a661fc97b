/* Where in a pack the compiler's complaint belongs, so that a form can show it beside a field. */
#pragma once

#include "text/json.h"

/* An object with what is known of "material", its name; "key", of that material or else of the
   pack; and "path", the keys and indices that lead from the material or the pack to the value. */
cJSON *fault_place(const cJSON *pack, const struct error *fault);
