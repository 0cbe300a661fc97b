/* The operator's limits on how fast one player may act. Each fails with "too_fast", unless it says
 * otherwise. */
#pragma once

#include "room/context/context.h"
#include "room/context/write_meter.h"
#include "room/players/players.h"

int commands_per_second(const struct room_context *context);

/* Counts a command, request or order, which visits about `cells` cells. */
bool pay_for_command(const struct room_context *context, struct player *player, int64_t cells,
                     struct error *error);

/* Corrects what a command was counted as, by `cells` more or fewer. */
void settle_cost(const struct room_context *context, struct player *player, int64_t cells);

/* Whether an address may have more written. It can also fail with "not_saving". */
bool check_writes(const struct room_context *context, enum write_kind kind, const char *address,
                  struct error *error);

/* A host's questions cost what the room has to look through. They have an allowance of their own,
   so that asking never keeps a host from acting. Only what went before is judged. */
bool check_question(const struct room_context *context, const struct player *player,
                    struct error *error);
void pay_for_question(const struct room_context *context, struct player *player, int64_t records);

bool pay_for_undo(const struct room_context *context, struct player *player, struct error *error);
