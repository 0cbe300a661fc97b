/* libsandtable: deterministic falling-sand worlds, and a decoder for a Sandtable server's frames.

   A world or decoder may be used by one thread at a time; different ones share nothing. No pointer
   may be NULL unless its function says so, except `error`, which always may. The library keeps no
   pointer that it is given, does no I/O, and aborts the process if memory runs out. */
#ifndef SANDTABLE_SANDTABLE_H
#define SANDTABLE_SANDTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Why a call failed. A call that succeeds leaves it alone. */
struct st_error {
    const char *code;  /* stable, for programs, such as "unknown_material"; never freed */
    char message[320]; /* for people: what was wrong, where, and what would be right */
};

/* What a world looks like at one tick. */
struct st_picture {
    int width;
    int height;
    uint64_t tick;
    const uint8_t *cells; /* width * height material ids, row by row from the top left */
};

/* XXH3-64 of the cells: the checksum that `sandtable run` prints and that frames carry. */
uint64_t st_picture_checksum(const struct st_picture *picture);

struct st_world;

/* Start from all zeroes, which mean the defaults of `sandtable run`. */
struct st_world_options {
    int width;             /* 1 to 4096; 640 by default */
    int height;            /* 1 to 4096; 360 by default */
    uint32_t seed;         /* 1 by default */
    bool allow_seed_zero;  /* takes a `seed` of 0 as it is, and not as the default */
    const char *scene;     /* "empty" by default */
    const char *materials; /* the JSON text of a pack, in place of the standard one */
    uint64_t reserved[8];  /* room for later options; leave it zero */
};

/* A world at tick 0; `options` may be NULL. Returns NULL with "out_of_range", "unknown_scene",
   "bad_json" or "bad_pack". */
struct st_world *st_world_create(const struct st_world_options *options, struct st_error *error);

/* Releases a world, or does nothing with NULL. */
void st_world_destroy(struct st_world *world);

/* Takes one world command as JSON text, for the tick that its "tick" key names. Without that key
   it is for tick 0 until the first step, and afterwards for the next tick.

   A command of tick 0 takes effect at once. Any other waits for the step that completes its tick,
   and those of one tick take effect in the order given. So applying every line of a script and
   then stepping gives what `sandtable run --script` gives.

   On failure nothing has changed. The code is "stale_tick" if the tick has been stepped past, or
   else the one that a server would send, such as "bad_json" or "unknown_material". */
bool st_world_apply(struct st_world *world, const char *command, struct st_error *error);

/* Completes the next `ticks` ticks. Each applies its commands and then steps 1/60 s. */
void st_world_step(struct st_world *world, uint64_t ticks);

/* The picture now. Its cells hold until the world is next applied to, stepped or destroyed. */
struct st_picture st_world_picture(struct st_world *world);

/* Writes width x height temperatures, row by row, in tenths of a degree Celsius. "empty" and "wall"
   read as the ambient. In a classic world, which has no heat, every cell reads 20 degrees. */
void st_world_temperatures(struct st_world *world, int16_t *tenths);

/* The id of the material with this name in any letter case, or -1. "empty" is always 0; other ids
   vary with the pack and the release. */
int st_world_material(const struct st_world *world, const char *name);

struct st_decoder;

/* A decoder for a room of this size, which the server's welcome gives. Returns NULL with
   "out_of_range" unless both sides are from 1 to 4096. */
struct st_decoder *st_decoder_create(int width, int height, struct st_error *error);

/* Releases a decoder, or does nothing with NULL. */
void st_decoder_destroy(struct st_decoder *decoder);

/* Decodes one binary message of the delta stream, and verifies its checksum. Kinds of frame that
   hold no picture are skipped. On failure the picture is unchanged, the code is "bad_frame", "gap"
   or "checksum_mismatch", and the caller should ask the server to resync. */
bool st_decoder_apply(struct st_decoder *decoder, const void *frame, size_t size,
                      struct st_error *error);

/* The last verified picture; all empty, at tick 0, before the first keyframe. Its cells hold until
   the decoder is next applied to or destroyed. */
struct st_picture st_decoder_picture(const struct st_decoder *decoder);

/* The temperatures of that picture, as above. These are estimates: frames carry one temperature
   for each 4 x 4 cells, four times a second. */
void st_decoder_temperatures(const struct st_decoder *decoder, int16_t *tenths);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
