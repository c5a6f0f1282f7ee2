/*
 * Rating on Sukaku Explainer's scale: always take the easiest step there is, and rate the puzzle by
 * the hardest. Every function here needs a 9x9 puzzle that has exactly one solution.
 */
#pragma once

#include "grid/record.h"
#include "rate/step.h"

struct technique {
    const char *name;
    uint8_t tenths;
    rule *find;
    unsigned variant;
};

/* In the order in which they are tried. The first is for a grid that needs no step; the last always
 * applies. */
extern const struct technique techniques[];

/* Finds the easiest step on a board that is not full, and takes it. Returns its technique. */
const struct technique *take_easiest_step(struct board *board, struct step *step,
                                          struct text *reason);

struct rating rate_puzzle(const uint8_t *cells, const uint8_t *solution);
/* Quicker than rating, since it stops once the answer is known. */
bool puzzle_has_level(const uint8_t *cells, const uint8_t *solution, enum level level);
/* The next step in words, or all of them, a line each. */
void write_hints(const uint8_t *cells, const uint8_t *solution, bool all, struct text *out);
