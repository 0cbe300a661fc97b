/* Draws a world for a file: its picture and its figures, enlarged. */
#pragma once

#include "render/surface.h"
#include "sim/world.h"

struct camera;

/* For worlds with this one's size and materials. Each cell becomes `scale` × `scale` pixels. */
struct camera *camera_create(struct world *world, int scale);
void camera_destroy(struct camera *camera);

/* The surface is the camera's own, and holds until the next shot. */
const struct surface *camera_shoot(struct camera *camera, struct world *world);
