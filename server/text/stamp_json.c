#include "text/stamp_json.h"

#include <string.h>

#include "base/numbers.h"

/* Gives the member `key` if it is a list of 1 to `most` strings. */
static bool read_strings(const cJSON *json, const char *key, int most, const cJSON **list,
                         struct error *error)
{
    if (!json_require(json, key, error)) {
        return false;
    }
    *list = json_member(json, key);
    bool is_strings = cJSON_IsArray(*list);
    for (const cJSON *item = (*list)->child; item != NULL; item = item->next) {
        is_strings = is_strings && cJSON_IsString(item);
    }
    if (!is_strings) {
        return FAIL(error, "wrong_type", "\"%s\" must be a list of strings", key);
    }
    const int count = cJSON_GetArraySize(*list);
    return (count >= 1 && count <= most) ||
           FAIL(error, "out_of_range", "\"%s\" has %d entries, and must have 1 to %d", key, count,
                most);
}

/* The value of a digit in base 36, in either letter case; past them all for anything else. */
static int digit_value(char digit)
{
    return digit >= '0' && digit <= '9'   ? digit - '0'
           : digit >= 'a' && digit <= 'z' ? digit - 'a' + 10
           : digit >= 'A' && digit <= 'Z' ? digit - 'A' + 10
                                          : MAX_STAMP_MATERIALS;
}

static bool read_row(const char *digits, struct stamp_command *stamp, struct error *error)
{
    uint8_t *row = stamp->cells[stamp->height++];
    const size_t length = strlen(digits);
    if (length > MAX_STAMP_SIDE) {
        return FAIL(error, "out_of_range", "it has %zu cells, and may have %d", length,
                    MAX_STAMP_SIDE);
    }
    stamp->width = (uint8_t)max_int(stamp->width, (int)length);
    for (size_t x = 0; x < length; x++) {
        if (digits[x] == '.') {
            continue;
        }
        const int index = digit_value(digits[x]);
        if (index >= stamp->material_count) {
            return FAIL(error, "out_of_range",
                        "cell %zu must be \".\" or the digit of one of the %d materials", x + 1,
                        stamp->material_count);
        }
        row[x] = (uint8_t)(index + 1);
    }
    return true;
}

bool stamp_tile_from_json(const cJSON *json, const struct rules *rules, struct stamp_command *stamp,
                          struct error *error)
{
    const cJSON *names = NULL;
    const cJSON *rows = NULL;
    if (!read_strings(json, "materials", MAX_STAMP_MATERIALS, &names, error) ||
        !read_strings(json, "rows", MAX_STAMP_SIDE, &rows, error)) {
        return false;
    }
    for (const cJSON *name = names->child; name != NULL; name = name->next) {
        uint8_t *id = &stamp->materials[stamp->material_count++];
        if (!material_by_name(rules, name->valuestring, id, error)) {
            return false;
        }
    }
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        if (!read_row(row->valuestring, stamp, error)) {
            return FAIL_AT(error, "\"rows\": row %d", stamp->height);
        }
    }
    return json_bool(json, "replace", &stamp->replace, error);
}
