/* Glare or a cover wipes out a digit so cleanly that its cell looks blank beyond doubt. */
#pragma once

#include "vision/judge/digits.h"

/* Takes the belief from each blank cell where glare may hide a digit. */
void doubt_glare(const struct seen_grid *grid, struct guesses *guesses);
/* The same where a thumb or a menu may hide one, which shows as a break in a line beside it. */
void doubt_covered(const struct seen_grid *grid, struct guesses *guesses);
