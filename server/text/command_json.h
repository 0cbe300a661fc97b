/* World commands as JSON, as docs/commands.md defines them. */
#pragma once

#include "sim/world.h"
#include "text/json.h"

/* Reads a command by its "type". Other types fail with "unknown_type". */
bool command_from_json(const cJSON *json, const struct rules *rules, struct command *command,
                       struct error *error);

/* Finds a material by its name in any letter case. Fails with "unknown_material", and a guess. */
bool material_by_name(const struct rules *rules, const char *name, uint8_t *id,
                      struct error *error);

/* The same for a name that must be at `key`. */
bool material_from_json(const cJSON *json, const char *key, const struct rules *rules, uint8_t *id,
                        struct error *error);
