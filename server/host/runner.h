/* A room on a thread of its own, so that a heavy room slows only itself. Any thread may call these.
 */
#pragma once

#include "net/net.h"
#include "room/room.h"

struct runner;

/* Takes the room. NULL with "server_full" if it can have no thread. */
struct runner *runner_start(struct room *room, struct net *net, struct error *error);

/* Ends the thread, and frees the runner and its room. Nobody else may be using it. */
void runner_stop(struct runner *runner);

/* Takes a message for the room. False if many are waiting, and the sender should hold off. */
bool runner_post(struct runner *runner, struct message *message);

/* Calls `visit` on the room's thread, between ticks, and waits for that. It must be brief. */
void runner_visit(struct runner *runner, void (*visit)(struct room *room, void *context),
                  void *context);

struct room_status {
    uint64_t tick;
    int players;
};

struct room_status runner_status(struct runner *runner);
