/* The measurements behind the rows of main.c's table. */
#pragma once

#include "measure.h"

/* stepping.c: nanoseconds a cell and tick, against the classic scan. */
struct sample measure_avalanche(void);
struct sample measure_inferno(void);
struct sample measure_settled(void);
struct sample measure_avalanche_standard(void);
struct sample measure_inferno_standard(void);
struct sample measure_settled_standard(void);
struct sample measure_foundry(void);
struct sample measure_surf(void);
struct sample measure_demolition(void);
struct sample measure_resting_pieces(void);
struct sample measure_avalanche_wasm(void);

/* stepping.c: the avalanche with 64 more materials, whose motions mix the classes, against the
   standard one. */
struct sample measure_avalanche_mixed(void);

/* frames.c: milliseconds a tick of a large avalanche, with its frames, against the time that a tick
 * may take. */
struct sample measure_large_tick(void);

/* frames.c: microseconds an avalanche frame, against stepping the ticks that it spans. */
struct sample measure_encoding(void);
struct sample measure_deflating(void);

/* frames.c: kilobytes a second to one viewer, against sending a keyframe each time. */
struct sample measure_painters(void);
struct sample measure_springs_stream(void);
struct sample measure_flock_stream(void);
struct sample measure_ecosystem_stream(void);

/* frames.c: kilobytes of a standard avalanche, which is cold, against those of a classic one. */
struct sample measure_cold_stream(void);
struct sample measure_cold_snapshot(void);

/* streams.c: kilobytes a second to one viewer in lockstep, against one on deltas. */
struct sample measure_painters_turns(void);
struct sample measure_avalanche_turns(void);
struct sample measure_birds_turns(void);

/* flock.c: milliseconds a whole tick, against the time that a tick may take. */
struct sample measure_birds_1k(void);
struct sample measure_birds_10k(void);
struct sample measure_birds_100k(void);

/* circuits.c: milliseconds a tick of 1,000 gates that switch, against the 1 ms that they may take.
   And microseconds a tick of a world with idle wire, against an empty one. */
struct sample measure_gates(void);
struct sample measure_idle_wire(void);

/* recording.c: megabytes for an hour of eight painters, against the most that it may take. */
struct sample measure_recording(void);

/* undo.c: milliseconds until an undo shows, against the time that it may take. */
struct sample measure_undo(void);
struct sample measure_undo_demolition(void);
struct sample measure_undo_volcano(void);

/* undo_crowd.c: the same, as the median of 30 players who keep undoing. */
struct sample measure_undo_crowd(void);

/* joining.c: microseconds to admit a player to a room of 100,000, against one of 1,000. */
struct sample measure_joining(void);

/* reopening.c: milliseconds to load and join a room that is an hour old, against a minute old. */
struct sample measure_reopening(void);
struct sample measure_recovering(void);

/* Likewise for a 4096x4096 avalanche that crashed just short of a snapshot, against the 2 s that
   it may take. And the megabytes that it writes for a second of its ticks' processor time. */
struct sample measure_recovering_huge(void);
struct sample measure_saving_huge(void);
