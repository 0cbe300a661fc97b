/* What a room was made with, and what its hosts have changed since. */
#pragma once

#include "base/message.h"
#include "room/context/keys.h"
#include "room/context/membership.h"
#include "room/context/restrictions.h"

enum { ROOM_TITLE_SIZE = 201, SCENE_NAME_SIZE = 32 };

enum visibility { VISIBILITY_PUBLIC, VISIBILITY_UNLISTED, VISIBILITY_INVITE };

/* By enum visibility, and then NULL. */
extern const char *const visibility_names[];

struct room_record {
    char name[ROOM_NAME_SIZE];
    char title[ROOM_TITLE_SIZE];
    char scene[SCENE_NAME_SIZE];
    char hinted_scene[SCENE_NAME_SIZE]; /* what the world is now, if a host has replaced `scene` */
    int width;
    int height;
    uint32_t seed;
    enum visibility visibility;
    struct key_hash host_key;
    struct key_hash invite;
    struct secret invite_salt;
    struct key_hash last_admin_key;   /* the last with which anyone joined */
    bool is_undo_off;                 /* a host may change this */
    struct restrictions restrictions; /* and these */
    struct membership group;
};

static inline bool room_is_group(const struct room_record *record)
{
    return record->group.number != 0;
}

/* All of it but the keys. */
cJSON *room_record_to_json(const struct room_record *record);

/* A line on what to do in the room's present scene. */
const char *room_hint(const struct room_record *record);

/* All of it, as a store keeps it. */
void room_record_write(struct buffer *text, const struct room_record *record);
bool room_record_read(struct bytes text, struct room_record *record, struct error *error);

/* Whether the name is 1 to 40 of a-z, 0-9 and -. */
bool room_name_is_valid(const char *name);

/* Over 1024×1024 cells. Such rooms are limited and saved apart, so that they crowd out no others.
 */
bool room_is_large(const struct room_record *record);
