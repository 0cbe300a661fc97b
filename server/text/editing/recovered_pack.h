/* Finds a pack for a classic rule table, since snapshots of those hold nothing else. */
#pragma once

#include "text/json.h"

struct rules;

/* A pack over classic that says little more than it must to give the table's materials and their
   behaviour. The caller deletes it. */
cJSON *pack_recover(const struct rules *rules);
