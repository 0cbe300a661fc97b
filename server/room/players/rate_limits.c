#include "room/players/rate_limits.h"

#include <string.h>

#include "room/players/leaky_bucket.h"

enum { BURST_SECONDS = 10, UNDO_BURST_SECONDS = 15, SECONDS_PER_MINUTE = 60 };

/* A record is a player or a logged event, and takes up to a microsecond. */
enum { RECORDS_PER_SECOND = 100000, BURST_RECORDS = 500000, LEAST_RECORDS = 1000 };

static int or_usual(int limit, int usual)
{
    return limit > 0 ? limit : usual;
}

/* Only what went before is judged, so that no command is too large ever to pass. */
static bool has_space(const struct leaky_bucket *bucket, int64_t per_second, uint64_t now)
{
    return leaky_bucket_level(bucket, per_second, now) < per_second * BURST_SECONDS;
}

int commands_per_second(const struct room_context *context)
{
    return or_usual(context->policy.limits.commands_per_second, DEFAULT_MAX_COMMANDS);
}

static int cells_per_second(const struct room_context *context)
{
    return or_usual(context->policy.limits.cells_per_second, DEFAULT_MAX_PAINT);
}

bool pay_for_command(const struct room_context *context, struct player *player, int64_t cells,
                     struct error *error)
{
    const uint64_t now = world_tick(context->world);
    const int commands = commands_per_second(context);
    const int paint = cells_per_second(context);
    if (!has_space(&player->commands, commands, now)) {
        return FAIL(error, "too_fast", "a player may send %d commands a second", commands);
    }
    if (cells > 0 && !has_space(&player->cells, paint, now)) {
        return FAIL(error, "too_fast", "a player may paint %d cells a second", paint);
    }
    leaky_bucket_add(&player->commands, commands, now, 1);
    leaky_bucket_add(&player->cells, paint, now, cells);
    return true;
}

void settle_cost(const struct room_context *context, struct player *player, int64_t cells)
{
    leaky_bucket_add(&player->cells, cells_per_second(context), world_tick(context->world), cells);
}

bool check_writes(const struct room_context *context, enum write_kind kind, const char *address,
                  struct error *error)
{
    const struct write_meter *meter = context->policy.write_meter;
    if (meter == NULL || meter->check(meter, kind, address, error)) {
        return true;
    }
    error->code = strcmp(error->code, "rate_limited") == 0 ? "too_fast" : "not_saving";
    return false;
}

bool check_question(const struct room_context *context, const struct player *player,
                    struct error *error)
{
    return leaky_bucket_level(&player->questions, RECORDS_PER_SECOND, world_tick(context->world)) <
               BURST_RECORDS ||
           FAIL(error, "too_fast", "that is a lot of searching: try again in a moment");
}

void pay_for_question(const struct room_context *context, struct player *player, int64_t records)
{
    leaky_bucket_add(&player->questions, RECORDS_PER_SECOND, world_tick(context->world),
                     LEAST_RECORDS + records);
}

/* An undo counts as sixty, so that a rate a minute drains the bucket as a rate a second. */
bool pay_for_undo(const struct room_context *context, struct player *player, struct error *error)
{
    const uint64_t now = world_tick(context->world);
    const int rate = or_usual(context->policy.limits.undos_per_minute, DEFAULT_MAX_UNDOS);
    const int64_t level = leaky_bucket_level(&player->undos, rate, now);
    if (level > 0 && level + SECONDS_PER_MINUTE > (int64_t)rate * UNDO_BURST_SECONDS) {
        return FAIL(error, "too_fast", "that is a lot of undoing: a player may undo %d a minute",
                    rate);
    }
    leaky_bucket_add(&player->undos, rate, now, SECONDS_PER_MINUTE);
    return true;
}
