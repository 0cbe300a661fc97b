/* Alone in its file, so that a test can link a table of its own. */
#include "sim/commands/format.h"

#define FORMAT(type, name) [type] = &name##_format,
const struct command_format *const command_formats[COMMAND_TYPE_COUNT] = {EACH_COMMAND(FORMAT)};
