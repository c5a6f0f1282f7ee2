/* Glare or a cover wipes out a digit so cleanly that its cell looks blank beyond doubt. */
#pragma once

#include "vision/judge/digits.h"

/* Takes the belief from each blank cell where glare, a thumb or a menu may hide a digit. */
void doubt_hidden(const struct seen_grid *grid, struct guesses *guesses);
