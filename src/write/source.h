#pragma once

#include "grid/rules.h"

/*
 * Adds a variant or pencil-mark puzzle, whole, as one line that can be read again: 729 characters,
 * a jigsaw line or a killer line where these say everything, and else f-puzzles JSON.
 */
void write_source(const struct puzzle *puzzle, struct text *out);
