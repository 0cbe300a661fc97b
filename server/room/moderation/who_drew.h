/* Tells a host who drew at a spot. Jobs read it from the log, so it costs nothing until it is
   asked, and a restart forgets none of it. */
#pragma once

#include "room/journal/log_writer.h"
#include "room/players/replies.h"

/* It starts with these three set. */
struct who_drew {
    struct room_context *context;
    const struct players *players;
    struct log_writer *log;

    int search_count; /* under way */
};

/* Takes a `who` message, which a job will answer. */
bool who_drew_ask(struct who_drew *who, const struct player_input *input, struct error *error);
