/* The commands that make and move bodies, as JSON. docs/bodies.md defines them. */
#pragma once

#include "sim/commands/command.h"
#include "text/json.h"

/* Reads the rest of a command whose type is set, to any from spring to cut. */
bool body_command_from_json(const cJSON *json, struct command *command, struct error *error);
