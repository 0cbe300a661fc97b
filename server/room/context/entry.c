#include "room/context/entry.h"

bool pass_is_admin(const struct pass *pass, const struct room_policy *policy)
{
    return pass->has_key && key_hashes_match(&pass->hash, &policy->admin_key);
}

enum standing standing_of(const struct pass *pass, const struct room_record *record,
                          const struct room_policy *policy)
{
    if (!pass->has_key) {
        return STANDING_NO_KEY;
    }
    if (pass_is_admin(pass, policy)) {
        return STANDING_ADMIN;
    }
    if (key_hashes_match(&pass->hash, &record->host_key)) {
        return STANDING_HOST;
    }
    return key_hashes_match(&pass->hash, &record->invite) ? STANDING_INVITED : STANDING_WRONG_KEY;
}

static bool fail_wrong_key(const struct room_record *record, struct error *error)
{
    return FAIL(error, "bad_key", "that key does not open room \"%s\": it may have been replaced",
                record->name);
}

bool check_entry(enum standing standing, const struct room_record *record, struct error *error)
{
    if (record->visibility != VISIBILITY_INVITE || standing >= STANDING_INVITED) {
        return true;
    }
    if (standing == STANDING_WRONG_KEY) {
        return fail_wrong_key(record, error);
    }
    return FAIL(error, "key_needed", "room \"%s\" is invite-only: ask its host for the link",
                record->name);
}

bool check_joining_key(enum standing standing, const struct room_record *record,
                       struct error *error)
{
    return standing == STANDING_WRONG_KEY ? fail_wrong_key(record, error)
                                          : check_entry(standing, record, error);
}

bool hello_is_admins(struct bytes text, const struct room_policy *policy)
{
    struct error ignored;
    cJSON *json = json_parse_object(text, &ignored);
    const char *key = json != NULL ? cJSON_GetStringValue(json_member(json, "key")) : NULL;
    const struct pass pass = pass_of(key != NULL ? key : "");
    cJSON_Delete(json);
    return pass_is_admin(&pass, policy);
}
