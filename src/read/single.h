/* A string in memory, read as a file with one puzzle would be. */
#pragma once

#include "grid/records.h"
#include "read/options.h"

/* Adds one record to `out`: the puzzle, or an error. It has no line, and does not point into
 * `text`. If memory runs out, out->failed says so. */
void read_one_puzzle(struct span text, const struct read_options *options, struct records *out);
