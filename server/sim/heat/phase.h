/* Changes of phase. Both kernels call this scalar rule. */
#pragma once

#include "sim/kernel/step.h"

/* Turns a cell whose latent heat is paid into what it becomes, and tells whether it did. */
bool change_phase(const struct step *step, uint32_t key, int x, int y);
