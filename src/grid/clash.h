/* The three rules: no value twice in a row, a column or a box. */
#pragma once

#include "grid/puzzle.h"

struct clash {
    unsigned first, second; /* cells */
    enum unit_kind kind;
};

/* Finds the first cell, in reading order, that repeats a value of one of its units. */
bool find_clash(struct shape shape, const uint8_t *cells, struct clash *clash);
bool is_clashing(struct shape shape, const uint8_t *cells, unsigned cell);
/* The same for a clue. Two equal values in one box are no clash in a jigsaw. */
bool clue_clashes(const struct puzzle *puzzle, unsigned cell);
bool is_full(struct shape shape, const uint8_t *cells);
