/* The speed baseline: the textbook falling-sand step, one cell at a time, bottom row first,
   reversing direction every tick. Sand and water only. */
#pragma once

/* The CPU seconds that it takes to step the avalanche scene. */
double classic_scan_seconds(void);
