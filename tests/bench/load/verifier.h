/* Follows either stream in full, as a page does, and so checks every checksum. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

struct verifier;

struct verifier *verifier_create(int width, int height);
bool verifier_take(struct verifier *verifier, struct bytes frame, struct error *error);
