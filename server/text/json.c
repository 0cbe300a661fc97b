#include "text/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

#include "base/memory.h"
#include "base/suggest.h"

static void fail_at_offset(struct bytes text, size_t offset, const char *fault, struct error *error)
{
    int line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (text.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    error_set(error, "bad_json", "%s at column %zu", fault, offset - line_start + 1);
    if (text.size > 0 && memchr(text.data, '\n', text.size) != NULL) {
        error_prefix(error, "line %d", line);
    }
}

/* What is wrong with the escape whose "\u" is at `at`, or NULL. */
static const char *escape_fault(const char *at)
{
    if (strspn(at + 2, "0123456789abcdefABCDEF") < 4) {
        return "\\u without four hex digits";
    }
    return strncmp(at, "\\u0000", 6) == 0 ? "a NUL character" : NULL;
}

/* cJSON would silently cut a string short at a NUL or a malformed escape. `text` ends in a NUL. */
static bool check_text(struct bytes text, struct error *error)
{
    const uint8_t *invalid = u8_check(text.data, text.size);
    if (invalid != NULL) {
        fail_at_offset(text, (size_t)(invalid - text.data), "not UTF-8 text", error);
        return false;
    }
    for (size_t i = 0; i < text.size; i += text.data[i] == '\\' ? 2 : 1) {
        const char *at = (const char *)&text.data[i];
        const char *fault = at[0] == '\0'                   ? "a NUL character"
                            : at[0] == '\\' && at[1] == 'u' ? escape_fault(at)
                                                            : NULL;
        if (fault != NULL) {
            fail_at_offset(text, i, fault, error);
            return false;
        }
    }
    return true;
}

/* What people often write that JSON does not allow, if it starts at `at`, outside any string. */
static const char *slip_at(const char *at)
{
    if (at[0] == '#' || strncmp(at, "//", 2) == 0 || strncmp(at, "/*", 2) == 0) {
        return "not valid JSON: it allows no comment, and there is one";
    }
    if (at[0] == '\'' || strncmp(at, "\u201C", 3) == 0 || strncmp(at, "\u201D", 3) == 0) {
        return "not valid JSON: text goes in straight double quotes, and there is another kind";
    }
    if (at[0] == ',' && strchr("]}", at[1 + strspn(at + 1, " \t\r\n")]) != NULL) {
        return "not valid JSON: nothing follows the comma";
    }
    return NULL;
}

/* Names the first slip up to where cJSON stopped, or else only that place. */
static void fail_to_parse(struct bytes text, size_t stop, struct error *error)
{
    bool is_quoted = false;
    for (size_t i = 0; i <= stop && i < text.size; i++) {
        const char *at = (const char *)&text.data[i];
        const char *slip = is_quoted ? NULL : slip_at(at);
        if (slip != NULL) {
            fail_at_offset(text, i, slip, error);
            return;
        }
        is_quoted ^= *at == '"';
        i += is_quoted && *at == '\\';
    }
    fail_at_offset(text, stop, "not valid JSON", error);
}

static cJSON *parse_object(struct bytes text, struct error *error)
{
    const char *start = (const char *)text.data;
    const char *end = start;
    cJSON *json = cJSON_ParseWithLengthOpts(start, text.size + 1, &end, true);
    if (json == NULL) {
        fail_to_parse(text, (size_t)(end - start), error);
    } else if (!cJSON_IsObject(json)) {
        error_set(error, "bad_json", "it must be a JSON object, in { and }%s",
                  cJSON_IsArray(json) ? ", and is a list" : "");
        cJSON_Delete(json);
        json = NULL;
    }
    return json;
}

cJSON *json_parse_object(struct bytes text, struct error *error)
{
    if (text.size == 0) {
        error_set(error, "bad_json", "it is empty, and must be a JSON object");
        return NULL;
    }
    uint8_t *terminated = memcpy(allocate(text.size + 1, 1), text.data, text.size);
    text.data = terminated;
    cJSON *json = check_text(text, error) ? parse_object(text, error) : NULL;
    free(terminated);
    return json;
}

/* NOLINTNEXTLINE(misc-no-recursion): cJSON limits the depth. */
void json_lower_keys(cJSON *json)
{
    cJSON *member = NULL;
    cJSON_ArrayForEach (member, json) {
        for (char *letter = member->string; letter != NULL && *letter != '\0'; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        json_lower_keys(member);
    }
}

void json_put(struct buffer *text, cJSON *json)
{
    char *printed = cJSON_PrintUnformatted(json);
    if (printed == NULL) {
        abort(); /* out of memory, as in allocate() */
    }
    put_bytes(text, printed, strlen(printed));
    cJSON_free(printed);
    cJSON_Delete(json);
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

bool json_require(const cJSON *object, const char *key, struct error *error)
{
    return json_member(object, key) != NULL ||
           FAIL(error, "missing_field", "\"%s\" is missing", key);
}

const char *json_quotes_advice(const cJSON *value)
{
    return cJSON_IsString(value) ? ", without quotes" : "";
}

bool json_number(const cJSON *object, const char *key, double min, double max, double *value,
                 struct error *error)
{
    const cJSON *member = json_member(object, key);
    if (member == NULL) {
        return true;
    }
    if (!cJSON_IsNumber(member)) {
        return FAIL(error, "wrong_type", "\"%s\" must be a number from %.16g to %.16g%s", key, min,
                    max, json_quotes_advice(member));
    }
    if (member->valuedouble < min || member->valuedouble > max) {
        return FAIL(error, "out_of_range", "\"%s\" is %.16g, and must be from %.16g to %.16g", key,
                    member->valuedouble, min, max);
    }
    *value = member->valuedouble;
    return true;
}

bool json_int64(const cJSON *object, const char *key, int64_t min, int64_t max, int64_t *value,
                struct error *error)
{
    double number = (double)*value;
    if (!json_number(object, key, (double)min, (double)max, &number, error)) {
        return false;
    }
    if (number != (double)(int64_t)number) {
        return FAIL(error, "wrong_type", "\"%s\" is %g, and must be a whole number", key, number);
    }
    *value = (int64_t)number;
    return true;
}

bool json_int(const cJSON *object, const char *key, int min, int max, int *value,
              struct error *error)
{
    int64_t wide = *value;
    const bool is_read = json_int64(object, key, min, max, &wide, error);
    *value = (int)wide;
    return is_read;
}

bool json_bool(const cJSON *object, const char *key, bool *value, struct error *error)
{
    const cJSON *member = json_member(object, key);
    if (cJSON_IsBool(member)) {
        *value = cJSON_IsTrue(member);
        return true;
    }
    return member == NULL || FAIL(error, "wrong_type", "\"%s\" must be true or false%s", key,
                                  json_quotes_advice(member));
}

bool json_string(const cJSON *object, const char *key, size_t max_bytes, const char **value,
                 struct error *error)
{
    const cJSON *member = json_member(object, key);
    if (member == NULL) {
        return true;
    }
    if (!cJSON_IsString(member)) {
        return FAIL(error, "wrong_type", "\"%s\" must be text, in quotes", key);
    }
    if (strlen(member->valuestring) > max_bytes) {
        return FAIL(error, "out_of_range", "\"%s\" has %zu bytes, and may have at most %zu", key,
                    strlen(member->valuestring), max_bytes);
    }
    *value = member->valuestring;
    return true;
}

bool json_choice(const cJSON *object, const char *key, const char *const *names, int *value,
                 struct error *error)
{
    const char *given = NULL;
    if (!json_string(object, key, SIZE_MAX, &given, error)) {
        return false;
    }
    for (int i = 0; given != NULL && names[i] != NULL; i++) {
        if (strcasecmp(given, names[i]) == 0) {
            *value = i;
            return true;
        }
    }
    return given == NULL || fail_unknown(error, "out_of_range", key, given, names);
}

bool json_only_keys(const cJSON *object, const char *const *keys, struct error *error)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        const char *const *key = keys;
        while (*key != NULL && strcmp(*key, member->string) != 0) {
            key++;
        }
        if (*key == NULL) {
            return fail_unknown(error, "unknown_field", "key", member->string, keys);
        }
    }
    return true;
}

void json_add_integer(cJSON *object, const char *key, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    cJSON_AddRawToObject(object, key, digits);
}

void json_add_checksum(cJSON *object, const char *key, uint64_t checksum)
{
    char digits[CHECKSUM_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    cJSON_AddStringToObject(object, key, digits);
}
