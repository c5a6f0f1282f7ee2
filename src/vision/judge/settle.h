/*
 * A printed puzzle has one solution, which tells the right one of a few likely readings from the
 * others. The search is narrow, so that it can neither invent a puzzle nor mend a misprint: it
 * tries only values that the cell's own mark resembles, and changes MOST_CHANGES cells at most.
 */
#pragma once

#include "vision/judge/digits.h"

enum { MOST_CHANGES = 3 };

/* 0, 1, or 2 for more. */
unsigned count_solutions(struct shape shape, const uint8_t *cells);
/* Sets `cells` to the one likely reading that is unique. False if there is none, or if two are
 * nearly as likely as each other. */
bool settle(struct shape shape, const struct guesses *guesses, uint8_t *cells);
