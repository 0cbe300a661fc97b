/* What the golden recordings have used between them, under each version of the rules. */
#pragma once

#include "codec/log/log.h"
#include "sim/world.h"

#define ADVICE "\nSee \"Golden recordings\" in the docs."

struct coverage;

struct coverage *coverage_create(void);
void coverage_destroy(struct coverage *coverage);

void coverage_note_event(struct coverage *coverage, const struct world *world,
                         const struct event *event);

/* After each step. */
void coverage_note_world(struct coverage *coverage, const struct world *world);

void coverage_end_recording(struct coverage *coverage);

/* Fails the test, and names the first thing that no golden has. */
void coverage_assert_whole(const struct coverage *coverage);
