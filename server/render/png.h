/* A picture as a PNG file. Not part of the WebAssembly build. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "render/renderer.h"
#include "sim/figures.h"

bool png_encode(struct buffer *png, const struct surface *surface, struct error *error);

/* Appends the picture and its figures, one pixel a cell. `materials`
   holds MATERIAL_IDS materials, by id. */
bool png_write(struct buffer *png, const struct render_input *input, const struct figures *figures,
               const struct material *materials, struct error *error);
