/* What the table in scene.c is made of. */
#pragma once

#include "sim/canvas.h"

/* scene_motion.c */
void build_fall(struct canvas *canvas);
void build_slope(struct canvas *canvas);
void build_flow(struct canvas *canvas);
void build_brush(struct canvas *canvas);
void build_hourglass(struct canvas *canvas);
void build_pits(struct canvas *canvas);

/* scene_reactions.c */
void build_fire(struct canvas *canvas);
void build_garden(struct canvas *canvas);
void build_acid(struct canvas *canvas);

/* scene_springs.c */
void build_springs(struct canvas *canvas);

/* scene_flock.c */
void build_flock(struct canvas *canvas);

/* scene_ecosystem.c */
void build_ecosystem(struct canvas *canvas);
