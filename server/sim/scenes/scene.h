/* Scenes. Each runs once, on a new world, and leaves all that it does in the world's state. */
#pragma once

#include "base/error.h"

struct canvas;
struct world;

enum { MIN_SCENE_SIDE = 64 };

enum scene_group { SCENES_WORLDS, SCENES_MACHINES, SCENES_LESSONS, SCENES_BASICS };

extern const char *const scene_group_names[];

struct scene {
    const char *name;
    const char *description;
    void (*build)(struct canvas *canvas); /* NULL to leave the world empty */
    bool needs_heat;
    enum scene_group group;
    const char *hint;     /* a line on what to do in it */
    const char *question; /* a lesson's, which its world keeps */
};

/* Ends with a scene that has no name. */
extern const struct scene scenes[];

/* By its name in any letter case, or NULL. */
const struct scene *scene_find(const char *name);

/* Takes the name in any letter case. Fails with "unknown_scene", with "out_of_range" if the world
   is too small, and with "unknown_material" if its rules lack heat or a material that the scene
   needs. */
bool scene_build(struct world *world, const char *name, struct error *error);
