/* Materials by name, as commands and packs give them. */
#pragma once

#include "sim/rules/rules.h"
#include "text/json.h"

/* Finds a material by its name in any letter case. Fails with "unknown_material", and a guess. */
bool material_by_name(const struct rules *rules, const char *name, uint8_t *id,
                      struct error *error);

/* The same for a name that must be at `key`. */
bool material_from_json(const cJSON *json, const char *key, const struct rules *rules, uint8_t *id,
                        struct error *error);
