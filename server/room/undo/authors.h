/* Whose commands a rebuild takes out: some players, or all of a person's tabs. It is a copy, so
   that a job can read it while players come and go. */
#pragma once

#include "room/players/players.h"

struct authors {
    int *numbers; /* rising */
    size_t count;
    char name[PLAYER_NAME_SIZE];
};

struct authors authors_of(const struct players *players, const struct restore_request *requests,
                          int count);
void authors_free(struct authors *authors);

/* The player's place in `numbers`, or -1. */
int authors_find(const struct authors *authors, int player);
