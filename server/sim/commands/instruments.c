/* The commands that place, rename and remove instruments, clear their readings, and set the
   question. None changes a cell. An instrument in a protected region is protected with it. */
#include "sim/commands/spec.h"
#include "sim/state.h"

struct instrument_command {
    int number;
    struct point at;
    int width;
    int height;
    uint8_t material;
    char name[INSTRUMENT_NAME_SIZE];
};

struct question {
    char text[QUESTION_SIZE];
};

#define PLACE NULL, FIELD_PLACE, MEMBER(struct instrument_command, at)
#define NAME "name", FIELD_TEXT, MEMBER(struct instrument_command, name)
#define NUMBER                                                             \
    "instrument", FIELD_NUMBER, MEMBER(struct instrument_command, number), \
        .is_required = true, .min = 1, .max = MAX_INSTRUMENTS

static const struct field thermometer_fields[] = {{PLACE}, {NAME}};
static const struct field counter_fields[] = {
    {"material", FIELD_MATERIAL, MEMBER(struct instrument_command, material)},
    {PLACE},
    {"w", FIELD_NUMBER, MEMBER(struct instrument_command, width), .min = 1, .max = MAX_COORDINATE,
     .is_required = true},
    {"h", FIELD_NUMBER, MEMBER(struct instrument_command, height), .min = 1, .max = MAX_COORDINATE,
     .is_required = true},
    {NAME},
};
static const struct field rename_fields[] = {{NUMBER}, {NAME, .is_required = true}};
static const struct field remove_fields[] = {{NUMBER}};
static const struct field question_fields[] = {
    {"text", FIELD_TEXT, MEMBER(struct question, text), .is_required = true}};

const struct command_format thermometer_format = {"thermometer", RULES_STANDARD,
                                                  FIELDS(thermometer_fields)};
const struct command_format counter_format = {"counter", RULES_STANDARD, FIELDS(counter_fields)};
const struct command_format rename_instrument_format = {"rename_instrument", RULES_STANDARD,
                                                        FIELDS(rename_fields)};
const struct command_format remove_instrument_format = {"remove_instrument", RULES_STANDARD,
                                                        FIELDS(remove_fields)};
const struct command_format clear_readings_format = {"clear_readings",
                                                     .rules_version = RULES_STANDARD};
const struct command_format question_format = {"question", RULES_STANDARD, FIELDS(question_fields)};

static struct instrument instrument_of(const struct command *command)
{
    const struct instrument_command given = UNPACK(struct instrument_command, command);
    struct instrument it = {INSTRUMENT_THERMOMETER, .area = {given.at.x, given.at.y, 1, 1}};
    if (command->type == COMMAND_COUNTER) {
        it.kind = INSTRUMENT_COUNTER;
        it.area.width = given.width;
        it.area.height = given.height;
        it.material = given.material;
    }
    memcpy(it.name, given.name, sizeof it.name);
    return it;
}

static int slot_of(const struct command *command)
{
    return UNPACK(struct instrument_command, command).number - 1;
}

static bool place(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error)
{
    return instruments_add(world, instrument_of(command), error);
}

static bool change(struct world *world, const struct command *command, uint64_t tick UNUSED,
                   struct error *error)
{
    const int slot = slot_of(command);
    if (world->instruments.slots[slot].kind == INSTRUMENT_NONE) {
        return FAIL(error, "unknown_instrument", "there is no instrument %d", slot + 1);
    }
    if (command->type == COMMAND_REMOVE_INSTRUMENT) {
        instruments_remove(world, slot);
    } else {
        instruments_rename(world, slot, UNPACK(struct instrument_command, command).name);
    }
    return true;
}

static bool clear_readings(struct world *world, const struct command *command UNUSED,
                           uint64_t tick UNUSED, struct error *error UNUSED)
{
    instruments_clear_readings(world);
    return true;
}

static bool ask(struct world *world, const struct command *command, uint64_t tick UNUSED,
                struct error *error UNUSED)
{
    memcpy(world->instruments.question, UNPACK(struct question, command).text, QUESTION_SIZE);
    return true;
}

static int64_t cost(const struct world *world UNUSED, const struct command *command UNUSED)
{
    return MAX_READINGS;
}

static void cover_new(struct world *world UNUSED, const struct command *command,
                      struct footprint *footprint)
{
    cover_area(footprint, instrument_of(command).area);
}

static void cover_one(struct world *world, const struct command *command,
                      struct footprint *footprint)
{
    cover_area(footprint, world->instruments.slots[slot_of(command)].area);
}

static void cover_all(struct world *world, const struct command *command UNUSED,
                      struct footprint *footprint)
{
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        cover_area(footprint, world->instruments.slots[slot].area);
    }
}

#define MEASURING                                                                            \
    .sender = SENT_BY_PAINTERS, .tool = TOOL_MEASURE, .cost = cost, .cover = covers_nothing, \
    .may_have_reached = leaves_no_mark, .price = takes_no_paint

const struct command_spec thermometer_spec = {MEASURING, .apply = place,
                                              .cover_in_world = cover_new};
const struct command_spec counter_spec = {MEASURING, .apply = place, .cover_in_world = cover_new};
const struct command_spec rename_instrument_spec = {MEASURING, .apply = change,
                                                    .cover_in_world = cover_one};
const struct command_spec remove_instrument_spec = {MEASURING, .apply = change,
                                                    .cover_in_world = cover_one};
const struct command_spec clear_readings_spec = {MEASURING, .apply = clear_readings,
                                                 .cover_in_world = cover_all};

const struct command_spec question_spec = {
    .sender = SENT_BY_HOSTS,
    .host_action = "set the question",
    .apply = ask,
    .cost = cost,
    .cover = covers_nothing,
};
