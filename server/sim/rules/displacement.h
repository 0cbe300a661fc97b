/* What paint with `displace` does to a cell that is not empty. It follows from the rule table. */
#pragma once

#include "sim/rules/rules.h"

/* `paint` takes the place of every id below this. Solids and powders displace liquids and gases.
   Liquids displace gases, and so does a solid that soon ends, lest fire drain a lake. */
uint8_t displaced_below(const struct rules *rules, uint8_t paint);

/* What `cell` turns into at once under a paint that has a life, as wood does under fire: the
   outcome of one of their reactions, drawn by their chances. NULL if none changes the cell. */
const struct outcome *outcome_under(const struct rules *rules, uint8_t paint, uint8_t cell,
                                    uint32_t roll);
