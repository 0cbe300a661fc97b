/* The short codes by which pupils find their groups. */
#pragma once

#include "host/http/route_call.h"

enum { JOIN_CODE_SIZE = sizeof "CDFH-3479" };

route_handler join_by_code;

/* It follows from the group's invite, and is replaced with it. */
void join_code_of(const struct room_record *group, char code[JOIN_CODE_SIZE]);

/* The codes of this room's groups will work from the caller's address, whatever is guessed there.
 */
void trust_address_with_codes(const struct route_call *call, int64_t parent_id);
