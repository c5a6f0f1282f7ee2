/* The checker for variants and pencil marks. */
#pragma once

#include "grid/rules.h"

/*
 * Whether the filled ones of `cells` break the puzzle's candidates or rules; its clues are not
 * looked at. If so, and `why` is not NULL, adds a sentence that says which rule, and where.
 */
bool find_breach(const struct puzzle *puzzle, const uint8_t *cells, struct text *why);
/* Whether `cells` are full, keep the clues, and have no breach. */
bool puzzle_is_solved_by(const struct puzzle *puzzle, const uint8_t *cells);
