#include "sim/commands/spec.h"

#include "sim/state.h"

#define SPEC(type, name) [type] = &name##_spec,
static const struct command_spec *const specs[COMMAND_TYPE_COUNT] = {EACH_COMMAND(SPEC)};

const struct command_spec *command_spec(const struct command *command)
{
    return specs[command->type];
}

/* Playing a command does not go through that table. So a program that only plays them, as the
   page's stepper does, is linked without the members of a spec that rooms need. */
#define DEFINE_PLAYING(type, name)                                                              \
    static bool check_##name(const struct command *command, struct error *error)                \
    {                                                                                           \
        return name##_spec.check == NULL || name##_spec.check(command, error);                  \
    }                                                                                           \
    static bool apply_##name(struct world *world, const struct command *command, uint64_t tick, \
                             struct error *error)                                               \
    {                                                                                           \
        return name##_spec.apply(world, command, tick, error);                                  \
    }
EACH_COMMAND(DEFINE_PLAYING)

#define PLAYING(type, name) [type] = {check_##name, apply_##name},
static const struct {
    __typeof__(check_brush) *check;
    __typeof__(apply_brush) *apply;
} playing[COMMAND_TYPE_COUNT] = {EACH_COMMAND(PLAYING)};

bool leaves_no_mark(const struct command *command UNUSED, struct point cell UNUSED,
                    uint8_t material UNUSED)
{
    return false;
}

int64_t takes_no_paint(const struct command *command UNUSED)
{
    return 0;
}

int64_t throwing_cost(int64_t cells)
{
    enum { COST_PER_FLIGHT = 32 };
    return COST_PER_FLIGHT * (cells < MAX_THROWN ? cells : MAX_THROWN);
}

static bool check_materials(const struct rules *rules, const struct command *command,
                            struct error *error)
{
    const struct material_list materials = command_materials(command);
    for (int i = 0; i < materials.count; i++) {
        if (!rules_has(rules, materials.ids[i])) {
            return FAIL(error, "unknown_material", "this world has no material %d",
                        materials.ids[i]);
        }
    }
    return true;
}

bool command_check(const struct command *command, const struct rules *rules, struct error *error)
{
    return command_check_version(command, rules->version, error) &&
           check_materials(rules, command, error) && playing[command->type].check(command, error);
}

bool world_apply(struct world *world, const struct command *command, uint64_t tick,
                 struct error *error)
{
    return command_check(command, &world->rules, error) &&
           playing[command->type].apply(world, command, tick, error);
}

bool world_check_effect(struct world *world, const struct command *command, uint64_t tick,
                        struct error *error)
{
    const struct command_spec *spec = command_spec(command);
    return command_check(command, &world->rules, error) &&
           (spec->check_effect == NULL || spec->check_effect(world, command, tick, error));
}

int64_t world_command_cost(const struct world *world, const struct command *command)
{
    return command_spec(command)->cost(world, command);
}
