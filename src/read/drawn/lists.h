/* A 9x9 as a list of short lines: a cell on each, or a row, a column and a value. */
#pragma once

#include "read/drawn/row.h"

/* If the rows start with such a list, adds its record and returns its length; else returns 0. */
size_t take_list(const struct held_row *rows, size_t count, struct records *out);
