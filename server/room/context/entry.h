/* Who may come into a room. Sockets and HTTP both decide that here, from the room's record. */
#pragma once

#include "room/context/policy.h"
#include "room/context/record.h"

/* What a key makes of its holder in one room. Each may do all that those before it may. */
enum standing {
    STANDING_WRONG_KEY,
    STANDING_NO_KEY,
    STANDING_INVITED,
    STANDING_HOST,
    STANDING_ADMIN,
};

bool pass_is_admin(const struct pass *pass, const struct room_policy *policy);

/* Whether a hello has the admin's key, which can be told before any room is loaded. */
bool hello_is_admins(struct bytes text, const struct room_policy *policy);

enum standing standing_of(const struct pass *pass, const struct room_record *record,
                          const struct room_policy *policy);

/* Whether that is enough to see the room. Fails with "key_needed" or "bad_key". */
bool check_entry(enum standing standing, const struct room_record *record, struct error *error);

/* Stricter than check_entry(), where a key is not looked at unless it is needed: whoever joins with
   a wrong key expects a role, and must learn that they do not have it. */
bool check_joining_key(enum standing standing, const struct room_record *record,
                       struct error *error);
