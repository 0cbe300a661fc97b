/* A compiled rule table as bytes. docs/formats.md has the layout. */
#pragma once

#include "base/bytes.h"
#include "sim/rules/rules.h"

void rule_table_write(struct buffer *out, const struct rules *rules);

/* Fills and links `rules`, which starts out all zeroes. */
bool rule_table_read(struct bytes table, int version, struct rules *rules, struct error *error);

/* Whether two tables give the same ids, looks and behaviour, whatever their sources. */
bool rule_tables_match(const struct rules *one, const struct rules *other);
