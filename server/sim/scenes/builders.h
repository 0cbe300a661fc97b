/* What the table in scene.c is made of. */
#pragma once

#include "sim/scenes/canvas.h"

/* motion.c */
void build_fall(struct canvas *canvas);
void build_slope(struct canvas *canvas);
void build_flow(struct canvas *canvas);
void build_brush(struct canvas *canvas);
void build_hourglass(struct canvas *canvas);
void build_pits(struct canvas *canvas);

/* reactions.c */
void build_fire(struct canvas *canvas);
void build_garden(struct canvas *canvas);
void build_acid(struct canvas *canvas);

/* springs.c */
void build_springs(struct canvas *canvas);

/* flock.c */
void build_flock(struct canvas *canvas);

/* ecosystem.c */
void build_ecosystem(struct canvas *canvas);

/* kitchen.c */
void build_kitchen(struct canvas *canvas);

/* waves.c */
void build_waves(struct canvas *canvas);

/* cannon.c */
void build_cannon(struct canvas *canvas);

/* workshop.c */
void build_workshop(struct canvas *canvas);

/* harbour.c */
void build_harbour(struct canvas *canvas);

/* demolition.c */
void build_demolition(struct canvas *canvas);

/* aquarium.c */
void build_aquarium(struct canvas *canvas);

/* volcano.c */
void build_volcano(struct canvas *canvas);

/* lessons/ */
void build_heating_curve(struct canvas *canvas);
void build_conductors(struct canvas *canvas);
void build_floating(struct canvas *canvas);
void build_water_pressure(struct canvas *canvas);
void build_circuit(struct canvas *canvas);
