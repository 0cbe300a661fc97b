/* The `stamp` command's tile, which JSON spells as a list of materials and rows of digits. */
#pragma once

#include "sim/commands/command.h"
#include "text/material_json.h"

/* Reads all but the place, into a stamp that is all zeroes. */
bool stamp_tile_from_json(const cJSON *json, const struct rules *rules, struct stamp_command *stamp,
                          struct error *error);
