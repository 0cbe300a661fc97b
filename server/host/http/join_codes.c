/* An address that has used up its wrong guesses could still tell a right one if that were let
   through. So it is let through only for a class that is known to sit at that address: its teacher
   or one of its pupils has come from there. */
#include "host/http/join_codes.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "host/http/permissions.h"
#include "host/support/threads.h"
#include "text/text_search.h"

enum { CODE_LETTERS = 8, MAX_TYPED_BYTES = 100, CLASS_COUNT = 4096 };

/* No two look alike on a projector, and there is no vowel to spell a word with. */
static const char letters[] = "CDFHJKMNPRTVWXY34679";

/* Each new one takes the place of the oldest. */
static struct known_class {
    int64_t parent_id;
    char address[ADDRESS_SIZE];
} classes[CLASS_COUNT];
static int next_class;
static uv_mutex_t lock;

static void create_lock(void)
{
    must_succeed(uv_mutex_init(&lock));
}

/* Whether it was known before. */
static bool look_up_class(const struct route_call *call, int64_t parent_id, bool adds)
{
    static uv_once_t once = UV_ONCE_INIT;
    struct known_class wanted = {.parent_id = parent_id};
    address_group(call->request->address, wanted.address);
    uv_once(&once, create_lock);
    uv_mutex_lock(&lock);
    bool is_known = false;
    for (const struct known_class *it = classes; it < classes + CLASS_COUNT && !is_known; it++) {
        is_known = it->parent_id == parent_id && strcmp(it->address, wanted.address) == 0;
    }
    if (adds && !is_known) {
        classes[next_class] = wanted;
        next_class = (next_class + 1) % CLASS_COUNT;
    }
    uv_mutex_unlock(&lock);
    return is_known;
}

void trust_address_with_codes(const struct route_call *call, int64_t parent_id)
{
    look_up_class(call, parent_id, true);
}

static void put_letter(char code[JOIN_CODE_SIZE], int place, char letter)
{
    code[place + (place >= CODE_LETTERS / 2)] = letter;
}

void join_code_of(const struct room_record *group, char code[JOIN_CODE_SIZE])
{
    memcpy(code, "....-....", JOIN_CODE_SIZE);
    uint64_t number = short_hash("join code", &group->invite);
    for (int i = 0; i < CODE_LETTERS; i++, number /= sizeof letters - 1) {
        put_letter(code, i, letters[number % (sizeof letters - 1)]);
    }
}

/* Whatever is no letter or digit is passed over: keyboards have many dashes and spaces. */
static bool read_code(const cJSON *json, char code[JOIN_CODE_SIZE], struct error *error)
{
    static const char *const keys[] = {"code", NULL};
    const char *typed = "";
    if (!json_only_keys(json, keys, error) || !json_require(json, "code", error) ||
        !json_string(json, "code", MAX_TYPED_BYTES, &typed, error)) {
        return false;
    }
    memcpy(code, "....-....", JOIN_CODE_SIZE);
    char *folded = text_fold(typed);
    int count = 0;
    for (const char *it = folded; it != NULL && *it != '\0'; it++) {
        if (isalnum((unsigned char)*it) && count++ < CODE_LETTERS) {
            put_letter(code, count - 1, (char)toupper((unsigned char)*it));
        }
    }
    free(folded);
    return count == CODE_LETTERS ||
           FAIL(error, "malformed_code", "a group's code has %d letters and digits", CODE_LETTERS);
}

static bool find_group(struct registry *registry, const char *code, struct room_record *group)
{
    size_t count = 0;
    struct room_listing *rooms = registry_list(registry, &count);
    bool is_found = false;
    for (size_t i = 0; i < count && !is_found; i++) {
        char own[JOIN_CODE_SIZE];
        *group = rooms[i].record;
        join_code_of(group, own);
        is_found = room_is_group(group) && sodium_memcmp(own, code, sizeof own) == 0;
    }
    free(rooms);
    return is_found;
}

static bool join_from_json(struct route_call *call, const cJSON *json, struct error *error)
{
    const struct http_request *request = call->request;
    char code[JOIN_CODE_SIZE];
    if (!read_code(json, code, error)) {
        return false;
    }
    struct room_record group;
    const bool may_guess = quota_take(request->quotas, QUOTA_GUESSES, request->address, 1, error);
    if (!find_group(call->backend->registry, code, &group)) {
        return may_guess && FAIL(error, "unknown_code", "no group has that code");
    }
    const bool is_known = look_up_class(call, group.group.parent_id, may_guess);
    if (may_guess) {
        quota_add(request->quotas, QUOTA_GUESSES, request->address, -1);
    } else if (!is_known) {
        return false;
    }
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddStringToObject(answer, "name", group.name);
    add_invite(answer, &group, "");
    return answer_json(call, 200, answer);
}

bool join_by_code(struct route_call *call, struct error *error)
{
    return answer_with_body(call, join_from_json, error);
}
