/* Who may come into a room. Sockets and HTTP both decide that here, from the room's record. */
#pragma once

#include "room/room.h"

/* By enum visibility, and then NULL. */
extern const char *const visibility_names[];

/* What a key makes of its holder in one room. Each may do all that those before it may. */
enum standing {
    STANDING_WRONG_KEY,
    STANDING_NO_KEY,
    STANDING_INVITED,
    STANDING_HOST,
    STANDING_ADMIN,
};

bool pass_is_admin(const struct pass *pass, const struct room_policy *policy);

enum standing standing_of(const struct pass *pass, const struct room_record *record,
                          const struct room_policy *policy);

/* Whether that is enough to see the room. Fails with "key_needed" or "bad_key". */
bool check_entry(enum standing standing, const struct room_record *record, struct error *error);

/* Zeroes leave things as they are. */
struct access_change {
    bool has_visibility;
    enum visibility visibility;
    struct pass host_key;
    struct pass invite;
    struct secret invite_salt;
};

void access_change_apply(const struct access_change *change, struct room_record *record);

/* Between ticks. It closes the connections of those whose key no longer lets them in, and a new
   host key ends every role of host that the old one could have given. The change is then in a batch
   that is ready to be taken. */
void room_change_access(struct room *room, const struct access_change *change);

/* The rest is for room/ itself. */

/* The visibility and the hashes, in a stored record. */
void access_write(cJSON *json, const struct room_record *record);
bool access_read(const cJSON *json, struct room_record *record, struct error *error);

/* Decides on a hello's key. */
bool access_check_hello(struct room *room, const char *key, struct error *error);

/* For a room that has just been loaded: an admin key that has been replaced leaves no hosts. */
void access_review_admin(struct room *room);
