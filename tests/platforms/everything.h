/* A world in which everything happens, for comparing platforms. It needs only the core. */
#pragma once

/* Steps every scene a little, and that world for 10,000 ticks. Gives lines of "name: value": the
   kernel, the state checksums along the way, and how much of each thing took part. */
const char *everything_report(void);
