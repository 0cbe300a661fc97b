/* Keeps everyone's chart the same as the world's, by `readings` messages, whichever stream they are
   on. A room that has neither instruments nor a question sends none. */
#pragma once

#include "room/context/context.h"
#include "sim/instruments/instruments.h"

struct reading_feed {
    struct room_context *context;
    int count; /* of the readings that everyone has */
    int interval;
    bool is_shown;      /* they have an instrument or the question */
    uint64_t last_hash; /* of the message that would tell them nothing new */
    int wait_ticks;
};

/* For a command that the world has taken. */
void reading_feed_note_command(struct reading_feed *feed, const struct command *command);
void reading_feed_note_new_world(struct reading_feed *feed);

/* Sends all the readings to one who has just joined. */
void reading_feed_greet(struct reading_feed *feed, uint64_t connection);

void reading_feed_tick(struct reading_feed *feed);
