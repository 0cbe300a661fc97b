/* What a class takes away from a room: its readings, and the room itself as a lesson file. That is
   a recording of one moment, with a chunk for the room's title and rules. */
#pragma once

#include "codec/recording/recording.h"
#include "host/http/route_call.h"

route_handler get_readings, get_lesson;

/* Gives the record the lesson's title, scene and rules. `world` is the lesson's own. Fails with
   "bad_lesson", or with the file's flaw. */
bool lesson_read(const struct recording *recording, const struct world *world,
                 struct room_record *record, struct error *error);
