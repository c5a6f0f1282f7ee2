/*
 * The canonical form of a 9x9 grid: the smallest string, with a blank lowest, over the 3,359,232
 * transforms of rows, columns and transposition, and all renamings of digits.
 */
#pragma once

#include <stdint.h>

/*
 * Writes the form of any 81 values from 0 to 9, whether or not they obey the rules. Returns the
 * number of automorphisms: the transforms that give the grid back after some renaming.
 */
uint32_t canonical_form(const uint8_t *cells, uint8_t *form);
