/* cJSON, made strict: whole input, valid UTF-8, exact keys, and numbers checked for range. */
#pragma once

#include <cjson/cJSON.h>

#include "base/bytes.h"
#include "base/error.h"

enum { CHECKSUM_TEXT_SIZE = 17 };
#define JSON_MAX_INTEGER INT64_C(9007199254740991)

/* Parses one JSON object, which the caller deletes. NULL with the code "bad_json" otherwise. */
cJSON *json_parse_object(struct bytes text, struct error *error);

/* Puts the keys of `json`, and of all within it, in lower case: for files that people write. */
void json_lower_keys(cJSON *json);

/* Appends `json` without white space, and deletes it. */
void json_put(struct buffer *text, cJSON *json);

/* The member with exactly this key, or NULL. A member that is null counts as absent. */
const cJSON *json_member(const cJSON *object, const char *key);

/* Fails with "missing_field" unless the member is there. */
bool json_require(const cJSON *object, const char *key, struct error *error);

/* The end of a message about a `value` that should not be text. */
const char *json_quotes_advice(const cJSON *value);

/* Each of these leaves `*value` alone if the member is absent, so set the default first. They fail
   with "wrong_type" or "out_of_range", and a message that names the key. */
bool json_int(const cJSON *object, const char *key, int min, int max, int *value,
              struct error *error);
bool json_int64(const cJSON *object, const char *key, int64_t min, int64_t max, int64_t *value,
                struct error *error);
bool json_number(const cJSON *object, const char *key, double min, double max, double *value,
                 struct error *error);
bool json_bool(const cJSON *object, const char *key, bool *value, struct error *error);
bool json_string(const cJSON *object, const char *key, size_t max_bytes, const char **value,
                 struct error *error);

/* As above, for a string that is one of the NULL-terminated `names`; gives its index. */
bool json_choice(const cJSON *object, const char *key, const char *const *names, int *value,
                 struct error *error);

/* Fails with "unknown_field" if the object has a key outside the NULL-terminated `keys`. */
bool json_only_keys(const cJSON *object, const char *const *keys, struct error *error);

/* cJSON prints large numbers in exponent form; this writes every digit. */
void json_add_integer(cJSON *object, const char *key, int64_t value);

/* Adds a checksum as 16 lower-case hex digits. */
void json_add_checksum(cJSON *object, const char *key, uint64_t checksum);
