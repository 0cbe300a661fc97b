/* `set`: changes any of the settings that sim/settings.c lists. */
#include "sim/commands/spec.h"
#include "sim/heat/heat.h"
#include "sim/state.h"

static const struct field fields[] = {{.kind = FIELD_SETTINGS}};

const struct command_format set_format = {"set", RULES_CLASSIC, FIELDS(fields)};

static bool gives(const struct command *command, enum setting setting)
{
    return (command->set.given >> setting & 1U) != 0;
}

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    if (gives(command, SETTING_AMBIENT)) {
        heat_set_ambient(world, command->set.values[SETTING_AMBIENT]);
    }
    for (enum setting i = 0; i < SETTING_COUNT; i++) {
        if (gives(command, i)) {
            world->settings[i] = command->set.values[i];
        }
    }
    /* What was at rest under the old numbers may not be under the new. */
    grid_stir_all(&world->grid);
    return true;
}

static int64_t cost(const struct world *world, const struct command *command)
{
    return gives(command, SETTING_AMBIENT) ? world_cell_count(world) : world->grid.height;
}

const struct command_spec set_spec = {
    .sender = SENT_BY_HOSTS,
    .host_action = "change the settings",
    .apply = apply,
    .cost = cost,
    .cover = covers_nothing,
};
