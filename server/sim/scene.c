#include "sim/scene.h"

#include <strings.h>

bool scene_build(struct world *world, const char *name, struct error *error)
{
    (void)world;
    return strcasecmp(name, "empty") == 0 ||
           FAIL(error, "unknown_scene", "unknown scene \"%s\"; the only scene is \"empty\"", name);
}
