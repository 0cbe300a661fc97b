/* What a module shows. It defines these, and the files of their names export what follows. */
#pragma once

#include "codec/frame/frame_cursors.h"
#include "sim/world.h"

/* shown_world.c */
struct world *shown_world(void);

/* Call it when the shown world may have other materials than before. */
void renew_renderer(void);

/* shown_cursors.c */
const struct cursors *shown_cursors(void);
