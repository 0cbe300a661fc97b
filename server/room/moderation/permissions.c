#include "room/moderation/permissions.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "room/moderation/paint_budget.h"
#include "room/players/rate_limits.h"
#include "sim/commands/spec.h"
#include "sim/rules/rules.h"

bool check_host(const struct player *player, const char *action, struct error *error)
{
    return player_role(player) == ROLE_HOST ||
           FAIL(error, "forbidden", "only a host may %s", action);
}

bool check_may_draw(const struct room_context *context, const struct player *player,
                    struct error *error)
{
    if (player_role(player) == ROLE_VIEWER) {
        return FAIL(error, "forbidden", "a viewer may only watch");
    }
    return player_role(player) == ROLE_HOST || !context->record.restrictions.is_frozen ||
           player->profile.is_chosen || FAIL(error, "frozen", "a host has frozen the room");
}

static bool check_material(const struct room_context *context, uint8_t id, struct error *error)
{
    const bool *is_barred = context->record.restrictions.is_barred;
    const struct material *material = &world_materials(context->world)[id];
    const int original = material->variant_of[0] != '\0'
                             ? rules_find(world_rules(context->world), material->variant_of)
                             : -1;
    const char *name = original >= 0 && is_barred[original] ? material->variant_of : material->name;
    return !(is_barred[id] || (original >= 0 && is_barred[original])) ||
           FAIL(error, "barred", "a host has barred %s", id == EMPTY ? "erasing" : name);
}

static bool check_materials(const struct room_context *context, const struct command *command,
                            struct error *error)
{
    const struct material_list materials = command_materials(command);
    for (int i = 0; i < materials.count; i++) {
        if (!check_material(context, materials.ids[i], error)) {
            return false;
        }
    }
    return true;
}

static bool check_force(const struct restrictions *restrictions, struct error *error)
{
    return !restrictions->is_force_barred ||
           FAIL(error, "barred", "a host has barred blasts, pushing and throwing");
}

static bool becomes(const struct outcome *outcome, int material)
{
    return outcome->chance > 0 && outcome->material == material;
}

/* Whether it is the fireball, or can turn into it with a blast. */
static bool is_explosive(const struct rules *rules, uint8_t id)
{
    const int fireball = rules->uses[USE_FIREBALL];
    bool is_lit = becomes(&rules->thermals[id].above.becomes, fireball) ||
                  becomes(&rules->thermals[id].below.becomes, fireball) ||
                  becomes(&rules->behaviours[id].leaves, fireball);
    for (int i = 0; i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        is_lit |= (it->self == id && becomes(&it->self_becomes, fireball)) ||
                  (it->other == id && becomes(&it->other_becomes, fireball));
    }
    return id == fireball || (is_lit && rules->mechanics[id].strength > 0);
}

/* A blast does what an explosive does, so a bar on one would be worth nothing without this. */
static bool check_explosives(const struct room_context *context, struct error *error)
{
    const struct rules *rules = world_rules(context->world);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        if (context->record.restrictions.is_barred[id] && is_explosive(rules, (uint8_t)id)) {
            return FAIL(error, "barred", "a host has barred %s, and blasts with it",
                        rules->materials[id].name);
        }
    }
    return true;
}

static bool check_tool(const struct room_context *context, enum command_tool tool,
                       struct error *error)
{
    const struct restrictions *restrictions = &context->record.restrictions;
    switch (tool) {
    case TOOL_PAINT:
    case TOOL_MEASURE:
        return true;
    case TOOL_BIRDS:
        return !restrictions->are_birds_barred || FAIL(error, "barred", "a host has barred birds");
    case TOOL_BODIES:
        return !restrictions->are_bodies_barred ||
               FAIL(error, "barred", "a host has barred springs, ropes, cloth%s",
                    world_rules(context->world)->version >= RULES_STANDARD
                        ? ", jelly and loose pieces"
                        : " and jelly");
    case TOOL_HEAT:
        return !restrictions->is_heat_barred ||
               FAIL(error, "barred",
                    "a host has barred heating, cooling and painting at a temperature");
    case TOOL_PUSH:
        return check_force(restrictions, error);
    case TOOL_BLAST:
        return check_force(restrictions, error) && check_explosives(context, error);
    case TOOL_UNSTATED:
        break;
    }
    return FAIL(error, "forbidden", "only a host may do that");
}

static bool gives(const struct command *command, const char *key)
{
    const struct command_format *format = command_formats[command->type];
    for (int i = 0; i < format->field_count; i++) {
        const struct field *field = &format->fields[i];
        if (field->key != NULL && strcmp(field->key, key) == 0) {
            return field_is_given(field, command);
        }
    }
    return false;
}

bool sets_only_speed(const struct command *command)
{
    const unsigned speed = 1U << SETTING_PAUSED | 1U << SETTING_STEPS | 1U << SETTING_SLOW;
    return command->type == COMMAND_SET && (command->set.given & ~speed) == 0;
}

bool check_command(const struct room_context *context, const struct player *player,
                   const struct command *command, struct error *error)
{
    const struct command_spec *spec = command_spec(command);
    if (context->record.restrictions.has_controls && sets_only_speed(command)) {
        return check_may_draw(context, player, error);
    }
    if (spec->sender == SENT_BY_HOSTS) {
        return check_host(player, spec->host_action, error);
    }
    /* Letting go is always allowed, but one who never could hold anything has nothing to log. */
    if (player_role(player) == ROLE_HOST ||
        (spec->sender == SENT_BY_HOLDERS &&
         (player->has_used_hand || player_role(player) == ROLE_PAINTER))) {
        return true;
    }
    return check_may_draw(context, player, error) && check_tool(context, spec->tool, error) &&
           (!gives(command, "temperature") || check_tool(context, TOOL_HEAT, error)) &&
           (!gives(command, "velocity") || check_tool(context, TOOL_PUSH, error)) &&
           (spec->tool == TOOL_MEASURE || check_materials(context, command, error));
}

static bool check_may_ask(const struct room_context *context, const struct player *player,
                          const struct restore_request *request, struct error *error)
{
    static const char *const actions[] = {[RESTORE_REVERT] = "revert a player's work",
                                          [RESTORE_REWIND] = "rewind the room",
                                          [RESTORE_SCENE] = "load a scene"};
    if (request->cause == RESTORE_UNDO) {
        return check_may_draw(context, player, error) &&
               (!context->record.is_undo_off ||
                FAIL(error, "undo_off", "a host has turned undo off in this room"));
    }
    if (request->is_restart && room_is_group(&context->record) &&
        context->record.restrictions.has_controls) {
        return check_may_draw(context, player, error);
    }
    return check_host(player, actions[request->cause], error);
}

bool check_request(const struct room_context *context, const struct player *player,
                   const struct restore_request *request, struct error *error)
{
    return check_may_ask(context, player, request, error) &&
           check_writes(context, snapshot_kind_of(&context->record), player->address, error);
}

struct run {
    int first;
    int end;
};

struct measure {
    struct run_visitor visitor;
    const struct restrictions *restrictions;
    bool touches_region;
    int64_t cells;
    struct run *last_runs; /* by row: where a brush's segments overlap, the cells count once */
};

static void measure_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct measure *it = (struct measure *)visitor;
    const struct area area = {first, y, last - first + 1, 1};
    for (int i = 0; i < it->restrictions->region_count; i++) {
        it->touches_region |= areas_crowd(area, it->restrictions->regions[i], 0);
    }
    struct run *before = &it->last_runs[y];
    const int overlap = min_int(last + 1, before->end) - max_int(first, before->first);
    it->cells += area.width - max_int(overlap, 0);
    *before = overlap < 0
                  ? (struct run){first, last + 1}
                  : (struct run){min_int(first, before->first), max_int(last + 1, before->end)};
}

static int64_t price_of(const struct command *command, int64_t covered_cells)
{
    const struct command_spec *spec = command_spec(command);
    return spec->price != NULL ? spec->price(command) : covered_cells;
}

bool check_footprint(struct room_context *context, const struct player *player,
                     const struct command *command, int64_t *paint_cells, struct error *error)
{
    const struct restrictions *restrictions = &context->record.restrictions;
    *paint_cells = 0;
    if (player_role(player) == ROLE_HOST ||
        (restrictions->region_count == 0 && restrictions->budget_cells == 0)) {
        return true;
    }
    struct measure measure = {
        .visitor = {measure_run},
        .restrictions = restrictions,
        .last_runs = allocate((size_t)context->record.height, sizeof(struct run)),
    };
    world_footprint(context->world, command, &measure.visitor);
    free(measure.last_runs);
    if (measure.touches_region) {
        return FAIL(error, "protected", "that touches a region that a host has protected");
    }
    *paint_cells = has_budget(context, player) ? price_of(command, measure.cells) : 0;
    return *paint_cells == 0 || *paint_cells <= paint_left(context, player) ||
           FAIL(error, "over_budget", "you do not have enough paint left for that");
}
