/* The section of a turn that holds its commands. Like a page of the log, it writes each as a change
   from its sender's last. Unlike one, it leaves out all that stepping does not need. */
#pragma once

#include "codec/command_bytes.h"
#include "codec/frame/frame.h"

/* Players share these by their numbers' remainders, which at worst costs a few bytes. */
enum { TURN_TRAILS = 32 };

/* All zeroes is a writer that has written nothing. */
struct turn_writer {
    struct buffer commands; /* of the turn so far */
    uint64_t offset;        /* of the last of them */
    bool has_trails;
    struct trail trails[TURN_TRAILS];
};

void turn_writer_free(struct turn_writer *writer);

/* `offset` is 0 for the turn's first tick, and never falls within a turn. */
void turn_writer_add(struct turn_writer *writer, uint64_t offset, int player,
                     const struct command *command);

/* Writes the section, unless there were no commands, and starts the next turn. */
void turn_writer_finish(struct turn_writer *writer, struct buffer *body);

/* Drops the turn so far. Those after it can be read without any that came before. */
void turn_writer_restart(struct turn_writer *writer);

/* All zeroes is a reader that has read nothing. */
struct turn_reader {
    struct reader in;
    uint64_t offset; /* of the command that is next */
    int sender;      /* likewise */
    bool has_next;
    struct trail trails[TURN_TRAILS];
};

/* Starts on a turn's body, which must outlive the reading. */
void turn_reader_begin(struct turn_reader *reader, struct bytes body);

/* Reads the next command, while `has_next`. Fails as command_read() does. */
bool turn_reader_next(struct turn_reader *reader, struct command *command, struct error *error);
