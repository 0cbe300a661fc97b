/* A compiled rule table as bytes. docs/formats.md has the layout. */
#pragma once

#include "base/bytes.h"
#include "sim/rules/rules.h"

void rule_table_write(struct buffer *out, const struct rules *rules);

/* Fills and links `rules`, which starts out all zeroes. */
bool rule_table_read(struct bytes table, int version, struct rules *rules, struct error *error);
