/* A picture as a PNG file. Not part of the WebAssembly build. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "render/surface.h"
#include "sim/figures.h"
#include "sim/picture.h"
#include "sim/rules/material.h"

bool png_encode(struct buffer *png, const struct surface *surface, struct error *error);

/* Appends the picture and its figures as they are drawn at `tick`, one pixel a cell. `materials`
   holds MATERIAL_IDS materials, by id. */
bool png_write(struct buffer *png, const struct picture *picture, const struct figures *figures,
               const struct material *materials, uint64_t tick, struct error *error);
