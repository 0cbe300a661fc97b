/* A room on a fake disk with a few guests, and a ledger of all that passes between them. */
#pragma once

#include "disk.h"
#include "ledger.h"
#include "stage.h"

enum { GUEST_COUNT = 4, HOST = 0 };

struct guest {
    uint64_t connection; /* 0 while away */
    int player;
    int seq;
    char token[KEY_TEXT_SIZE];
    char answer[32]; /* the latest: "ack", "done", or an error's code */
};

struct party {
    struct stage stage; /* keeps what goes to everyone, frames included */
    struct disk disk;
    struct ledger ledger;
    struct rules *rules;
    struct guest guests[GUEST_COUNT];
    uint64_t last_connection;
    uint64_t saved_tick; /* the highest that anyone has been told */
    int done_count;
    uint8_t boot_count;
};

/* Nobody is in it yet. */
struct party *party_open(void);
void party_close(struct party *party);

uint64_t party_now(struct party *party);

/* Joins with the guest's token, if it has one. */
void party_join(struct party *party, int guest);
void party_leave(struct party *party, int guest);

/* Sends an object with these members and the next seq. In the text, ' stands for ". */
__attribute__((format(printf, 3, 4))) void party_say(struct party *party, int guest,
                                                     const char *format, ...);

/* Takes note of what the room has told each guest. */
void party_listen(struct party *party);

/* Runs one job, if there is any. */
bool party_run_job(struct party *party);

/* Ticks, with prompt jobs and a sound disk. */
void party_play(struct party *party, int ticks);

/* Plays until all that was sent has its answer. */
void party_settle(struct party *party);

/* Loses all that is not on disk, and loads the room. Everyone is then away. */
void party_crash(struct party *party);

/* Asserts that the room's whole state is the ledger's. */
void party_check(struct party *party);
