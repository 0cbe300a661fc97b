/* A world's pack, and what it becomes when somebody gives another. */
#pragma once

#include "text/json.h"

struct rules;

/* The pack that the table came from, or for a classic one that does not say, a pack recovered from
   it. It has "base" and "materials". The caller deletes it. */
cJSON *pack_of_rules(const struct rules *rules);

/* It starts as zeroes. */
struct edited_pack {
    cJSON *pack;
    cJSON *dropped;      /* what could not come along to another base: each a place and a message */
    struct rules *rules; /* with that pack as their source; NULL if it is the present one */
};

/* A pack that gives only another base keeps the materials of the present one. Fails with
   "bad_pack", which is then about `edit->pack`. Free the edit in either case. */
bool pack_edit(const cJSON *present, const cJSON *given, struct edited_pack *edit,
               struct error *error);
void edited_pack_free(struct edited_pack *edit);
