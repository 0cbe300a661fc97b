/* Worlds and packs for tests. Each function fails the running test rather than return an error. */
#pragma once

#include "sim/state.h"
#include "unit.h"

/* The default pack, with the JSON text `pack` laid over it unless that is NULL. free() it. */
struct rules *rules_of(const char *pack);

/* The same over only empty, sand, water, wall and pit, which leaves `pack` most of the classes. */
struct rules *plain_rules_of(const char *pack);

struct world *empty_world(int width, int height, uint32_t seed, const char *pack);

/* A world drawn as rows that each end in '\n': '.' is empty, '#' wall, '~' water, and a letter the
   first material of the pack whose name starts with it. A `pack` goes over the plain rules. */
struct world *world_of_art(const char *art, const char *pack);
void assert_art(const struct world *world, const char *art);

/* The JSON command that `format` spells, in which ' stands for ". The second applies it. */
__attribute__((format(printf, 2, 3))) struct command command_of(const struct world *world,
                                                                const char *format, ...);
__attribute__((format(printf, 2, 3))) void apply(struct world *world, const char *format, ...);

/* Covers a rectangle, whatever is there. */
void fill(struct world *world, const char *material, int x, int y, int width, int height);

/* A world made from this one's snapshot. The first gives NULL if that is refused. */
struct world *reloaded(const struct world *world, struct error *error);
struct world *copy_of(const struct world *world);

/* Steps a world beside its copy, and fails unless they end alike. */
void assert_resumes(struct world *world, int ticks);

void step_times(struct world *world, int ticks);

/* Steps until every region and pool sleeps, and fails if that takes over `most_ticks`. */
void settle(struct world *world, int most_ticks);

/* Gives all that happens time to end. Without heat the world must then sleep; with heat it may
   still be cooling. */
void let_finish(struct world *world, int most_ticks);

uint8_t id_of(const struct world *world, const char *material);
int count_in(const struct world *world, const char *material, int x, int y, int width, int height);
int count_of(const struct world *world, const char *material);

/* A copy of `text` with " for each ', which keeps JSON in C strings readable. free() it. */
char *with_double_quotes(const char *text);

void assert_error(const struct error *error, const char *code, const char *part_of_message);
