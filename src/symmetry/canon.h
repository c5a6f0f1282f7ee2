/*
 * The canonical form of a 9x9 grid: the smallest string, with a blank lowest, over the 3,359,232
 * transforms of rows, columns and transposition, and all renamings of digits.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct canon {
    uint32_t automorphisms; /* the transforms that give the grid back after some renaming */
    bool clashes;           /* it breaks a rule, which also makes the form slow to find */
};

/* Writes the form of any 81 values from 0 to 9. */
struct canon canonical_form(const uint8_t *cells, uint8_t *form);
