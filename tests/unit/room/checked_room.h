/* A room on a fake disk with a few clients, and the oracle's record of all that passes between
   them. */
#pragma once

#include "fake_disk.h"
#include "oracle.h"
#include "test_room.h"

enum { CLIENT_COUNT = 4, HOST = 0 };

struct client {
    uint64_t connection; /* 0 while away */
    int player;
    int seq;
    bool is_sent_away;
    char token[KEY_TEXT_SIZE];
    char answer[32]; /* the latest: "ack", "done", or an error's code */
};

struct checked_room {
    struct test_room test; /* keeps what goes to everyone, frames included */
    struct disk disk;
    struct oracle oracle;
    struct client clients[CLIENT_COUNT];
    uint64_t last_connection;
    uint64_t saved_tick; /* the highest that anyone has been told */
    int done_count;
    int return_count; /* of clients who were sent away for new materials, and came straight back */
    uint8_t boot_count;
};

/* Nobody is in it yet. The first is empty, and has the standard pack. */
struct checked_room *checked_room_open(void);
struct checked_room *checked_room_open_with(const char *pack, const char *scene);
void checked_room_close(struct checked_room *checked);

uint64_t checked_room_now(struct checked_room *checked);

/* Joins with the client's token, if it has one. */
void checked_room_join(struct checked_room *checked, int client);
void checked_room_leave(struct checked_room *checked, int client);

/* Sends an object with these members and the next seq. In the text, ' stands for ". */
__attribute__((format(printf, 3, 4))) void checked_room_say(struct checked_room *checked,
                                                            int client, const char *format, ...);

/* False if the room refuses. */
bool checked_room_change_materials(struct checked_room *checked, const char *pack);

/* Takes note of what the room has told each client. */
void checked_room_listen(struct checked_room *checked);

/* Runs one job, if there is any. */
bool checked_room_run_job(struct checked_room *checked);

/* Ticks, with prompt jobs and a sound disk. */
void checked_room_play(struct checked_room *checked, int ticks);

/* Plays until all that was sent has its answer. */
void checked_room_settle(struct checked_room *checked);

/* Loses all that is not on disk, and loads the room. Everyone is then away. */
void checked_room_crash(struct checked_room *checked);

/* Asserts that the room's whole state is the oracle's. */
void checked_room_check(struct checked_room *checked);
