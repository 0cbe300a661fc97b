/* What a step is. */
#include "sim/systems.h"

#include "base/memory.h"
#include "sim/bodies/springs.h"
#include "sim/cells/cells.h"
#include "sim/heat/heat.h"
#include "sim/state.h"

/* In the order in which they step. */
static const struct system *const systems[] = {
    &first_reading_system, /* instruments read the world as an experiment starts */
    &wind_system,          /* works out this step's breeze, for all that follow */
    &actors_system,        /* rain, lightning and whatever else keeps a scene going */
    &bodies_system,        /* springs, ropes, cloth and jelly */
    &birds_system,         /* flocks */
    &circuits_system,      /* wires go live, gates switch, and devices work */
    &creatures_system,     /* fish swim, ants dig, and bees fly */
    &pieces_system,        /* loose solids fall, turn and float */
    &slings_system,        /* ropes, cloth and jelly stand in the way of powders */
    &thrown_system,        /* powders and liquids in flight */
    &waves_system,         /* liquids surge, slosh and squirt */
    &cells_system,         /* materials react, fall, slide and flow */
    &heat_system,          /* heat spreads, and materials melt, boil, freeze and catch fire */
    &pressure_system,      /* gas that is shut in presses, vents and bursts out */
    &blasts_system,        /* the explosives that were lit go off */
    &collapse_system,      /* what was cut off from its support comes loose */
    &instruments_system,   /* instruments read it again, now and then */
};

static bool is_on(const struct system *system, const struct world *world)
{
    return world->rules.version >= system->since_version;
}

void systems_step(struct world *world)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (is_on(systems[i], world)) {
            systems[i]->step(world);
        }
    }
}

void systems_finish_loading(struct world *world)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (is_on(systems[i], world) && systems[i]->finish_loading != NULL) {
            systems[i]->finish_loading(world);
        }
    }
}

void systems_destroy(struct world *world)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (systems[i]->destroy != NULL) {
            systems[i]->destroy(world);
        }
    }
}

const struct state_section *systems_section(const struct world *world, int tag)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const struct state_section *section = systems[i]->section;
        if (is_on(systems[i], world) && section != NULL && section->tag == tag) {
            return section;
        }
    }
    return NULL;
}

static bool copy_section(const struct state_section *section, struct world *world,
                         const struct world *old, struct error *error)
{
    struct buffer bytes = {0};
    section->write(&bytes, old);
    struct reader in = {.rest = buffer_bytes(&bytes)};
    if (bytes.size > 0) {
        section->read(&in, world);
    }
    buffer_free(&bytes);
    return (!in.failed && in.rest.size == 0) ||
           FAIL(error, "cannot_convert", "the world's %s do not suit those materials",
                section->name);
}

bool systems_convert(struct world *world, const struct world *old, const struct material_map *map,
                     struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const struct system *it = systems[i];
        if (!is_on(it, world) || !is_on(it, old)) {
            continue;
        }
        if (it->convert != NULL) {
            it->convert(world, old, map);
        } else if (it->section != NULL && !copy_section(it->section, world, old, error)) {
            return false;
        }
    }
    return true;
}
