/* Glare wipes out a digit so cleanly that its cell looks blank beyond doubt. */
#pragma once

#include "vision/judge/digits.h"

/* Takes the belief from each blank cell where glare may hide a digit. */
void doubt_glare(const struct seen_grid *grid, struct guesses *guesses);
