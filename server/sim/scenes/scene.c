#include "sim/scenes/scene.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/suggest.h"
#include "sim/scenes/builders.h"

const char *const scene_group_names[] = {"worlds", "machines", "lessons", "basics"};

/* The lobby shows each group's scenes in this order, so the best come first. */
const struct scene scenes[] = {
    {"empty", "Nothing at all, at any size.", .build = NULL, .group = SCENES_WORLDS,
     .hint = "Pour sand and water, then build with wood and set it alight."},
    {"ecosystem", "Hills, a lake and woods, with rain, lightning and regrowth.",
     .build = build_ecosystem, .group = SCENES_WORLDS,
     .hint = "Scatter seeds on the hills, or start a forest fire."},
    {"harbour", "Boats ride the swell, and a crane loads a barge.", .build = build_harbour,
     .needs_heat = true, .group = SCENES_WORLDS, .hint = "Pour sand into a boat until it sinks."},
    {"volcano", "Lava runs down to the sea, glows, sets and crumbles.", .build = build_volcano,
     .needs_heat = true, .group = SCENES_WORLDS,
     .hint = "Pour water on the lava, or wall off its way to the sea."},
    {"aquarium", "Fish school over a reef, ants dig a nest, and bees visit a meadow.",
     .build = build_aquarium, .needs_heat = true, .group = SCENES_WORLDS,
     .hint = "Drop seeds into the tank, or dig beside the ants."},
    {"waves", "A lock lets waves into a bay, and jets arc from a raised tank.",
     .build = build_waves, .needs_heat = true, .group = SCENES_WORLDS,
     .hint = "Build a wall in the bay, and watch the waves break on it."},
    {"flock", "A murmuration wheels in the wind, over trees and a beacon.", .build = build_flock,
     .group = SCENES_WORLDS,
     .hint = "Draw a wall across the sky, and see the birds steer round it."},
    {"garden", "Showers fall on beds of seeds, and plants shoot up.", .build = build_garden,
     .group = SCENES_WORLDS, .hint = "Sow more seeds, and water them."},
    {"demolition", "Charges bring down a tower block, a water tower and a chimney.",
     .build = build_demolition, .needs_heat = true, .group = SCENES_MACHINES,
     .hint = "Knock out a support with Blast before the charges do."},
    {"workshop", "Lights, an adder, a conveyor, a fan, a mill, a fountain and a thermostat.",
     .build = build_workshop, .needs_heat = true, .group = SCENES_MACHINES,
     .hint = "Press a switch, or erase a wire and see what stops."},
    {"cannon", "A cannon fires, and charges go off under sand and under water.",
     .build = build_cannon, .needs_heat = true, .group = SCENES_MACHINES,
     .hint = "Put something in the way of the cannon."},
    {"kitchen", "A kettle boils, a still makes fresh water, and wax drips off a rod.",
     .build = build_kitchen, .needs_heat = true, .group = SCENES_MACHINES,
     .hint = "Show the temperatures, and pour snow into the kettle."},
    {"springs", "Balls on springs, a rope bridge, cloth and jelly.", .build = build_springs,
     .group = SCENES_MACHINES, .hint = "Grab a ball and fling it, or cut the bridge."},
    {"heating", "A pot of ice is heated steadily, until it melts and boils.",
     .build = build_heating_curve, .needs_heat = true, .group = SCENES_LESSONS,
     .hint = "Watch the chart while the ice melts, and while the water boils.",
     .question = "Heat flows into the pot all the time. Does its temperature rise all the time? "
                 "What is happening when it does not?"},
    {"conductors", "Four rods of different materials stand on one hot plate.",
     .build = build_conductors, .needs_heat = true, .group = SCENES_LESSONS,
     .hint = "Show the temperatures, and watch the heat climb each rod.",
     .question = "The rods are the same size, and the plate is at 100 °C. In which order do the "
                 "thermometers warm up? Which would you choose for the handle of a pan?"},
    {"floating", "Four blocks of the same size drop into water.", .build = build_floating,
     .needs_heat = true, .group = SCENES_LESSONS,
     .hint = "Watch how deep each block lies once the water is still.",
     .question = "The blocks are the same size, and the chart counts how much of each is under "
                 "water. Which float? Put them in order of density."},
    {"pressure", "Three tanks of different depths leak through equal holes.",
     .build = build_water_pressure, .needs_heat = true, .group = SCENES_LESSONS,
     .hint = "Erase a hole higher up in the deep tank, and compare the jets.",
     .question = "The tanks hold the same amount of water, and are kept full. Their holes are the "
                 "same size. Which beaker fills first, and why?"},
    {"circuit", "Lamps with one switch, two in series, and two in parallel.",
     .build = build_circuit, .needs_heat = true, .group = SCENES_LESSONS,
     .hint = "Press the switches, and see which lamps light.",
     .question = "Try every way to set the switches. Which must be closed to light the lamp in "
                 "series? And the lamp in parallel?"},
    {"fire", "A fuse sets light to a cabin, trees and a tank of oil.", .build = build_fire,
     .group = SCENES_BASICS, .hint = "Save the cabin with water, or feed the flames with oil."},
    {"flow", "Water spills from basin to basin, under oil and through a U-tube.",
     .build = build_flow, .group = SCENES_BASICS,
     .hint = "Pour in more oil, or erase a hole in a basin."},
    {"acid", "Acid eats down through layers of sand, dirt and stone.", .build = build_acid,
     .group = SCENES_BASICS, .hint = "Shield the ground with glass."},
    {"hourglass", "Sand runs through, and the glass refills.", .build = build_hourglass,
     .group = SCENES_BASICS, .hint = "Erase a hole in the glass, or block its neck."},
    {"slope", "Sand runs down ramps and piles up.", .build = build_slope, .group = SCENES_BASICS,
     .hint = "Draw a ramp of your own under the falling sand."},
    {"brush", "A brush paints figures of eight, and waits while anyone draws.",
     .build = build_brush, .group = SCENES_BASICS,
     .hint = "Take over: draw your own layers of coloured sand."},
    {"pits", "Spouts pour over seeded blocks, and pits swallow the spill.", .build = build_pits,
     .group = SCENES_BASICS, .hint = "Draw walls that lead the sand and water into a pit."},
    {"fall", "Three spouts of sand that cannot slide, and so builds towers.", .build = build_fall,
     .group = SCENES_BASICS, .hint = "Erase the foot of a tower."},
    {0},
};

static bool fail_unknown_scene(const char *name, struct error *error)
{
    const char *names[COUNT_OF(scenes)];
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        names[i] = scenes[i].name;
    }
    return fail_unknown(error, "unknown_scene", "scene", name, names);
}

const struct scene *scene_find(const char *name)
{
    for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
        if (strcasecmp(scene->name, name) == 0) {
            return scene;
        }
    }
    return NULL;
}

bool scene_build(struct world *world, const char *name, struct error *error)
{
    const struct scene *scene = scene_find(name);
    if (scene == NULL) {
        return fail_unknown_scene(name, error);
    }
    if (scene->build == NULL) {
        return true;
    }
    if (scene->needs_heat && !world_has_heat(world)) {
        return FAIL(
            error, "unknown_material",
            "scene \"%s\" needs heat, momentum and pieces, which only the standard materials have",
            scene->name);
    }
    struct canvas canvas = canvas_of(world);
    if (min_int(canvas.width, canvas.height) < MIN_SCENE_SIDE) {
        return FAIL(error, "out_of_range", "scene \"%s\" needs at least %dx%d cells, not %dx%d",
                    scene->name, MIN_SCENE_SIDE, MIN_SCENE_SIDE, canvas.width, canvas.height);
    }
    scene->build(&canvas);
    if (scene->question != NULL) {
        memcpy(world->instruments.question, scene->question, strlen(scene->question) + 1);
    }
    return canvas.missing == NULL ||
           FAIL(error, "unknown_material", "scene \"%s\" needs the material \"%s\"", scene->name,
                canvas.missing);
}
