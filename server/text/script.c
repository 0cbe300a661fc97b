#include "text/script.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "text/command_json.h"

/* A generated script may repeat a slip on every line, so each is told once. */
static void add_warning(struct script *script, const struct error *warning, int line)
{
    for (int i = 0; i < script->warning_count; i++) {
        if (strcmp(script->warnings[i].error.message, warning->message) == 0) {
            return;
        }
    }
    if (script->warning_count < MAX_SCRIPT_WARNINGS) {
        script->warnings[script->warning_count++] = (struct script_warning){line, *warning};
    }
}

static bool read_line(struct script *script, struct script_line *line, const struct rules *rules,
                      struct command *command, struct error *error)
{
    int64_t tick = 0;
    cJSON *json = json_parse_object(line->text, error);
    json_lower_keys(json);
    const bool is_read = json != NULL &&
                         json_int64(json, "tick", 0, JSON_MAX_INTEGER, &tick, error) &&
                         command_from_json(json, rules, command, error);
    struct error warning;
    if (is_read && !command_reads_all_keys(json, rules, command->type, &warning)) {
        add_warning(script, &warning, line->number);
    }
    cJSON_Delete(json);
    line->tick = (uint64_t)tick;
    return is_read;
}

enum { BLANK = -1 };

/* The first character past any byte order mark and white space, or BLANK. */
static int first_character(struct bytes text)
{
    const size_t start = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (size_t i = start; i < text.size; i++) {
        if (!isspace(text.data[i])) {
            return text.data[i];
        }
    }
    return BLANK;
}

static int compare_lines(const void *one, const void *other)
{
    const struct script_line *a = one;
    const struct script_line *b = other;
    return a->tick == b->tick ? a->number - b->number : (a->tick > b->tick) - (a->tick < b->tick);
}

bool script_parse(struct script *script, struct bytes text, const struct rules *rules,
                  struct error *error)
{
    *script = (struct script){0};
    struct command command;
    int number = 0;
    for (size_t start = 0; start < text.size;) {
        const uint8_t *newline = memchr(&text.data[start], '\n', text.size - start);
        const size_t end = newline != NULL ? (size_t)(newline - text.data) : text.size;
        struct script_line line = {.number = ++number, .text = {&text.data[start], end - start}};
        start = end + 1;
        const int first = first_character(line.text);
        if (first == BLANK) {
            continue;
        }
        if (first == '[') {
            return FAIL(error, "bad_json",
                        "line %d starts a list, and a script is one command a line, each in { and "
                        "}, with no [ ] round them and no commas between",
                        number);
        }
        if (!read_line(script, &line, rules, &command, error)) {
            return FAIL_AT(error, "line %d", number);
        }
        script->lines = reserve(script->lines, &script->capacity, script->count + 1, sizeof line);
        script->lines[script->count++] = line;
    }
    if (script->count > 0) {
        qsort(script->lines, script->count, sizeof *script->lines, compare_lines);
    }
    return true;
}

void script_free(struct script *script)
{
    free(script->lines);
    *script = (struct script){0};
}

bool script_has_next(const struct script *script, uint64_t tick)
{
    return script->next < script->count && script->lines[script->next].tick == tick;
}

int script_next(struct script *script, uint64_t tick, const struct rules *rules,
                struct command *command)
{
    if (!script_has_next(script, tick)) {
        return 0;
    }
    /* A line is read again here, because its text is far smaller than a struct command. */
    struct script_line *line = &script->lines[script->next++];
    struct error error;
    const bool is_read = read_line(script, line, rules, command, &error);
    assert(is_read);
    return line->number;
}
