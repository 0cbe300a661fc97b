/* What scenes are built with. Places are in thousandths of the world's width and height, and
   lengths in thousandths of its scale, so that one description serves every size. */
#pragma once

#include "sim/state.h"

enum { WHOLE = 1000, SECOND = TICKS_PER_SECOND };

struct canvas {
    struct world *world;
    int width;
    int height;
    int scale; /* the height of the largest 16:9 frame that fits, in cells */
    uint32_t rolls;
    const char *missing; /* a material that was asked for, and that the world lacks */
};

static const struct duty ALWAYS = {0};

struct canvas canvas_of(struct world *world);

/* These give cells. A length is at least 1. */
int canvas_x(const struct canvas *canvas, int x);
int canvas_y(const struct canvas *canvas, int y);
int canvas_length(const struct canvas *canvas, int length);
struct area canvas_area(const struct canvas *canvas, int left, int top, int right, int bottom);

/* A seeded number from `low` to `high`, both included. C leaves the order of a call's arguments
   and of an initialiser's fields open, so roll at most once in a statement. */
int canvas_roll(struct canvas *canvas, int low, int high);

uint8_t canvas_material(struct canvas *canvas, const char *name);

/* A material like stone that lets no heat through, which stone itself is in a world without heat.
 */
const char *canvas_heatproof(const struct canvas *canvas);

/* These cover whatever is there, and are clipped to the world. Areas are in cells. */
void draw_cell(struct canvas *canvas, uint8_t material, int x, int y);
void draw_area(struct canvas *canvas, const char *material, struct area area);
void draw_oval(struct canvas *canvas, const char *material, struct area area);
void draw_stroke(struct canvas *canvas, const char *material, int radius, struct area diagonal);

/* The same in thousandths. */
void draw_box(struct canvas *canvas, const char *material, int left, int top, int right,
              int bottom);
void draw_line(struct canvas *canvas, const char *material, int from_x, int from_y, int to_x,
               int to_y);
void draw_spout(struct canvas *canvas, const char *spout, int x, int y);

/* An open-topped vessel, with `contents` in its lower `depth` thousandths. */
void draw_basin(struct canvas *canvas, const char *material, struct area area, const char *contents,
                int depth);

/* Releases birds within `radius` of a place, all in thousandths. */
void canvas_birds(struct canvas *canvas, int x, int y, int radius, int count);

/* Adds an actor, with its area clipped to the world. */
struct actor *canvas_add(struct canvas *canvas, struct actor actor);

/* Adds an actor whose pattern is what its area now holds. */
struct actor *canvas_add_with_pattern(struct canvas *canvas, struct actor actor);

/* Has the area start over as it now is, without its `litter`, whenever it has come to rest. */
void canvas_repeat(struct canvas *canvas, struct area area, int litter);

/* Makes a piece of the solids that are joined to a cell, if they can be one. */
void canvas_loosen(struct canvas *canvas, int x, int y);

/* While on duty, loosens a shape a step that has `material` within the area, unless the world has
   `most` pieces. */
void canvas_release(struct canvas *canvas, struct area area, const char *material, int most,
                    struct duty duty);

/* Has water that lies on `ground` within the area soak away, after `steps` on average. */
void canvas_drain(struct canvas *canvas, struct area area, const char *ground, int steps);

/* While on duty, turns each cell of `from` within the area into a new one of `to`, after `steps` on
   average. A new cell has its material's own temperature, or else the ambient. */
void canvas_turn(struct canvas *canvas, struct area area, const char *from, const char *to,
                 int steps, struct duty duty);

/* Has a material within the area vanish, after `steps` on average. */
void canvas_weather(struct canvas *canvas, struct area area, const char *material, int steps);
