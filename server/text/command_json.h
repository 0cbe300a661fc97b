/* World commands as JSON, as docs/commands.md defines them. */
#pragma once

#include "sim/world.h"
#include "text/json.h"

/* Reads a command by its "type". Other types fail with "unknown_type". */
bool command_from_json(const cJSON *json, const struct rules *rules, struct command *command,
                       struct error *error);

/* Fails with "unknown_field", and a guess, if command_from_json() passes over one of the keys. */
bool command_reads_all_keys(const cJSON *json, const struct rules *rules, enum command_type type,
                            struct error *error);
